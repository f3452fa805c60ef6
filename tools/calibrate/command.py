"""Measure the scale of strength or the shown chances, and rewrite the engine's tables."""

import argparse
import json
import random
import re
import time
from collections.abc import Sequence
from dataclasses import astuple
from itertools import pairwise
from pathlib import Path

from ishiban.cli.match.rating import Tally
from ishiban.engine import measured
from ishiban.engine.catalogue import FAMILIES
from ishiban.engine.family import Level
from ishiban.engine.scale import board_class, model_board, scale_of
from ishiban.engine.service import Engine
from ishiban.engine.strength import rungs_of
from ishiban.games.catalogue import RULES_NAMES, game_named
from tools.calibrate import chances
from tools.calibrate.ratings import Fixed, Step, added_up, gains, measure
from tools.playing import engine_player, play_round
from tools.toolchain.cache import cache_directory, write_if_changed
from tools.training.store import add_lines, read_lines

CLASSES = list(dict.fromkeys(map(board_class, RULES_NAMES)))
RESULTS = Path(__file__).with_name("results.json")
"""By board class and pair of settings: games, points and CPU seconds a game."""
TABLES = Path(measured.__file__)

_HEAD = '"""Written by `python -m tools calibrate`; see docs/dev/engine.md."""\n\n# fmt: off\n'
_APART = 200


def _rate(rules: str, given: argparse.Namespace) -> None:
    """Play on one board, and then fit the scale of every board that has the same settings."""
    game, engine, results = game_named(rules), Fixed(), json.loads(RESULTS.read_text())
    rungs = rungs_of(FAMILIES[game.family], game)
    kindred = [game_named(name) for name in CLASSES if model_board(name) == model_board(rules)]
    boards = {}
    for each in (each for each in kindred if each.name in (rules, *results)):
        pairs = map("-".join, pairwise(engine.fingerprint(each, rung) for rung in rungs))
        boards[each] = {pair: Step(*results.get(each.name, {}).get(pair, ())) for pair in pairs}
    for _ in measure(game, rungs, [*boards[game].values()], given.seconds, given.games):
        results[rules] = {pair: astuple(step) for pair, step in boards[game].items()}
        text = re.sub(r"\s+(?=[\d\]])", "", json.dumps(results, indent=1))
        write_if_changed(RESULTS, f"{text}\n".encode())
    by_cells = {len(each.start.stones): [*steps.values()] for each, steps in boards.items()}
    for each in kindred:
        known = gains(by_cells, len(each.start.colours), len(each.start.stones))
        measured.SCALES[each.name] = added_up(rungs, known, scale_of(rules).lowest)
    for index, step in enumerate(boards[game].values()):
        basis = f"{step.points:g} of {step.games} games here" if index in known else "extrapolated"
        print(f"{rules} {measured.SCALES[rules][index + 1]}: {basis}")


def _check(rules: str, given: argparse.Namespace) -> None:
    """Match ratings drawn from the whole span against those 200 points below."""
    game, scale, engine, dice = game_named(rules), scale_of(rules), Engine(), random.Random(rules)
    tally, end = Tally(len(game.start.colours)), time.process_time() + given.seconds
    top = max(scale.rating_of(given.top), scale.lowest + _APART)
    while not tally.rounds or (time.process_time() < end and tally.games < given.games):
        upper = dice.randint(scale.lowest + _APART, top)
        first, second = (engine_player(engine, game, dice, rating=upper - n) for n in (0, _APART))
        tally.rounds.append(play_round(game, first, second, dice))
    print(f"{rules}, {_APART} points apart, up to {top}: {tally}")


def _fit_chances(rules: str, given: argparse.Namespace) -> None:
    game, before = game_named(rules), measured.CONFIDENCE.pop(rules, (1.0, 0.0))
    path = given.folder / f"{rules}-{Fixed().fingerprint(game, Level())}.jsonl"
    seed = sum(1 for _ in read_lines(path))
    add_lines(path, chances.self_play(game, given.nodes, given.seconds, seed))
    games = [played for played in read_lines(path) if played["values"]]
    measured.CONFIDENCE[rules] = chances.fit(games) if games else before
    if games:
        print(f"{rules}: {len(games)} games give {measured.CONFIDENCE[rules]}")
        print(*chances.tenths(games, measured.CONFIDENCE[rules]), sep="\n")


def _write_tables() -> None:
    def rows(table: dict[str, tuple[float, ...]]) -> str:
        return "".join(f'    "{rules}": {table[rules]},\n' for rules in CLASSES if rules in table)

    scales = f"SCALES: dict[str, tuple[int, ...]] = {{\n{rows({**measured.SCALES})}}}\n"
    confidence = f"CONFIDENCE: dict[str, tuple[float, ...]] = {{\n{rows(measured.CONFIDENCE)}}}\n"
    write_if_changed(TABLES, f"{_HEAD}{scales}\n{confidence}".encode())


def main(argv: Sequence[str] | None = None) -> None:
    jobs = {"ratings": _rate, "check": _check, "chances": _fit_chances}
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("job", choices=jobs)
    add("rules", nargs="*", help="rules names, or edgecut (default: every board with results)")
    add("--seconds", type=float, default=120, help="more CPU time for each board (default 120)")
    add("--games", type=int, default=1000, help="the most for one step or check (default 1000)")
    add("--top", type=int, default=7, choices=range(2, 9), help="check: the highest level")
    add("--nodes", type=int, nargs="+", default=[300, 3000], help="chances: the budgets a move")
    add("--folder", type=Path, default=cache_directory().parent / "chances", help="for their games")
    given = parser.parse_args(argv)
    if min(given.nodes) < 1:
        parser.error("--nodes must be above 0")
    class_of = model_board if given.job == "chances" else board_class
    boards = usual = [*json.loads(RESULTS.read_text())]
    if given.rules:
        sizes = [name for name in usual if name.startswith("edgecut")]
        boards = [name for word in given.rules for name in (sizes if word == "edgecut" else [word])]
    for rules in dict.fromkeys([class_of(game_named(name).name) for name in boards]):
        jobs[given.job](rules, given)
        _write_tables()
