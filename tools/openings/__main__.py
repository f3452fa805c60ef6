"""Write the opening guide's data into static/openings/. See docs/dev/openings.md."""

import argparse
import sys
from pathlib import Path

from ishiban.study._openings import GUIDED, OPENINGS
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
    options = parser.parse_args()
    if unknown := [name for name in options.rules if name not in GUIDED]:
        parser.error(f"{unknown[0]} is not one of {', '.join(GUIDED)}")
    build_in_place()
    from tools.openings.compose import compose

    options.work.mkdir(parents=True, exist_ok=True)
    OPENINGS.mkdir(exist_ok=True)
    for name in options.rules or GUIDED:
        try:
            files = compose(name, options.work)
        except (BadProofError, ValueError) as error:
            sys.exit(f"{name}: {error}")
        for file, content in files.items():
            (OPENINGS / file).write_bytes(content)
            print(f"{file}: {len(content):,} bytes", flush=True)


if __name__ == "__main__":
    main()
