"""From the address to a playable board, against a PyScript page that does nothing."""

import gzip
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from ishiban.cli.site import Files
from tools.benchmark.bench import Bench, Row, ratios, wait_until_settled
from tools.toolchain.node import npm_packages

_STOCK_PAGE = b"""<!doctype html>
<script type="module" src="pyscript/core.js"></script>
<main></main>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
from pyscript import document
document.querySelector("main").dataset.state = "human"
</script>"""

# Both pages are timed to the frame after the one in which `main` says that it is ready.
_STOPWATCH = """
window.playable = new Promise((resolve) => {
  new MutationObserver((_, observer) => {
    if (!document.querySelector('main[data-state="human"]')) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  }).observe(document, { subtree: true, childList: true, attributes: true });
});"""
_FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"


def measure(bench: Bench) -> Iterator[Row]:
    stock_site = _stock_site()
    ours: dict[str, list[float]] = {"cold": [], "warm": []}
    stock: dict[str, list[float]] = {"cold": [], "warm": []}
    first_paints = []
    for _ in range(bench.rounds):
        with bench.visit(bench.site) as (page, host):
            page.add_init_script(_STOPWATCH)
            ours["cold"].append(_load(page, f"{host.url}#rules=yavalath&seats=human,ai8"))
            first_paints.append(page.evaluate(_FIRST_PAINT))
            wait_until_settled(page)
            sent = [host.files[name] for name in host.requested]
            ours["warm"].append(_load(page, host.url))
        with bench.visit(stock_site) as (page, host):
            page.add_init_script(_STOPWATCH)
            for times in stock.values():
                times.append(_load(page, host.url))

    for kind, target in (("cold", 0.75), ("warm", 0.6)):
        ratio, words = ratios(ours[kind], stock[kind])
        figure = f"{words}; {median(ours[kind]):,.0f} and {median(stock[kind]):,.0f} ms"
        yield Row(f"Load against empty PyScript, {kind}", figure, f"≤ {target}×", ratio <= target)
    yield Row("Loading screen painted, cold", f"{median(first_paints):,.0f} ms")
    size = sum(min(len(content), len(gzip.compress(content, 6))) for content in sent) / 1e6
    yield Row("First visit, every response gzipped", f"{size:.2f} MB", "≤ 7.5 MB", size <= 7.5)


def _load(page: Page, address: str) -> float:
    page.goto("about:blank")
    page.wait_for_timeout(500)  # for the last page to be torn down
    page.goto(address)
    return float(page.evaluate("playable"))


def _stock_site() -> Files:
    folders = {"pyscript": "@pyscript/core/dist", "pyodide": "pyodide"}
    files = {
        f"{name}/{path.name}": path.read_bytes()
        for name, folder in folders.items()
        for path in (npm_packages() / folder).iterdir()
    }
    return {**files, "index.html": _STOCK_PAGE}
