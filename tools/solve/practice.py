"""Teach the estimator by turns of searching random openings and fitting to what was found."""

from collections import deque
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from ishiban.games.hexagon import hexagon
from tools.solve.network import fit, lessons, load_weights
from tools.solve.search import Search

_NODES_A_ROUND = 240_000
_NODES_AN_OPENING = 4000


def practise(side: int, path: Path, rounds: int, calm: int) -> None:
    """Improve the network in a file, which is saved after every round."""
    weights = load_weights(path)
    chance = np.random.default_rng()
    recent: deque[NDArray[Any]] = deque(maxlen=5)
    for _ in (progress := trange(rounds, unit="round")):
        search = Search(side, weights, capacity_bits=20, calm=calm)
        while search.graph.node_count < _NODES_A_ROUND:
            search.run(*_opening(side, chance), attacking=True, expansions=_NODES_AN_OPENING)
        recent.append(lessons(search, _NODES_A_ROUND // 2, chance))
        progress.set_postfix(error=fit(weights, side, np.concatenate(recent), 1000, chance))
        np.savez(path, *weights)


def _opening(side: int, chance: np.random.Generator) -> tuple[int, int]:
    """Return one or two stones for the attacker, and as many or one more against them."""
    rings = np.array([max(abs(q), abs(r), abs(q + r)) for q, r in hexagon(side).axial])
    free = np.ones(len(rings))
    stones = []
    counts = [(1, 1), (1, 2), (1, 2), (2, 2), (2, 2)][chance.integers(5)]
    for count in counts:
        odds = free * 0.55**rings
        cells = chance.choice(len(rings), count, replace=False, p=odds / odds.sum())
        free[cells] = 0
        stones.append(sum(1 << cell for cell in cells.tolist()))
    return stones[0], stones[1]
