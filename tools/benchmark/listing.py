"""Opening a library of 1,000 games from the latest one, in the CPU time of the page's thread."""

import json
import random
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from ishiban.games.catalogue import game_named
from ishiban.records.formats.saves import write_save
from ishiban.records.model.match import Match
from ishiban.records.model.players import Player
from ishiban.records.model.record import ROOT, Record
from tools.benchmark.bench import Bench, Release, Row, compared

GAMES = 1000

_CLICK = """async (selector) => {
  document.querySelector(selector).click();
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}"""


class Stopwatch:
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.context.new_cdp_session(page)
        self._session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def click(self, control: str, shown: str) -> float:
        """Return the milliseconds that the page's thread works, up to the next frame."""
        before = self.busy()
        self._page.evaluate(_CLICK, control)
        spent = self.busy() - before
        assert self._page.locator(shown).count(), f"{shown} was not drawn within a frame"
        return spent

    def busy(self) -> float:
        metrics = self._session.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(m["value"] for m in metrics if m["name"] == "TaskDuration"))


def measure(bench: Bench) -> Iterator[Row]:
    entries = _library()
    rounds = [
        [_times(bench, each, entries) for each in bench.releases] for _ in range(bench.rounds)
    ]
    for visit, name in enumerate(("first visit", "a later visit")):
        times = [
            [each[release][visit] for each in rounds] for release in range(len(bench.releases))
        ]
        yield compared(f"Listing {GAMES:,} games, {name}", times, "ms", 1.0)


def _library() -> dict[str, str]:
    """Games of both kinds, finished and not, in version 1 so that both releases read them."""
    chance, records, entries = random.Random(1), [], {}
    for rules in ("yavalath", "yavalath-swap", "edgecut-10", "yavalath") * 25:
        record, node = Record.new(game_named(rules)), ROOT
        for _ in range(chance.randrange(5, 40)):
            if legal := record.game.legal_moves(record[node].position):
                record, node = record.extended(node, [chance.choice(legal)])
        records.append(record)
    for n in range(GAMES):
        match = Match(
            f"g{n}", chance.choice(records), (Player(), Player.of(n % 9)), 1e9 + n, 1e9 + n
        )
        entry = {**json.loads(write_save(match)), "version": 1}
        entries[f"ishiban:game:{match.id}"] = json.dumps(entry, separators=(",", ":"))
    return {**entries, "ishiban:latest": "g0"}


def _times(bench: Bench, release: Release, entries: dict[str, str]) -> list[float]:
    with bench.visit(release.site) as (page, host):
        page.add_init_script(f"Object.assign(localStorage, {json.dumps(entries)})")
        page.goto(host.url)
        page.wait_for_selector('main[data-engine="compiled"]')
        watch, times = Stopwatch(page), []
        for _ in range(6):
            times.append(watch.click('[data-action="library"]', ".saved"))
            page.go_back()
            page.wait_for_selector(".board")
    return [times[0], median(times[1:])]
