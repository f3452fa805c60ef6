"""Train the estimator on the proof sizes that searches have found or come to expect."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ishiban.games.hexagon import hexagon
from tools.solve.estimate import LAYERS
from tools.solve.search import Search

Weights = list[NDArray[np.float32]]

LESSON = np.dtype([("planes", "u8", 8), ("attacking", "u1"), ("log_size", "f4")])
_HOPELESS = 17.0
"""The logarithm of the size that stands for no proof at all."""
_BATCH = 512


def load_weights(path: Path) -> Weights:
    """Return the saved network, or an untrained one that finds all positions much alike."""
    if path.exists():
        with np.load(path) as saved:
            return list(saved.values())
    chance = np.random.default_rng(0)
    weights = [chance.normal(0, 0.07, (2, *shape)).astype(np.float32) for shape in LAYERS]
    weights[-1][:, -1] = 3
    return weights


def lessons(search: Search, count: int, chance: np.random.Generator) -> NDArray[Any]:
    """Sample a search's nodes, favouring those whose size rests on more work."""
    nodes = search.graph.table()[1:]
    odds = np.minimum(nodes["work"], 400) ** 0.6
    nodes = nodes[chance.choice(len(nodes), count, p=odds / odds.sum())]
    sample = np.zeros(count, LESSON)
    positions = nodes[["mover", "other"]].tolist()
    sample["planes"] = np.array([search.estimator.planes(*pair) for pair in positions], np.uint64)
    sample["attacking"] = nodes["attacking"]
    sample["log_size"] = np.minimum(np.log(np.maximum(nodes["size"], 1)), _HOPELESS)
    return sample


def fit(
    weights: Weights, side: int, sample: NDArray[Any], steps: int, chance: np.random.Generator
) -> float:
    """Improve both networks in place by Adam, and return the last mean absolute error."""
    turns = [
        np.array([64 * plane + cell for plane in range(8) for cell in (*images, *spare)])
        for images in hexagon(side).symmetries()
        for spare in [range(len(images), 64)]
    ]
    errors = []
    for attacking in range(2):
        own = sample[sample["attacking"] == attacking]
        planes, targets = own["planes"].copy().view(np.uint8), own["log_size"].copy()
        layers = [layer[attacking] for layer in weights]
        means = [np.zeros_like(layer) for layer in layers]
        squares = [np.zeros_like(layer) for layer in layers]
        for step in range(steps):
            batch = chance.integers(len(own), size=_BATCH)
            bits = np.unpackbits(planes[batch], axis=1, bitorder="little")
            inputs = bits.take(turns[step % 12], axis=1).astype(np.float32)
            gradients, error = _gradients(layers, inputs, targets[batch])
            rate = 2e-3 * min(step / 100, 1.02 - step / steps)
            for layer, mean, square, gradient in zip(
                layers, means, squares, gradients, strict=True
            ):
                # The small constants keep idle weights' moments out of the slow subnormal range.
                mean += 0.1 * (gradient + 1e-12 - mean)
                square += 0.01 * (gradient * gradient + 1e-12 - square)
                layer -= rate * mean / np.sqrt(square)
            if step >= steps - 50:
                errors.append(error)
    return float(np.mean(errors))


def _gradients(
    layers: Weights, inputs: NDArray[np.float32], targets: NDArray[np.float32]
) -> tuple[Weights, float]:
    """Back-propagate the Huber loss."""
    values = [inputs]
    for layer in layers[:-1]:
        values.append(np.maximum(values[-1] @ layer[:-1] + layer[-1], 0))
    error = values[-1] @ layers[-1][:-1] + layers[-1][-1] - targets[:, None]
    slope = np.clip(error, -2, 2) / len(inputs)
    gradients = []
    for layer, value in zip(layers[::-1], values[::-1], strict=True):
        gradients.append(np.vstack([value.T @ slope, slope.sum(axis=0)]))
        if value is not inputs:
            slope = slope @ layer[:-1].T * (value > 0)
    return gradients[::-1], float(np.abs(error).mean())
