"""Write the opening guide's data into static/openings/."""

import argparse
from pathlib import Path

from ishiban.assets import STATIC
from ishiban.games.catalogue import FORMS, game_named
from ishiban.study.openings.repertoire import repertoire_of
from tools.openings.compose import compose
from tools.openings.trial import trials
from tools.solve.checker import BadProofError
from tools.toolchain import ROOT

GUIDED = [name for family in FORMS for name in repertoire_of(family).guided]
PROVEN = [name for family in FORMS for name in repertoire_of(family).proven]


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", help=f"default: all of {', '.join(GUIDED)}")
    parser.add_argument(
        "--work", type=Path, default=ROOT / "build/openings", help="keeps searches for the next run"
    )
    parser.add_argument(
        "--trial", type=int, metavar="N", help="write nothing, but play N lines of each proof"
    )
    options = parser.parse_args()
    if unknown := [name for name in options.rules if name not in GUIDED]:
        parser.error(f"{unknown[0]} is not one of {', '.join(GUIDED)}")
    if options.trial is not None:
        for name in options.rules or PROVEN:
            print(*trials(game_named(name), options.trial), sep="\n", flush=True)
        return None
    options.work.mkdir(parents=True, exist_ok=True)
    for name in options.rules or GUIDED:
        try:
            files = compose(name, options.work)
        except (BadProofError, ValueError) as error:
            return f"{name}: {error}"
        for file, content in files.items():
            (STATIC / "openings" / file).write_bytes(content)
            print(f"{file}: {len(content):,} bytes", flush=True)
    return None
