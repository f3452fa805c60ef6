"""One search in the page's worker, and the same in the native build."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from statistics import median

from playwright.sync_api import Page

from ishiban.engine.messages import Request
from tools.benchmark.bench import Bench, Release, Row, ratios, wait_until_settled
from tools.site.released import python_in

RULES = ("yavalath-five", "edgecut-26")
"""No search of this length proves their openings, which would end it early."""
SECONDS = 0.8

# A seed and a node budget fix the search. With no budget, this finds one.
_NATIVE = """
import json, time
from dataclasses import replace
from ishiban.engine.messages import Request
from ishiban.engine.service import COMPILED, Engine
assert COMPILED
engine, request = Engine(), Request(-1, {rules!r}, book=False, lines=2)
warmed = engine.solve(replace(request, seconds={seconds}))
request = replace(request, nodes={nodes} or warmed.nodes)
start = time.perf_counter()
print(json.dumps([engine.solve(request).nodes / (time.perf_counter() - start), request.to_json()]))
"""

# The worker's own path, with its pauses and progress reports, and the page's handler set aside.
_IN_WORKER = """(request) => new Promise((resolve) => {
  const worker = document.querySelector("script[worker]").xworker.sync;
  const start = performance.now();
  worker.report = (text) => {
    const { final, nodes } = JSON.parse(text || "{}");
    if (final) resolve(nodes / (performance.now() - start) * 1000);
  };
  worker.search(request);
})"""

_CANCEL = """async ([request, after]) => {
  const worker = document.querySelector("script[worker]").xworker.sync;
  await new Promise((started) => {
    worker.report = (text) => text && started();
    worker.search(request);
  });
  await new Promise((resolve) => setTimeout(resolve, after));
  const start = performance.now();
  await worker.cancel();
  return performance.now() - start;
}"""


def measure(bench: Bench) -> Iterator[Row]:
    with ExitStack() as stack:
        pages = {}
        for release in bench.releases:
            if release is bench.old:
                python_in(release.checkout, "-m", "tools.kernels", "native")
            pages[release], host = stack.enter_context(bench.visit(release.site))
            pages[release].goto(host.url)
            wait_until_settled(pages[release])
        for rules in RULES:
            results = [_compare(pages[release], release, rules, bench.rounds) for release in pages]
            name, figures = f"Search in the worker against native, {rules}", [r[1] for r in results]
            yield Row(name, figures, "≥ 0.9×", results[-1][0] >= 0.9)
        worst = _cancelling(pages[bench.new])
        yield Row(
            "Cancel a 34×34 search, worst of 20", [f"{worst:.0f} ms"], "< 100 ms", worst < 100
        )


def _compare(page: Page, release: Release, rules: str, rounds: int) -> tuple[float, str]:
    _, request = _native(release, rules, SECONDS, nodes=0)
    page.evaluate(_IN_WORKER, request)  # lets the browser optimise the wasm
    native, worker = [], []
    for _ in range(rounds):
        native.append(_native(release, rules, SECONDS / 8, json.loads(request)["nodes"])[0])
        worker.append(page.evaluate(_IN_WORKER, request))
    ratio, words = ratios(worker, native)
    return ratio, f"{words}; {median(worker):,.0f} and {median(native):,.0f} nodes/s"


def _native(release: Release, rules: str, warm_up: float, nodes: int) -> tuple[float, str]:
    code = _NATIVE.format(rules=rules, seconds=warm_up, nodes=nodes)
    rate, request = json.loads(python_in(release.checkout, "-c", code))
    return rate, request


def _cancelling(page: Page) -> float:
    request = Request(-1, "edgecut-34", lines=2).to_json()
    return float(max(page.evaluate(_CANCEL, [request, 100 + 7 * step]) for step in range(20)))
