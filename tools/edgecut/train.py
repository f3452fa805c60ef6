"""Fit Edgecut's weights to self-play games, and write them where the engine reads them."""

import argparse
from pathlib import Path

import numpy as np
from tqdm import trange

from ishiban.engine.edgecut import WEIGHTS_FILE, shipped_weights
from tools.edgecut.model import Model, fresh_weights
from tools.edgecut.samples import Sample, read_games

BATCH = 256
DECAY = 0.02
HELD_OUT = 25
"""One game in this many is kept from training, to measure the fit."""


def fit(
    model: Model, samples: list[Sample], steps: int, rate: float, chance: np.random.Generator
) -> None:
    """Run AdamW on mirrored samples, with a rate that warms up and then falls to zero."""
    mean, square = np.zeros_like(model.weights), np.zeros_like(model.weights)
    for step in trange(1, steps + 1, disable=None):
        picks = chance.integers((len(samples), 2, 2), size=(BATCH, 3)).tolist()
        batch = model.read([samples[index].mirrored(*flips) for index, *flips in picks])
        gradient = model.gradient(batch)[0]
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient * gradient - square)
        change = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
        model.weights -= rate * min(step / 20, 1 - step / steps) * (change + DECAY * model.weights)


def report(model: Model, samples: list[Sample]) -> str:
    batch = model.read(samples)
    _, value, policy = model.gradient(batch)
    listed = batch.policy.sum() / len(samples)
    return f"value loss {value:.4f}, policy loss {policy:.4f}, visits shortlisted {listed:.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.edgecut.train", description=__doc__)
    parser.add_argument("games", type=Path, nargs="+", help="files from tools.edgecut.selfplay")
    parser.add_argument("--steps", type=int, default=1000, help=f"batches of {BATCH} positions")
    parser.add_argument("--rate", type=float, default=0.01)
    parser.add_argument("--fresh", action="store_true", help="do not start from today's weights")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    args = parser.parse_args()
    chance = np.random.default_rng(args.seed)
    games = [game for path in args.games for game in read_games(path)]
    held = [sample for game in games[::HELD_OUT] for sample in game]
    samples = [sample for index, game in enumerate(games) if index % HELD_OUT for sample in game]
    if not held or not samples:
        parser.error("too few games to learn from")
    model = Model(fresh_weights(chance) if args.fresh else np.array(shipped_weights(), np.float32))
    print(f"{len(games)} games, {len(samples)} positions. Before: {report(model, held)}")
    fit(model, samples, args.steps, args.rate, chance)
    print(f"After: {report(model, held)}")
    args.out.write_bytes(model.weights.astype("<f2").tobytes())


if __name__ == "__main__":
    main()
