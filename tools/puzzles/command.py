"""Mine puzzles into static/puzzles/, or prove them again."""

import argparse
from collections.abc import Iterable
from contextlib import suppress

from tqdm import tqdm

from ishiban.assets import STATIC
from ishiban.engine.service import Engine
from ishiban.study.teaching.puzzles import all_puzzles
from ishiban.study.teaching.syllabus import syllabus_of
from tools.puzzles.mine import WANTED, discoveries, fault_of
from tools.puzzles.ranking import ranked


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["mine", "check"])
    parser.add_argument("family", choices=WANTED)
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    parser.add_argument("--games", type=int, default=5000, help="the most games to play")
    options = parser.parse_args()
    if options.command == "check":
        return _first_fault(options.family)
    _mine(options.family, tqdm(range(options.seed, options.seed + options.games), unit=" games"))
    return None


def _mine(family: str, seeds: Iterable[int]) -> None:
    """Ctrl-C ends the search, and what was found is still written."""
    path, found = STATIC / syllabus_of(family).puzzles, list(all_puzzles(family))
    with suppress(KeyboardInterrupt):
        found.extend(discoveries(Engine(), family, found.copy(), seeds))
    path.write_text("".join(f"{p.to_line()}\n" for p in ranked(Engine(), found)), "ascii")
    print(f"{path.name} has {len(found)} puzzles")


def _first_fault(family: str) -> str | None:
    engine = Engine()
    for puzzle in tqdm(all_puzzles(family), unit=" puzzles"):
        if fault := fault_of(engine, puzzle):
            return f"{puzzle.id}: {fault}"
    print(f"{len(all_puzzles(family))} puzzles hold")
    return None
