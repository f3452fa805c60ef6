"""Measure the engine's scale of strength or its shown chances, and rewrite its tables."""

import argparse
import json
import re
from collections.abc import Sequence
from dataclasses import astuple
from itertools import pairwise
from pathlib import Path

from ishiban.engine import measured
from ishiban.engine.scale import board_class, scale_of
from ishiban.games.catalogue import RULES_NAMES, game_named
from tools.kernels import build_in_place
from tools.toolchain.cache import cache_directory, write_if_changed

CLASSES = list(dict.fromkeys(map(board_class, RULES_NAMES)))
RESULTS = Path(__file__).with_name("results.json")
"""By board class and pair of settings: games, points and CPU seconds a game."""
TABLES = Path(measured.__file__)

_HEAD = '"""Written by `python -m tools.calibrate`; see docs/dev/scale.md."""\n\n# fmt: off\n'


def _rate(rules: str, given: argparse.Namespace) -> None:
    from ishiban.engine.catalogue import FAMILIES
    from ishiban.engine.strength import rungs_of
    from tools.calibrate.games import Table
    from tools.calibrate.ratings import LEAST_GAMES, Step, fitted, measure

    game, table = game_named(rules), Table()
    family, results = FAMILIES[game.family], json.loads(RESULTS.read_text())
    rungs = rungs_of(family, game)
    pairs = ["-".join(pair) for pair in pairwise(table.fingerprint(game, r) for r in rungs)]
    steps = [Step(*results.get(rules, {}).get(pair, ())) for pair in pairs]

    def save() -> None:
        results[rules] = dict(zip(pairs, map(astuple, steps), strict=True))
        text = re.sub(r"\s+(?=[\d\]])", "", json.dumps(results, indent=1))
        write_if_changed(RESULTS, f"{text}\n".encode())

    measure(table, game, rungs, steps, given.seconds, given.games, save)
    save()
    ratings = fitted(rungs, steps, len(game.start.colours), scale_of(rules).lowest)
    levels = [ratings[rungs.index(level)] for level in family.levels(game)[:-1]]
    measured.SCALES[rules] = {"rungs": tuple(ratings), "levels": (*levels, ratings[-1])}
    for rating, rung, step in zip(ratings[1:], rungs[1:], steps, strict=True):
        basis = "extrapolated"
        if step.games >= LEAST_GAMES:
            basis = f"{step.points / step.games:.1%} of {step.games} games"
        print(f"{rules} {rating}: {rung.nodes} nodes, {basis}")


def _fit_chances(rules: str, given: argparse.Namespace) -> None:
    from ishiban.engine.family import Level
    from tools.calibrate import chances
    from tools.calibrate.games import Table
    from tools.training.store import add_lines, read_lines

    game, table = game_named(rules), Table()
    before = measured.CONFIDENCE.pop(rules, (1.0, 0.0))
    path = given.folder / f"{rules}-{table.fingerprint(game, Level())}.jsonl"
    seed = sum(1 for _ in read_lines(path))
    add_lines(path, chances.self_play(table, game, given.nodes, given.seconds, seed))
    games = [played for played in read_lines(path) if played["values"]]
    measured.CONFIDENCE[rules] = chances.fit(games) if games else before
    if games:
        print(f"{rules}: {len(games)} games give {measured.CONFIDENCE[rules]}")
        print(*chances.tenths(games, measured.CONFIDENCE[rules]), sep="\n")


def _write_tables() -> None:
    lines = ["SCALES: dict[str, dict[str, tuple[int, ...]]] = {"]
    for rules, scale in measured.SCALES.items():
        parts = (f'        "{name}": {ratings},' for name, ratings in scale.items())
        lines += [f'    "{rules}": {{', *parts, "    },"]
    lines += ["}", "", "CONFIDENCE: dict[str, tuple[float, ...]] = {"]
    lines += [f'    "{rules}": {pair},' for rules, pair in sorted(measured.CONFIDENCE.items())]
    write_if_changed(TABLES, (_HEAD + "\n".join([*lines, "}\n"])).encode())


def main(argv: Sequence[str] | None = None) -> None:
    jobs = {"ratings": _rate, "chances": _fit_chances}
    parser = argparse.ArgumentParser(prog="python -m tools.calibrate", description=__doc__)
    add = parser.add_argument
    add("table", choices=jobs)
    add("rules", nargs="*", help=f"board classes (default: all of {', '.join(CLASSES)})")
    add("--seconds", type=float, default=120, help="more CPU time for each class (default 120)")
    add("--games", type=int, default=1000, help="ratings: the most for one step (default 1000)")
    add("--nodes", type=int, nargs="+", default=[300, 3000], help="chances: the budgets a move")
    add("--folder", type=Path, default=cache_directory().parent / "chances", help="for their games")
    given = parser.parse_args(argv)
    if unknown := [rules for rules in given.rules if rules not in CLASSES]:
        parser.error(f"{unknown[0]} is not one of {', '.join(CLASSES)}")
    if min(given.nodes) < 1:
        parser.error("--nodes must be above 0")
    build_in_place()
    try:
        for rules in given.rules or CLASSES:
            jobs[given.table](rules, given)
            _write_tables()
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. The same command carries on.\n")


if __name__ == "__main__":
    main()
