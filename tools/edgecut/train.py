"""The training loop's other steps alone: fit Edgecut's weights to games, and hold the gate."""

import argparse
from dataclasses import replace
from pathlib import Path

from tools.edgecut.subject import SUBJECT
from tools.training import need_torch
from tools.training.gate import is_won
from tools.training.loop import learn, ship_if_better
from tools.training.store import read_lines


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.edgecut.train", description=__doc__)
    parser.add_argument("games", type=Path, nargs="+", help="files from tools.edgecut.selfplay")
    parser.add_argument("--steps", type=int, default=1000, help="batches of 256 positions")
    parser.add_argument("--rate", type=float, default=SUBJECT.plan.rate)
    parser.add_argument("--fresh", action="store_true", help="do not start from today's weights")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="write the weights here, with no gate")
    args = parser.parse_args()
    need_torch(parser)
    plan = replace(SUBJECT.plan, rate=args.rate, batch=256)
    try:
        start = None if args.fresh else SUBJECT.shipped.read_bytes()
        records = [record for path in args.games for record in read_lines(path.resolve(True))]
        weights, losses = learn(SUBJECT, start, records, args.steps, plan, args.seed)
        print(f"{len(records)} games. Losses on those held out: {losses}")
        if args.out and args.out.resolve() != SUBJECT.shipped.resolve():
            args.out.write_bytes(weights)
        else:
            tally = ship_if_better(SUBJECT, weights, plan, args.seed)
            print(f"{tally}: {'shipped' if is_won(tally) else 'not shipped'}")
    except (OSError, ValueError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
