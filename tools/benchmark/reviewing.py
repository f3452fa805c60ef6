"""How long a review takes, from the button to the decisive move."""

import time
from collections.abc import Iterator

from playwright.sync_api import Page

from ishiban.engine.messages import Request
from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name
from ishiban.records.record import ROOT, Record
from tools.benchmark.bench import Bench, Row, renderers, wait_until_settled

RULES = ("yavalath", "yavalath-five", "edgecut-26")
MOVES = 40
LEVEL = 4


def measure(bench: Bench) -> Iterator[Row]:
    with bench.visit(bench.site) as (page, host):
        page.goto(host.url)
        wait_until_settled(page)
        for rules in RULES:
            page.goto(f"{host.url}#rules={rules}&moves={_resigned_game(rules)}")
            page.wait_for_selector(f'main[data-rules="{rules}"][data-state="over"]')
            started, spent = time.perf_counter(), _renderer_seconds(page)
            page.click('[data-action="review"]')
            page.wait_for_selector("[data-decisive-move]", timeout=0)
            waited, spent = time.perf_counter() - started, _renderer_seconds(page) - spent
            figure = f"{waited:.1f} s; {spent:.1f} s of CPU, page and worker together"
            yield Row(f"Review of {MOVES} moves, {rules}", figure, "about 15 s", spent < 20)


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


def _renderer_seconds(page: Page) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in renderers(page))
