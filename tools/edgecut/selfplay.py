"""The training loop's first step alone: add games of Edgecut self-play to a file."""

import argparse
import random
import time
from itertools import takewhile
from pathlib import Path

from ishiban.engine.edgecut import WEIGHTS_FILE
from tools.edgecut.samples import calibration
from tools.edgecut.subject import self_play
from tools.training.store import add_lines, read_lines


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.edgecut.selfplay", description=__doc__)
    parser.add_argument("out", type=Path, help="the games are added to this file")
    parser.add_argument("--seconds", type=int, default=120, help="of CPU time (default 120)")
    parser.add_argument("--nodes", type=int, default=200, help="a move (default 200)")
    parser.add_argument("--baseline", action="store_true", help="play without learned weights")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    end = time.process_time() + args.seconds
    try:
        dice = random.Random(args.seed)
        games = self_play(WEIGHTS_FILE.read_bytes(), args.nodes, dice, args.baseline)
        add_lines(args.out, takewhile(lambda _: time.process_time() < end, games))
        print(calibration(read_lines(args.out)))
    except (OSError, ValueError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
