"""Check every move count of the vectors on the kernels, the deep ones included."""

import argparse
import json
import sys
from typing import Any

from tqdm import tqdm

from ishiban.engine.catalogue import FAMILIES
from ishiban.engine.perft import perft_parts
from ishiban.games.catalogue import game_named
from ishiban.games.game import play
from tools.toolchain import ROOT


def rules_of(case: dict[str, Any]) -> str:
    """Return the rules name of a case of the vectors."""
    if "size" in case:
        return f"edgecut-{case['size']}"
    board = "" if case["variant"] == "standard" else f"-{case['variant']}"
    mode = "-3p" if case["players"] == 3 else "-swap" if case["swap"] else ""
    return f"yavalath{board}{mode}"


def wrong_counts(largest: int) -> list[str]:
    """Describe each count up to a size that a kernel gets wrong."""
    faults = []
    files = (ROOT / f"tests/vectors/{name}.json" for name in ("yavalath", "edgecut"))
    cases = [case for file in files for case in json.loads(file.read_text())["perft"]]
    for case in tqdm(cases, unit="position", disable=None):
        game = game_named(rules_of(case))
        family = FAMILIES[game.family]
        kernel, position = family.kernel(game, family.options), game.start
        for text in case["moves"]:
            position = play(game, position, game.parse(text))
        for depth, count in enumerate(case["counts"], 1):
            if count > largest:
                break
            if (found := sum(perft_parts(kernel, game, position, depth))) != count:
                faults.append(f"{game.name} {case['moves']}, depth {depth}: {found}, not {count}")
    return faults


def main() -> None:
    argparse.ArgumentParser(prog="python -m tools.perft", description=__doc__).parse_args()
    if faults := wrong_counts(sys.maxsize):
        sys.exit("\n".join(faults))
    print("Every count is right")


if __name__ == "__main__":
    main()
