// The service worker. The build defines RELEASE, PUBLIC_URL and RELAYS above this.
// Every file in a folder has its content's hash in its address, so releases cannot mix.
const PREFIX = `ishiban:${registration.scope}:`;
const CACHE = `${PREFIX}${RELEASE.folder}:${PUBLIC_URL}${RELAYS}`;
const PAGE = new URL("./", location.href).href;

async function fetchFile(path) {
  const integrity = RELEASE.files[path];
  const response =
    (path.includes("/") && (await caches.match(path))) ||
    // The browser's own cache may hold a copy that is damaged or out of date.
    (await fetch(path, { integrity }).catch(() => fetch(path, { integrity, cache: "reload" })));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

async function fetchPage() {
  const response = await fetch(PAGE, { cache: "no-cache" });
  const text = await response.text();
  if (!text.includes(RELEASE.folder) || !text.includes("</html>")) {
    throw new Error("index.html is cut, or of another release");
  }
  return new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

// Stores what the cache lacks: the browser, or another site of this origin, may empty it at any
// time. If one file fails, none is stored, and an installation leaves the release in use as it is.
async function fill() {
  const kept = (await caches.has(CACHE)) ? await (await caches.open(CACHE)).keys() : [];
  const lacking = [PAGE, ...Object.keys(RELEASE.files)].filter(
    (path) => !kept.some(({ url }) => url === new URL(path, PAGE).href),
  );
  const responses = await Promise.all(
    lacking.map((path) => (path === PAGE ? fetchPage() : fetchFile(path))),
  );
  const cache = await caches.open(CACHE);
  await Promise.all(lacking.map((path, index) => cache.put(path, responses[index])));
}

// Another tab may still run an older release, and need its files for a feature or the engine.
async function activate() {
  await clients.claim();
  const tabs = await clients.matchAll({ type: "window" });
  if (tabs.length > 1) return;
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function answer(request) {
  const address = request.url.split(/[?#]/)[0].replace(`${PAGE}index.html`, PAGE);
  const inFolder = address.slice(PAGE.length).includes("/");
  const kept = caches.match(address, inFolder ? {} : { cacheName: CACHE });
  return (await kept.catch(() => null)) ?? fetch(request);
}

async function hear({ data, source }) {
  if (data === "activate") return skipWaiting();
  if (data === "fill") source.postMessage(await fill().then(() => "whole", () => "lacking"));
}

addEventListener("install", (event) => event.waitUntil(fill()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(hear(event)));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
