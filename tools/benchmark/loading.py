"""From the address to a screen that takes a tap, and the bytes that come before the first move."""

import gzip
from collections.abc import Iterator
from functools import cache

from playwright.sync_api import Page

from tools.benchmark.bench import Bench, Release, Row, compared, wait_until_settled

_TIMES = {
    "Cold load to the home screen, taking a tap": None,
    "Cold load to a board that takes a tap, with Play tapped at once": 0.3,
    "Cold load, until Python is up": None,
    "Next visit, to the resumed board, taking a tap": None,
    "Next visit, until Python is up": None,
}

# Each moment is the end of the first frame that shows its selector.
_STOPWATCH = """
const first = (selector) => new Promise((resolve) => {
  new MutationObserver((_, observer) => {
    if (!document.querySelector(selector)) return;
    observer.disconnect();
    const found = performance.now();
    requestAnimationFrame(() => setTimeout(() => resolve({ found, painted: performance.now() })));
  }).observe(document, { subtree: true, childList: true, attributes: true });
});
window.moments = {
  home: first('[data-action="start"]'),
  board: first('.board-surface [data-cell="e5"]'),
  playable: first('main[data-state="human"]'),
};
moments.home.then(() => document.querySelector('[data-action="start"]').click());"""
_ASKED_FOR = """async () => {
  const { found } = await moments.playable;
  const early = performance.getEntriesByType("resource").filter((entry) => entry.startTime < found);
  return early.map((entry) => entry.name);
}"""


def measure(bench: Bench) -> Iterator[Row]:
    rounds = [[_visits(bench, release) for release in bench.releases] for _ in range(bench.rounds)]
    by_release = list(zip(*rounds, strict=True))
    for index, (name, target) in enumerate(_TIMES.items()):
        yield compared(name, [[each[index] for each in runs] for runs in by_release], "ms", target)
    for index, name, target in ((-2, "before the first move", 1.0), (-1, "in all", None)):
        sizes = [[min(each[index] for each in runs) / 1e3] for runs in by_release]
        yield compared(f"Gzipped bytes {name}", sizes, "kB", target)


def _visits(bench: Bench, release: Release) -> list[float]:
    """Return the five times of two visits, and the first visit's two sizes."""
    with bench.visit(release.site) as (page, host):
        page.add_init_script(_STOPWATCH)
        times = _load(page, host.url, "home", "board")
        early = {address.removeprefix(host.url) for address in page.evaluate(_ASKED_FOR)}
        wait_until_settled(page)
        sizes = [
            sum(_gzipped(host.files.get(name, b"")) for name in names)
            for names in ({"index.html", *early}, host.requested)
        ]
        page.click('[data-cell="e5"]')
        page.wait_for_selector('main[data-state="human"][data-moves^="e5 "]')
        return [*times, *_load(page, host.url, "board"), *sizes]


def _load(page: Page, address: str, *firsts: str) -> list[float]:
    page.goto("about:blank")
    page.wait_for_timeout(1000)  # for the browser to start, or the last page to be torn down
    page.goto(address)
    return [page.evaluate(f"moments.{name}")["painted"] for name in (*firsts, "playable")]


@cache
def _gzipped(content: bytes) -> int:
    return min(len(content), len(gzip.compress(content, 6)))
