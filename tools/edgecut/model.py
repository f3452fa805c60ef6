"""The learned evaluation's loss and its gradient.

The kernel runs the circuits. Their gradient needs no second solve: a link's share of the heat is
the derivative of the circuit's log conductance by the link's own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ishiban.engine.edgecut import new_board
from ishiban.engine.kernels.edgecut.board import Board
from ishiban.engine.kernels.edgecut.learned import SHAPES, SHORTLIST, Learned
from ishiban.engine.kernels.edgecut.network import UNITS
from ishiban.engine.kernels.edgecut.tactics import Tactics
from tools.edgecut.samples import Sample
from tools.toolchain.compiler import build_native

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]

VALUE_WEIGHT = 4.0
_MAX_LINKS = 5000


def layers(weights: Floats) -> list[tuple[Floats, Floats]]:
    """View a flat array as each network's input and output layer."""
    rows, start, found = weights.reshape(-1, UNITS), 0, []
    for inputs, outputs in SHAPES:
        middle = start + inputs
        found.append((rows[start:middle], rows[middle : middle + outputs]))
        start = middle + outputs
    return found


def fresh_weights(chance: np.random.Generator) -> Floats:
    """With every output at zero, the value is nearly the baseline's."""
    weights = np.zeros(UNITS * sum(map(sum, SHAPES)), np.float32)
    for first, _ in layers(weights):
        first[:] = chance.normal(0, len(first) ** -0.5, first.shape)
    return weights


@dataclass(slots=True)
class Batch:
    features: Floats
    present: NDArray[np.bool_]
    policy: Floats
    """The share of the search's visits that each candidate had."""
    chances: Floats
    balances: Floats
    link_counts: Ints
    patterns: Ints
    slopes: Floats


class Model:
    def __init__(self, weights: Floats) -> None:
        build_native(Path(__file__).with_name("probe.py"))
        self._probe = import_module("tools.edgecut.probe")
        self.weights = weights
        self._judges: dict[str, tuple[Board, Tactics, Learned]] = {}
        self._slots = np.zeros(1 << 23, np.int32)

    def read(self, samples: Sequence[Sample]) -> Batch:
        """Run the kernel, with the weights as they now stand, on each sample."""
        weights, size = self.weights.tolist(), len(samples)
        for name, game in {sample.game.name: sample.game for sample in samples}.items():
            if name not in self._judges:
                board = new_board(game)
                tactics = Tactics(board)
                self._judges[name] = board, tactics, Learned(tactics, weights)
            self._judges[name][2].adopt(weights)
        batch = Batch(
            features=np.zeros((size, SHORTLIST, SHAPES[-1][0]), np.float32),
            present=np.zeros((size, SHORTLIST), np.bool_),
            policy=np.zeros((size, SHORTLIST), np.float32),
            chances=np.array([sample.chance for sample in samples], np.float32),
            balances=np.zeros(size, np.float32),
            link_counts=np.zeros(size, np.int32),
            patterns=np.empty(size * _MAX_LINKS, np.int32),
            slopes=np.empty(size * _MAX_LINKS, np.float32),
        )
        candidates, links = np.zeros(SHORTLIST, np.int32), 0
        for index, sample in enumerate(samples):
            board, tactics, judge = self._judges[sample.game.name]
            board.load(sample.stones)
            count, batch.balances[index] = self._probe.read_moves(
                tactics, judge, sample.side, candidates, batch.features[index].ravel()
            )
            visits = dict(sample.visits)
            batch.present[index, :count] = True
            batch.policy[index, :count] = [visits.get(m, 0) for m in candidates[:count].tolist()]
            batch.policy[index] /= sum(visits.values())
            batch.link_counts[index] = found = self._probe.read_links(
                judge, sample.side, batch.patterns[links:], batch.slopes[links:]
            )
            links += found
        batch.patterns, batch.slopes = batch.patterns[:links], batch.slopes[:links]
        return batch

    def gradient(self, batch: Batch) -> tuple[Floats, float, float]:
        """Return the gradient of the whole loss, the value's log loss and the policy's."""
        gradient, size = np.zeros_like(self.weights), len(batch.chances)
        first, second = layers(self.weights)[-1]
        features = batch.features.reshape(size * SHORTLIST, -1)
        hidden = np.maximum(features @ first, 0)
        scores, offsets, gains = (second @ hidden.T).reshape(3, size, SHORTLIST)
        priors = np.exp(scores - scores.max(1, keepdims=True)) * batch.present
        priors /= priors.sum(1, keepdims=True)
        slope = (priors * (2 + gains)).sum(1)
        odds = (priors * offsets).sum(1) + slope * batch.balances
        error = VALUE_WEIGHT * (0.5 + np.tanh(odds / 2) / 2 - batch.chances) / size

        by_offset = error[:, None] * priors
        by_score = (priors * batch.policy.sum(1, keepdims=True) - batch.policy) / size
        by_output = np.stack([by_score, by_offset, by_offset * batch.balances[:, None]])
        _back(layers(gradient)[-1], second, features, hidden, by_output.reshape(3, -1))
        self._add_links(gradient, batch, error * slope)
        value_loss = np.mean(np.logaddexp(0, odds) - batch.chances * odds)
        policy_loss = -(batch.policy * np.log(priors + 1e-9)).sum() / batch.policy.sum()
        return gradient, float(value_loss), float(policy_loss)

    def _add_links(self, gradient: Floats, batch: Batch, by_balance: Floats) -> None:
        """Sum the gradient over the links of each pattern, and pass it back once a pattern."""
        places = np.arange(len(batch.patterns), dtype=np.int32)
        self._slots[batch.patterns] = places
        slots = self._slots[batch.patterns]
        sums = np.bincount(slots, batch.slopes * np.repeat(by_balance, batch.link_counts))
        distinct = np.flatnonzero(slots == places)
        patterns, sums = batch.patterns[distinct], sums[distinct]
        for kind, (first, second) in enumerate(layers(self.weights)[:-1]):
            chosen = patterns >> 20 & 3 == kind
            bits = patterns[chosen, None] >> np.arange(21, dtype=np.int32) & 1
            features = bits.astype(np.float32) - np.float32(0.5)
            features[:, 20] = 1
            hidden = np.maximum(features @ first, 0)
            by_output = sums[chosen] * (patterns[chosen] >> 22 == np.arange(2)[:, None])
            # The kernel clips at ±3, so nothing is gained by pushing further.
            changes = second @ hidden.T
            by_output[(abs(changes) > 3) & (changes * by_output < 0)] = 0
            _back(layers(gradient)[kind], second, features, hidden, by_output.astype(np.float32))


def _back(
    into: tuple[Floats, Floats], second: Floats, features: Floats, hidden: Floats, by_output: Floats
) -> None:
    into[0][:] = features.T @ ((by_output.T @ second) * (hidden > 0))
    into[1][:] = by_output @ hidden
