"""How long a review takes, from the button to its end."""

import time
from collections.abc import Iterator

from playwright.sync_api import Page

from ishiban.engine.messages import Request
from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name
from ishiban.records.model.record import ROOT, Record
from tools.benchmark.bench import Bench, Release, Row, wait_until_settled

RULES = ("yavalath", "edgecut-26")
MOVES = 40
LEVEL = 4

# Adds up the nodes of the workers' final answers, as the page reads them.
_COUNT_NODES = r"""
window.nodes = 0;
const seen = new WeakSet();
const read = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data").get;
Object.defineProperty(MessageEvent.prototype, "data", {
  get() {
    const data = read.call(this);
    const found = !seen.has(this) && /final\W+true.*?nodes\W+(\d+)/.exec(JSON.stringify(data));
    if (found) nodes += Number(found[1]);
    seen.add(this);
    return data;
  },
});"""


def measure(bench: Bench) -> Iterator[Row]:
    for rules in RULES:
        link = f"#rules={rules}&moves={_resigned_game(rules)}"
        runs = [_timed(bench, release, link, cores=2) for release in bench.releases]
        figures = [f"{seconds:.1f} s for {nodes:,} nodes" for seconds, nodes in runs]
        name, met = f"Review of {MOVES} moves, two cores, {rules}", None
        if bench.old:
            (old_seconds, old_nodes), (seconds, nodes) = runs
            at_equal_nodes = (seconds / nodes) / (old_seconds / old_nodes)
            figures[1] += f"; {seconds / old_seconds:.2f}×, or {at_equal_nodes:.2f}× a node"
            met = at_equal_nodes <= 0.6
        yield Row(name, figures, "≤ 0.6× a node", met)
        seconds, nodes = _timed(bench, bench.new, link, cores=1)
        figure = f"{seconds:.1f} s for {nodes:,} nodes; two take {runs[-1][0] / seconds:.2f}×"
        yield Row("The same with one worker", [figure])


def review(page: Page, in_first_release: bool) -> None:
    page.locator('[data-action="review"]:visible').first.click()
    done = "[data-decisive-move]" if in_first_release else '[data-review="done"]'
    page.wait_for_selector(done, state="attached", timeout=180_000)


def _timed(bench: Bench, release: Release, link: str, cores: int) -> tuple[float, int]:
    """A new profile each time, so that no review is remembered."""
    with bench.visit(release.site, cores) as (page, host):
        page.add_init_script(_COUNT_NODES)
        page.goto(host.url + link)
        wait_until_settled(page)
        started, before = time.perf_counter(), page.evaluate("nodes")
        review(page, release is bench.old)
        return time.perf_counter() - started, page.evaluate("nodes") - before


def _resigned_game(rules: str) -> str:
    """Return the first game of the engine against itself that lasts long enough."""
    from ishiban.engine.service import Engine  # only now is it built

    engine, game = Engine(), game_named(rules)
    record, node, seed = Record.new(game), ROOT, 0
    while record[node].ply < MOVES - 1:
        request = Request(0, rules, moves=record.moves_to(node), level=LEVEL, seed=seed)
        move = engine.solve(request).move
        assert move is not None
        record, node = record.extended(node, [move])
        if record[node].position.over:
            node, seed = ROOT, seed + 1
    return ",".join([*(move_name(game, move) for move in record.moves_to(node)), "resign"])
