"""Mine puzzles into static/puzzles/, check them, or count patterns. See docs/dev/puzzles.md."""

import argparse
import sys
import time
from collections import Counter
from contextlib import suppress

from tqdm import tqdm

from tools.kernels import build_in_place

_GAMES = {"mine": 5000, "patterns": 300}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    parser.add_argument("command", choices=["mine", "check", "patterns"])
    parser.add_argument("family", choices=["yavalath", "edgecut"])
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    parser.add_argument("--games", type=int, help="the most games to play")
    options = parser.parse_args()
    build_in_place()
    if options.command == "check":
        _check(options.family)
        return
    games = _GAMES[options.command] if options.games is None else options.games
    run = _mine if options.command == "mine" else _patterns
    run(options.family, range(options.seed, options.seed + games))


def _mine(family: str, seeds: range) -> None:
    """Ctrl-C ends the search, and what was found is still written."""
    from ishiban.engine.service import Engine
    from ishiban.study.teaching.puzzles import PUZZLES, all_puzzles
    from tools.puzzles.mine import discoveries
    from tools.puzzles.ranking import ranked

    path, engine = PUZZLES / f"{family}.txt", Engine()
    found = list(all_puzzles(family)) if path.exists() else []
    with suppress(KeyboardInterrupt):
        found.extend(discoveries(engine, family, found.copy(), tqdm(seeds, unit=" games")))
    path.write_text("".join(f"{p.to_line()}\n" for p in ranked(Engine(), found)), "ascii")
    print(f"{path.name} has {len(found)} puzzles")


def _check(family: str) -> None:
    from ishiban.engine.service import Engine
    from ishiban.study.teaching.puzzles import all_puzzles
    from tools.puzzles.checking import fault_of

    engine, slowest = Engine(), 0.0
    for puzzle in tqdm(all_puzzles(family), unit=" puzzles"):
        began = time.process_time()
        if fault := fault_of(engine, puzzle):
            sys.exit(f"{puzzle.id}: {fault}")
        slowest = max(slowest, time.process_time() - began)
    print(f"{len(all_puzzles(family))} puzzles hold. The slowest took {slowest:.2f} s to check.")


def _patterns(family: str, seeds: range) -> None:
    from ishiban.engine.service import Engine
    from ishiban.study.teaching.puzzles import all_puzzles
    from tools.puzzles.patterns import RULES, census

    themes = Counter(theme for puzzle in all_puzzles(family) for theme in puzzle.themes)
    print("puzzles:", ", ".join(f"{theme} {count}" for theme, count in themes.most_common()))
    for rules in RULES[family]:
        counts = census(Engine(), rules, seeds)
        games = counts.pop("games", 0)
        shares = (f"{name} {count / games:.0%}" for name, count in counts.most_common())
        print(f"{rules}, {games} games:", ", ".join(shares), flush=True)


if __name__ == "__main__":
    main()
