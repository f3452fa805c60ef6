// In ishiban.html, stands in for the web server. The site's files are in the page, gzipped and in
// base64, and the build has renamed each `import()` in their code to `importPacked()`.
(() => {
  // Runs in the page and again in each worker, so it may use nothing from around it.
  function servePacked(packedText, moduleAddress) {
    const nameOf = (address) => String(address.url ?? address).split("/").pop();
    const modules = new Map();

    self.fetch = async (address) => {
      const name = nameOf(address);
      const text = packedText(name);
      if (!text) return new Response("", { status: 404 });
      let bytes = Uint8Array.fromBase64?.(text);
      if (!bytes) {
        const binary = atob(text);
        bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
      }
      const body = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
      const type = name.endsWith(".wasm") ? "application/wasm" : "text/plain";
      return new Response(body, { headers: { "Content-Type": type } });
    };

    self.importPacked = (address) => {
      const name = nameOf(address);
      if (!modules.has(name)) {
        const source = fetch(name).then((response) => response.text());
        modules.set(name, source.then((text) => import(moduleAddress(text))));
      }
      return modules.get(name);
    };
  }

  // From disk, Chromium starts only classic workers, and in WebKit they cannot read blobs.
  function startWorker(servePacked) {
    const dataAddress = (text) => `data:text/javascript;charset=utf-8,${encodeURIComponent(text)}`;
    // Pyodide refuses to run where importScripts works.
    self.importScripts = () => {
      throw new TypeError("importScripts is not available");
    };
    const start = ({ data: { files, source } }) => {
      servePacked((name) => files[name], dataAddress);
      import(dataAddress(`postMessage("listening");${source}`)).catch(reportError);
    };
    addEventListener("message", start, { once: true });
  }

  const blobAddress = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  const packedFiles = () =>
    Object.fromEntries(
      [...document.querySelectorAll("script[data-packed]")].map((script) => [
        script.dataset.packed,
        script.text,
      ]),
    );

  servePacked(
    (name) => document.querySelector(`script[data-packed="${CSS.escape(name)}"]`)?.text,
    blobAddress,
  );

  // The build makes PyScript hand over its worker's source in place of an address.
  self.Worker = class extends Worker {
    #held = [];

    constructor(source) {
      super(blobAddress(`(${startWorker})(${servePacked})`));
      super.postMessage({ files: packedFiles(), source });
      const release = (event) => {
        event.stopImmediatePropagation();
        for (const message of this.#held) super.postMessage(...message);
        this.#held = null;
      };
      this.addEventListener("message", release, { once: true });
    }

    postMessage(...message) {
      if (this.#held) this.#held.push(message);
      else super.postMessage(...message);
    }
  };
})();
