"""One search in the page's worker, in the native build, and as plain source in Pyodide."""

import time
from collections.abc import Iterator
from dataclasses import replace
from importlib.resources import files
from statistics import median

from playwright.sync_api import Page

from ishiban.engine.messages import Request
from tools.benchmark.bench import Bench, Row, ratios, wait_until_settled
from tools.local_host import LocalHost
from tools.site.assemble import package_files
from tools.toolchain.archives import zipped

SECONDS = 1.0
# Openings that no search of this length proves, which would end it early.
REQUESTS = (
    Request(1, "yavalath-five", book=False, lines=2),
    Request(1, "edgecut-26", book=False, lines=2),
)

# The worker's own path, with its pauses and progress reports, and the page's handler set aside.
_IN_WORKER = """(request) => new Promise((resolve) => {
  const worker = document.querySelector("script[worker]").xworker.sync;
  const start = performance.now();
  worker.report = (text) => {
    const { final, nodes } = JSON.parse(text);
    if (final) resolve(nodes / (performance.now() - start) * 1000);
  };
  worker.search(request);
})"""

_CANCEL = """async ([request, after]) => {
  const worker = document.querySelector("script[worker]").xworker.sync;
  await new Promise((started) => {
    worker.report = () => started();
    worker.search(request);
  });
  await new Promise((resolve) => setTimeout(resolve, after));
  const start = performance.now();
  await worker.cancel();
  return performance.now() - start;
}"""

_START_INTERPRETER = """async (pyodide) => {
  window.python = await (await import(pyodide)).loadPyodide();
  python.unpackArchive(await (await fetch("source.zip")).arrayBuffer(), "zip");
}"""
_INTERPRETED = """
import time
from ishiban.engine.messages import Request
from ishiban.engine.service import COMPILED, Engine
assert not COMPILED
engine, request = Engine(pool=50_000), Request.from_json({request!r})
engine.begin(request)
start = time.perf_counter()
engine.advance({seconds}).nodes / (time.perf_counter() - start)
"""


def measure(bench: Bench) -> Iterator[Row]:
    from ishiban.engine.service import Engine  # only now is it built

    engine = Engine()
    shadow = (files("Cython") / "Shadow.py").read_bytes()
    extras = {"source.zip": zipped({**package_files(), "cython.py": shadow}), "blank.html": b""}
    with bench.visit({**bench.site, **extras}) as (page, host):
        page.goto(host.url)
        wait_until_settled(page)
        interpreter = _interpreter(page, host)
        page.bring_to_front()
        for opening in REQUESTS:
            # The three builds make the same search, as a seed and a node budget fix it.
            request = replace(opening, nodes=engine.solve(replace(opening, seconds=SECONDS)).nodes)
            page.evaluate(_IN_WORKER, request.to_json())  # lets the browser optimise the wasm
            native, worker = [], []
            for _ in range(bench.rounds):
                start = time.perf_counter()
                native.append(engine.solve(request).nodes / (time.perf_counter() - start))
                worker.append(page.evaluate(_IN_WORKER, request.to_json()))
            ratio, words = ratios(worker, native)
            figure = f"{words}; {median(worker):,.0f} and {median(native):,.0f} nodes/s"
            yield Row(f"Worker against native, {request.rules}", figure, "≥ 0.7×", ratio >= 0.7)

            code = _INTERPRETED.format(request=request.to_json(), seconds=4 * SECONDS)
            plain = interpreter.evaluate("(code) => python.runPython(code)", code)
            ratio = median(worker) / plain
            figure = f"{ratio:,.0f}×; interpreted {plain:,.1f} nodes/s"
            yield Row(f"Worker against interpreted, {request.rules}", figure, "≥ 50×", ratio >= 50)
        yield _cancelling(page)


def _cancelling(page: Page) -> Row:
    request = Request(1, "edgecut-34", lines=2).to_json()
    worst = max(page.evaluate(_CANCEL, [request, 100 + 7 * step]) for step in range(20))
    return Row("Cancel a 34×34 search, worst of 20", f"{worst:.0f} ms", "< 100 ms", worst < 100)


def _interpreter(page: Page, host: LocalHost) -> Page:
    tab = page.context.new_page()
    tab.goto(f"{host.url}blank.html")
    tab.evaluate(_START_INTERPRETER, host.url + host.path_of("/pyodide.mjs"))
    return tab
