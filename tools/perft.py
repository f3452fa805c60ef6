"""Check every Yavalath move count of the vectors on the kernel, the deep ones included."""

import argparse
import json
import sys

from tqdm import tqdm

from ishiban.engine.perft import perft_parts
from ishiban.engine.yavalath import FAMILY
from ishiban.games.catalogue import game_named
from ishiban.games.game import play
from tools.toolchain import ROOT


def wrong_counts(largest: int) -> list[str]:
    """Describe each count up to a size that the kernel gets wrong."""
    faults = []
    cases = json.loads((ROOT / "tests/vectors/yavalath.json").read_text())["perft"]
    for case in tqdm(cases, unit="position", disable=None):
        board = "" if case["variant"] == "standard" else f"-{case['variant']}"
        mode = "-3p" if case["players"] == 3 else "-swap" if case["swap"] else ""
        game = game_named(f"yavalath{board}{mode}")
        kernel, position = FAMILY.kernel(game, FAMILY.options), game.start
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
