"""Improve one board's network: play, learn from the latest games, save, and go round again."""

import argparse
import random
import time
from collections import deque
from itertools import islice
from pathlib import Path
from statistics import fmean

from tqdm import trange

from ishiban.engine.yavalath import FAMILY, make_kernel, weights_file
from ishiban.games.catalogue import game_named
from ishiban.games.yavalath import Yavalath
from tools.training.network import Network, Pass
from tools.training.selfplay import Sample, SelfPlay

_BATCH = 128
_EXPLORING = {**FAMILY.options, "Sharpness": 0.8, "Exploration": 1.0}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.training", description=__doc__)
    parser.add_argument("rules", choices=["yavalath", "yavalath-compact", "yavalath-five"])
    parser.add_argument("--start", type=Path, help="weights to start from (default: random ones)")
    parser.add_argument("--out", type=Path, help="where to write (default: the engine's own file)")
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--positions", type=int, default=4000, help="new positions a round")
    parser.add_argument("--nodes", type=int, default=300, help="search nodes a position")
    parser.add_argument("--window", type=int, default=10, help="rounds of positions remembered")
    parser.add_argument("--reuse", type=int, default=8, help="times that a position is learned")
    parser.add_argument("--rate", type=float, default=0.004, help="the first learning rate")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    game = game_named(given.rules)
    assert isinstance(game, Yavalath)
    dice = random.Random(given.seed)
    network = Network(given.start.read_bytes() if given.start else None, given.seed)
    window: deque[Sample] = deque(maxlen=given.window * given.positions)
    progress = trange(given.rounds, unit="round")
    for done in progress:
        kernel = make_kernel(game, _EXPLORING, network.stored())
        fresh = list(islice(SelfPlay(game, kernel, given.nodes, dice).samples(), given.positions))
        policy, value = Pass(network.layers, fresh).losses()
        window.extend(fresh)
        known = list(window)
        steps = given.reuse * given.positions // _BATCH
        rate = given.rate * (1 - 0.8 * done / given.rounds)
        for step in range(steps):
            network.learn(dice.choices(known, k=_BATCH), rate * (1 - 0.9 * step / steps))
        (given.out or weights_file(game.board.side)).write_bytes(network.stored())
        progress.write(
            f"{time.process_time():.0f} CPU s: on unseen positions, policy loss {policy:.3f},"
            f" value error {value:.4f}; {fmean(len(s.policy) for s in fresh):.0f} empty cells"
        )


if __name__ == "__main__":
    main()
