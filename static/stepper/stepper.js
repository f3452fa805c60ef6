// Steps through an exported game, where there is no Python. It is put on one line, after
// `start` and `frames`: for each node its parent, its next move, and how its markup is spelt.
const all = (selector) => [...document.querySelectorAll(selector)];
const parts = all("[data-part], .viewer-note");
const texts = {};
const text = (node) => texts[node] ??= frames[node][2].map((piece) => piece.map ? text(frames[node][0]).slice(...piece) : piece).join("");
let shown = start;
function show(node) {
  shown = node;
  text(node).split("\t\t").forEach((markup, at) => parts[at].innerHTML = markup);
  for (const button of all(".tree button")) {
    const current = button.dataset.value == node, list = button.closest(".tree");
    button.tabIndex = current - 1;
    if (!current) { button.removeAttribute("aria-current"); continue; }
    button.setAttribute("aria-current", "step");
    list.scrollTop = button.offsetTop - list.clientHeight / 2;
    if (list.contains(document.activeElement)) button.focus({ preventScroll: true });
  }
  for (const button of all(".stepper button")) {
    button.setAttribute("aria-disabled", button.dataset.value < 0 ? !node : !frames[node][1].length);
  }
}
function step(steps) {
  let node = shown;
  for (; steps < 0 && node; steps++) node = frames[node][0];
  for (; steps > 0 && frames[node][1].length; steps--) node = frames[node][1][0];
  show(node);
}
onclick = ({ target }) => {
  const { action, value } = target.closest("[data-action]")?.dataset ?? {};
  if (action) (action == "step" ? step : show)(+value);
};
onkeydown = (event) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1, Home: -1e5, End: 1e5 }[event.key];
  if (steps && !event.altKey && !event.metaKey) { event.preventDefault(); step(steps); }
};
show(start);
