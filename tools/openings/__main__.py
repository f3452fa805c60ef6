"""Write the opening guide's data into static/openings/. See docs/dev/openings.md."""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ishiban.games.catalogue import game_named
from ishiban.study.openings.data import GUIDED, OPENINGS, PROVEN
from tools.kernels import build_in_place
from tools.solve.checker import BadProofError
from tools.toolchain import ROOT


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.openings", description=__doc__)
    parser.add_argument("rules", nargs="*", help=f"default: all of {', '.join(GUIDED)}")
    parser.add_argument(
        "--work",
        type=Path,
        default=ROOT / "build" / "openings",
        help="where searches are kept for the next run",
    )
    parser.add_argument(
        "--trial", type=int, metavar="N", help="write nothing, but play N lines of each proof"
    )
    options = parser.parse_args()
    if unknown := [name for name in options.rules if name not in GUIDED]:
        parser.error(f"{unknown[0]} is not one of {', '.join(GUIDED)}")
    build_in_place()
    if options.trial is None:
        _write(options.rules or GUIDED, options.work)
    else:
        _trial(options.rules or PROVEN, options.trial)


def _trial(names: Sequence[str], count: int) -> None:
    from ishiban.engine.service import Engine
    from tools.openings.trial import proven_lines, trial

    engine = Engine()
    for game in map(game_named, names):
        lines = proven_lines(game)
        for first in dict.fromkeys(line[0] for line in lines):
            drawn = random.Random(0).choices([x for x in lines if x[0] == first], k=count)
            counts = sum((trial(engine, game, x, n) for n, x in enumerate(drawn)), Counter[str]())
            told = ", ".join(
                f"{counts[n]} {n}" for n in ("finished", "stuck", "stored", "searched")
            )
            print(f"{game.name} {game.format(first)}: {told}", flush=True)


def _write(names: Sequence[str], work: Path) -> None:
    from tools.openings.compose import compose

    work.mkdir(parents=True, exist_ok=True)
    OPENINGS.mkdir(exist_ok=True)
    for name in names:
        try:
            files = compose(name, work)
        except (BadProofError, ValueError) as error:
            sys.exit(f"{name}: {error}")
        for file, content in files.items():
            (OPENINGS / file).write_bytes(content)
            print(f"{file}: {len(content):,} bytes", flush=True)


if __name__ == "__main__":
    main()
