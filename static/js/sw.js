// The service worker. The build defines RELEASE, PUBLIC_URL and RELAYS above this.
// Every file but index.html has its content's hash in its address, so releases cannot mix.
const PREFIX = `ishiban:${registration.scope}:`;
const CACHE = `${PREFIX}${RELEASE.folder}:${PUBLIC_URL}${RELAYS}`;
const PAGE = new URL("./", location.href).href;

async function fetchFile([path, integrity]) {
  const response = (await caches.match(path)) ?? (await fetch(path, { integrity }));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return [path, response];
}

async function fetchPage() {
  const response = await fetch(PAGE, { cache: "no-cache" });
  const text = await response.text();
  if (!text.includes(RELEASE.folder)) throw new Error("index.html is of another release");
  return [PAGE, new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } })];
}

// If one file fails, so does the installation, and the release in use stays as it is.
async function install() {
  const entries = await Promise.all([fetchPage(), ...Object.entries(RELEASE.files).map(fetchFile)]);
  const cache = await caches.open(CACHE);
  await Promise.all(entries.map(([path, response]) => cache.put(path, response)));
}

// Another tab may still run an older release, and need its files to restart the engine.
async function activate() {
  await clients.claim();
  const tabs = await clients.matchAll({ type: "window" });
  if (tabs.length > 1) return;
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function answer(request) {
  const address = request.url.split(/[?#]/)[0];
  const isPage = address === PAGE || address === `${PAGE}index.html`;
  const kept = isPage ? caches.match(PAGE, { cacheName: CACHE }) : caches.match(address);
  return (await kept.catch(() => null)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", ({ data }) => data === "activate" && skipWaiting());
addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
