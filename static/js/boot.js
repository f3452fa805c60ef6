// All that must happen before Python exists: language, theme, progress, failure, and starting
// PyScript. It is a classic script because a page opened from disk may not load modules.
(() => {
  const STALLED_SECONDS = 45;
  const PAINT_MS = 1000;
  const DOWNLOAD_SHARE = 0.8;

  const described = document.querySelector('meta[name="ishiban-release"]').content;
  const release = described && JSON.parse(described);
  const html = document.documentElement;
  const embedded = /(^#|&)embed=1(&|$)/.test(location.hash);
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const loading = () => document.querySelector('main[data-state="loading"]');
  let idleSeconds = 0;

  // LINE's own browser has its own storage. This key has it hand the address to the phone's
  // browser, which is right unless the player already keeps games in here.
  function leaveLine() {
    const address = new URL(location.href);
    if (embedded || !/\bLine\//.test(navigator.userAgent)) return;
    try {
      if (localStorage.getItem("ishiban:latest")) return;
    } catch {
      // Then there is nothing to keep.
    }
    if (address.searchParams.has("openExternalBrowser")) return;
    address.searchParams.set("openExternalBrowser", "1");
    location.replace(address);
  }

  function applySettings() {
    let settings = {};
    try {
      if (!embedded) settings = JSON.parse(localStorage.getItem("ishiban:settings")) ?? {};
    } catch {
      // Blocked or damaged settings are for the page to report.
    }
    const wanted = [settings.language, ...navigator.languages.map((tag) => tag.split("-")[0])];
    html.lang = wanted.find((tag) => tag === "en" || tag === "ja") ?? "en";
    if (["light", "dark"].includes(settings.theme)) html.dataset.theme = settings.theme;
    html.toggleAttribute("data-embed", embedded);
  }

  function showProgress(share) {
    idleSeconds = 0;
    const bar = document.querySelector(".boot-loading progress");
    if (bar) bar.value = Math.max(bar.value, share);
  }

  async function stop(reason) {
    await parsed;
    if (!loading()) return;
    dispatchEvent(new Event("ishiban:failed")); // a preview gives way to the loading screen
    const main = document.getElementById("boot");
    main.dataset.state = "error";
    main.querySelector('[role="alert"]').append(document.getElementById(`boot-${reason}`).content);
    const retry = main.querySelector("button");
    retry.hidden = reason !== "failed";
    retry.onclick = retryWithNewestRelease;
  }

  // A release that cannot start cannot offer its successor either, so Retry accepts it.
  async function retryWithNewestRelease() {
    const find = async () => navigator.serviceWorker.getRegistration();
    const registration = await find().catch(() => null);
    if (!registration?.waiting) return location.reload();
    navigator.serviceWorker.oncontrollerchange = () => location.reload();
    registration.waiting.postMessage("activate");
  }

  // The runtime would ask for its files one after another, and says nothing while they come.
  // So all are requested now and counted here, and its own requests get these responses.
  function download(sizes) {
    const total = Object.values(sizes).reduce((sum, size) => sum + size, 0);
    const network = fetch;
    const early = new Map();
    let received = 0;

    async function count(response, missing) {
      if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
      const reader = response.clone().body.getReader();
      for (let part; !(part = await reader.read()).done; ) {
        received += part.value.length;
        missing -= part.value.length;
        showProgress((DOWNLOAD_SHARE * received) / total);
      }
      if (missing > 0) throw new Error(`${response.url} is cut short`);
    }

    // These files are cached for good, so a reload must ask again, or a bad copy would stay.
    const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
    for (const [path, size] of Object.entries(sizes)) {
      const response = network(path, { cache: reloaded ? "no-cache" : "default" });
      early.set(new URL(path, location.href).href, response);
      response.then((answer) => count(answer, size)).catch(() => stop("failed"));
    }
    window.fetch = (resource, options) => {
      const url = new URL(resource.url ?? resource, location.href).href;
      const response = early.get(url) ?? network(resource, options);
      if (early.delete(url) && !early.size) window.fetch = network;
      return response;
    };
  }

  function watchForFailure() {
    for (const type of ["error", "unhandledrejection", "py:done"]) {
      addEventListener(type, () => stop("failed"));
    }
    // Pyodide only logs a module that is damaged or has the wrong media type, and waits for ever.
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...given) => {
      const result = instantiate(...given);
      result.catch(() => stop("failed"));
      return result;
    };
    const timer = setInterval(() => {
      if (!loading() && document.readyState !== "loading") clearInterval(timer);
      else if (!document.hidden && ++idleSeconds > STALLED_SECONDS) stop("failed");
    }, 1000);
  }

  // Until then the network and the processor are for the first screen. A hidden tab has no frames.
  async function painted() {
    await parsed;
    await new Promise((resolve) => {
      requestAnimationFrame(() => setTimeout(resolve));
      setTimeout(resolve, document.hidden ? 0 : PAINT_MS);
    });
  }

  // Runs first in a classic worker, so it may use nothing from around it.
  function passForModuleWorker(page) {
    // Pyodide refuses to run where importScripts works.
    self.importScripts = () => {
      throw new TypeError("importScripts is not available");
    };
    // PyScript takes the worker's origin for the base of addresses.
    self.URL = class extends URL {
      constructor(address, base) {
        super(address, /^(blob:)?null\b/.test(base) ? page : base);
      }
    };
  }

  // A sandboxed frame has no origin, and there Chromium starts only classic workers.
  function useClassicWorkers() {
    const addressOf = URL.createObjectURL;
    const start = `"use strict";(${passForModuleWorker})(${JSON.stringify(location.href)});`;
    const sources = new Map();
    URL.createObjectURL = (blob) => {
      const address = addressOf(blob);
      sources.set(address, blob);
      return address;
    };
    window.Worker = class extends Worker {
      constructor(address) {
        const parts = [start, "(async () => {", sources.get(address), "\n})()"];
        super(addressOf(new Blob(parts, { type: "text/javascript" })));
      }
    };
  }

  async function startPyScript() {
    addEventListener("py:progress", ({ detail }) => {
      if (detail === "Loaded interpreter") showProgress(0.9);
    });
    await painted();
    if (!release.single_file) {
      download(release.downloads);
      for (const href of release.modules) {
        const link = document.createElement("link");
        document.head.append(Object.assign(link, { rel: "modulepreload", href }));
      }
    }
    await import(new URL(release.pyscript, location.href).href);
    const { hooks } = window[Symbol.for("@pyscript/core")];
    const setUp = "import code_packs; code_packs.add(open('/app/page.pack', 'rb').read())";
    hooks.main.codeBeforeRunAsync.add(setUp);
    // This hook alone needs 'unsafe-eval', and only pyscript.fs needs the hook.
    hooks.worker.onBeforeRunAsync.clear();
  }

  leaveLine();
  applySettings();
  if ("tooOld" in html.dataset) return;
  if (!release) return stop("unbuilt");
  if (location.protocol === "file:" && !release.single_file) return stop("from-disk");
  html.dataset.starting = "";
  watchForFailure();
  if (!release.single_file && origin === "null") useClassicWorkers();
  startPyScript();
})();
