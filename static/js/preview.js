// Shows the first screen before Python is up, in markup that Python's views made earlier (see
// browser/preview.py), and holds one tap on it. The tap is then made again on the real page, if
// that shows the same position, and Python judges it like any other. A newcomer's Play button
// leads at once to its board, which takes a tap too.
(() => {
  const ECHO_MS = 350;
  const html = document.documentElement;
  const app = document.getElementById("app");
  const splash = document.getElementById("boot");
  const described = document.querySelector('meta[name="ishiban-release"]').content;

  // A link, and a reload on any other screen, lead where only Python can tell.
  function firstScreen() {
    if (location.hash.length > 1) return null;
    const place = JSON.parse(history.state) ?? ["home"];
    const kept = JSON.parse(localStorage.getItem("ishiban:preview"));
    if (!Object.keys(localStorage).some((key) => key.startsWith("ishiban:game:"))) {
      return place[0] === "home" && document.getElementById(`home-${html.lang}`).innerHTML;
    }
    const holds =
      kept.version === JSON.parse(described).version &&
      kept.language === html.lang &&
      (place[0] === "home" || String(place) === String(kept.place)) &&
      Object.entries(kept.entries).every(([key, text]) => localStorage.getItem(key) === text);
    return holds && kept.markup;
  }

  let markup;
  try {
    markup = "starting" in html.dataset && firstScreen();
  } catch {
    // With storage blocked, or nothing kept, the loading screen stays.
  }
  if (!markup) return;

  const progress = splash.querySelector(".boot-loading");
  const progressPlace = progress.previousElementSibling;
  const position = () => {
    const { rules, moves } = app.querySelector("main").dataset;
    return `${rules} ${moves}`;
  };

  function show(markup) {
    app.innerHTML = markup;
    app.querySelector("main").dataset.state = "loading";
    for (const field of app.querySelectorAll("input, select, textarea")) field.disabled = true;
    return position();
  }

  let shownPosition = show(markup);
  app.before(progress);
  html.dataset.preview = "";

  const mark = Object.assign(document.createElement("div"), { className: "boot-held" });
  const fieldBox = () => app.querySelector(".board-surface .field").getBoundingClientRect();
  let start = null;
  let startedAt = -Infinity;
  let repeat = null;
  let pointerType = "mouse";

  function pressAgain({ action, value }) {
    const same = ({ dataset }) => dataset.action === action && dataset.value === value;
    return () => [...app.querySelectorAll("[data-action]")].find(same)?.click();
  }

  function tapAgain({ clientX, clientY }) {
    const then = fieldBox();
    const [x, y] = [(clientX - then.left) / then.width, (clientY - then.top) / then.height];
    const pointer = { pointerType, isPrimary: true, bubbles: true };
    return () => {
      const { left, top, width, height } = fieldBox();
      const tap = { ...pointer, clientX: left + x * width, clientY: top + y * height };
      for (const type of ["pointerdown", "pointerup"]) {
        app.querySelector(".board-surface").dispatchEvent(new PointerEvent(type, tap));
      }
    };
  }

  function hold(event) {
    const target = event.target.closest("[data-action], .board-surface");
    if (!target || event.timeStamp < startedAt + ECHO_MS) return;
    const { action, value } = target.dataset;
    const next = document.getElementById(`${action}-${value}-${html.lang}`);
    if (next && !localStorage.getItem("ishiban:settings")) {
      [start, startedAt, repeat] = [pressAgain(target.dataset), event.timeStamp, null];
      shownPosition = show(next.innerHTML);
      drawn.takeRecords();
      mark.remove();
      return scrollTo(0, 0);
    }
    repeat = target.dataset.action ? pressAgain(target.dataset) : tapAgain(event);
    const box = target.getBoundingClientRect();
    const x = event.detail ? event.clientX : box.left + box.width / 2;
    const y = event.detail ? event.clientY : box.top + box.height / 2;
    Object.assign(mark.style, { left: `${x + scrollX}px`, top: `${y + scrollY}px` });
    document.body.append(mark);
  }

  const shown = new AbortController();
  const { signal } = shown;
  app.addEventListener("pointerdown", (event) => (pointerType = event.pointerType), { signal });
  app.addEventListener("click", hold, { signal });
  addEventListener("ishiban:failed", () => app.replaceChildren(splash), { signal });

  // A second tap, made while Python kept the page busy, must not land on what the first brings up.
  function ignoreEchoes() {
    const until = performance.now() + ECHO_MS;
    const ignore = (event) => event.isTrusted && event.timeStamp < until && event.stopPropagation();
    for (const type of ["pointerdown", "click"]) addEventListener(type, ignore, true);
  }

  const drawn = new MutationObserver(() => {
    drawn.disconnect();
    shown.abort();
    mark.remove();
    progressPlace.after(progress);
    delete html.dataset.preview;
    start?.();
    if (!repeat || position() !== shownPosition) return;
    ignoreEchoes();
    setTimeout(repeat);
  });
  drawn.observe(app, { childList: true });
})();
