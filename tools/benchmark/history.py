"""The coach's screens and the end of a game, with ten times the history, in the page's CPU time."""

import json
import random
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name
from ishiban.games.setup import write_setup
from ishiban.records.formats.saves import score_of, write_save
from ishiban.records.model.match import Match, Origin
from ishiban.records.model.players import Player
from ishiban.records.model.record import ROOT, Record
from ishiban.study.coach import facts
from tools.benchmark.bench import Bench, Row, ratios
from tools.benchmark.listing import Stopwatch

FEW, MANY = 200, 2000
_GAMES_A_DAY, _DAY, _FIRST_DAY = 5, 86_400, 19_000
_TARGETS = {"Ending a rated game": 1.5, "Home": 10, "Progress": 10, "Cards": 10}


def measure(bench: Bench) -> Iterator[Row]:
    profiles = _profile(FEW), _profile(MANY)
    rounds = [[_times(bench, each) for each in profiles] for _ in range(bench.rounds)]
    for at, (name, target) in enumerate(_TARGETS.items()):
        few, many = ([each[size][at] for each in rounds] for size in (0, 1))
        ratio, words = ratios(many, few)
        figure = f"{median(few):.0f} ms, {median(many):.0f} ms; {words}"
        yield Row(
            f"{name}, after {FEW} and {MANY:,} games", [figure], f"≤ {target}×", ratio <= target
        )


def _profile(games: int) -> dict[str, str]:
    """Each game is rated and reviewed, and has a card that was answered on three days."""
    chance, game = random.Random(1), game_named("yavalath")
    entries: dict[str, str] = {}
    for number in range(games):
        record, node = Record.new(game), ROOT
        while legal := game.legal_moves(record[node].position):
            record, node = record.extended(node, [chance.choice(legal)])
        name, day = f"{number:08x}", _FIRST_DAY + number // _GAMES_A_DAY
        when, computer = day * _DAY + number, Player.of(chance.randint(1, 6))
        match = Match(name, record, (Player(), computer), when, when, origin=Origin.PLAYED)
        setup, move = write_setup(game, record[2].position), move_name(game, record[3].move)
        noted: list[facts.Fact] = [
            facts.Result(name, game.name, (computer,), score_of(match) or 0, when, when),
            facts.Reviewed(name, game.name, node, when, chance.randint(30, 99), ("drift",)),
            facts.Card(name, game.name, facts.Goal.IMPROVE, setup, move, move, when, name),
            facts.Played(day),
        ]
        noted += (facts.Recall(name, day + wait, chance.random() < 0.8) for wait in (0, 2, 9))
        page = f"ishiban:ledger:{day}"
        entries[page] = entries.get(page, "") + "".join(f"{facts.line_of(it)}\n" for it in noted)
        entries[f"ishiban:game:{name}"] = write_save(replace(match, rated=True, revision=node))
    return {**entries, "ishiban:latest": name}


def _times(bench: Bench, entries: dict[str, str]) -> list[float]:
    """Each is the first of its kind since the page was loaded, so nothing is cached."""
    with bench.visit(bench.new.site) as (page, host):
        page.add_init_script(f"Object.assign(localStorage, {json.dumps(entries)})")
        page.goto(f"{host.url}#rules=yavalath&seats=human,ai1&rated=1")
        page.wait_for_selector('main[data-engine="compiled"]')
        watch = Stopwatch(page)
        page.fill("[data-move-input]", "resign")
        steps = {
            ".move-box button": "[data-rating]",
            '[data-action="home"]': "[data-cards]",
            '[data-action="progress"]': ".chart",
            '[data-action="cards"]': ".about-card",
        }
        return [watch.click(control, shown) for control, shown in steps.items()]
