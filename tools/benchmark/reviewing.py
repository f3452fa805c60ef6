"""How long a review takes, from the button to its draft and to its end."""

import random
import time
from collections.abc import Iterator
from itertools import count

from playwright.sync_api import Page

from ishiban.cli.match.playing import play_out
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name
from tools.benchmark.bench import Bench, Release, Row, wait_until_settled
from tools.playing import engine_player

RULES = ("yavalath", "edgecut-26")
MOVES = 40
LEVEL = 4
_THOUGHT_MS = 3000
"""A person's time for a move. Both sides are played by hand here, so they share it."""
_TARGETS = {"its draft": 0.25, "its end": 1.0, "its end, after play at 3 s a move": 0.25}

_NOTE_DRAFT = """() => new MutationObserver(() => {
  if (document.querySelector('[data-review="draft"]')) window.drafted ??= performance.now();
}).observe(document.body, {subtree: true, attributeFilter: ["data-review"]})"""


def measure(bench: Bench) -> Iterator[Row]:
    for rules in RULES:
        moves = _resigned_game(rules)
        old = bench.old and _timed(bench, bench.old, rules, moves, played=False)[1]
        draft, end = _timed(bench, bench.new, rules, moves, played=False)
        headline = _timed(bench, bench.new, rules, moves, played=True)[1]
        for (name, target), seconds in zip(_TARGETS.items(), (draft, end, headline), strict=True):
            name = f"Review of {MOVES} moves of {rules}: {name}"
            if old:
                figures = [f"{old:.1f} s", f"{seconds:.1f} s; {seconds / old:.2f}×"]
                yield Row(name, figures, f"≤ {target}×", seconds <= target * old)
            else:
                yield Row(name, [f"{seconds:.1f} s"])


def review(page: Page) -> None:
    page.locator('[data-action="review"]:visible').first.click()
    page.wait_for_selector('[data-review="done"]', state="attached", timeout=300_000)


def _timed(
    bench: Bench, release: Release, rules: str, moves: list[str], played: bool
) -> tuple[float, float]:
    """Return the seconds to the draft and to the end, in a new profile that remembers no review.

    A linked game is opened just before the button is pressed, so the coach gets no start on it.
    """
    with bench.visit(release.site) as (page, host):
        page.goto(f"{host.url}#rules={rules}&seats=human,human")
        wait_until_settled(page)
        if played:
            for move in moves:
                page.wait_for_timeout(_THOUGHT_MS / 2)
                page.fill("[data-move-input]", move)
                page.press("[data-move-input]", "Enter")
        else:
            page.evaluate("link => location.hash = link", f"rules={rules}&moves={','.join(moves)}")
        page.wait_for_selector('main[data-state="over"]', state="attached")
        page.evaluate(_NOTE_DRAFT)
        started, on_page = time.perf_counter(), page.evaluate("performance.now()")
        review(page)
        seconds, drafted = time.perf_counter() - started, page.evaluate("window.drafted")
        return (drafted - on_page) / 1000 if drafted else seconds, seconds


def _resigned_game(rules: str) -> list[str]:
    """Return the first game of the engine against itself that lasts long enough."""
    engine, game = Engine(), game_named(rules)
    players = (engine_player(engine, game, random.Random(seed), level=LEVEL) for seed in count())
    games = (play_out(game, [player]).moves for player in players)
    moves = next(moves for moves in games if len(moves) >= MOVES)
    return [*(move_name(game, move) for move in moves[: MOVES - 1]), "resign"]
