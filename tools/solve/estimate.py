"""A small network that guesses how large a position's proof will be. It only steers the search."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from tools.solve.board import Board, lowest

    Wide = list[float]
    Narrow = list[float]
    Units = list[int]
else:
    Wide = cython.typedef(cython.float[128])
    Narrow = cython.typedef(cython.float[32])
    Units = cython.typedef(cython.int[128])

LAYERS = ((513, 128), (129, 32), (33, 1))
"""Each layer's inputs, the last of them its bias, and its outputs."""


@cython.final
@cython.cclass
class Estimator:
    """The input is eight sets of cells: each player's stones, mines, threats and their blocks."""

    if not cython.compiled:
        _planes: list[int]
        _first: list[list[list[float]]]
        _second: list[list[list[float]]]
        _third: list[list[list[float]]]

    def __init__(self, board: Board, weights: list[Any]) -> None:
        """Each layer's array holds two networks: with the defender on turn, and the attacker."""
        self._board = board
        for (net, source, target), weight in np.ndenumerate(weights[0]):
            self._first[net][source][target] = weight
        for (net, source, target), weight in np.ndenumerate(weights[1]):
            self._second[net][source][target] = weight
        for (net, source, target), weight in np.ndenumerate(weights[2]):
            self._third[net][source][target] = weight

    def planes(self, mover: int, other: int) -> list[int]:
        self._board.load(mover, other)
        self._describe(2)
        return self._planes

    def _describe(self, ply: cython.int) -> cython.void:
        board: Board = self._board
        empty: cython.ulonglong = board.empty(ply)
        side: cython.int
        for side in range(2):
            own: cython.int = ply - 2 + side
            threats: cython.ulonglong = 0
            blocks: cython.ulonglong = 0
            moves: cython.ulonglong = board.pairs[own] & empty & ~board.mines[own]
            while moves:
                board.place(own + 2, lowest(moves))
                if board.wins[own + 2] & empty:
                    threats |= moves & ~(moves - 1)
                    blocks |= board.wins[own + 2] & empty
                moves &= moves - 1
            self._planes[4 * side] = board.stones[own]
            self._planes[4 * side + 1] = board.mines[own] & empty
            self._planes[4 * side + 2] = threats
            self._planes[4 * side + 3] = blocks

    def log_size(self, ply: cython.int, attacking: cython.bint) -> cython.float:
        wide: Wide = cython.declare(Wide)
        narrow: Narrow = cython.declare(Narrow)
        active: Units = cython.declare(Units)
        net: cython.int = attacking
        i: cython.int
        j: cython.int
        self._describe(ply)
        for j in range(128):
            wide[j] = self._first[net][512][j]
        for i in range(8):
            cells: cython.ulonglong = self._planes[i]
            while cells:
                feature: cython.int = 64 * i + lowest(cells)
                cells &= cells - 1
                for j in range(128):
                    wide[j] += self._first[net][feature][j]
        for j in range(32):
            narrow[j] = self._second[net][128][j]
        # Listing the active units first avoids a branch that cannot be predicted.
        count: cython.int = 0
        for i in range(128):
            active[count] = i
            count += wide[i] > 0
        for i in range(count):
            unit: cython.int = active[i]
            for j in range(32):
                narrow[j] += wide[unit] * self._second[net][unit][j]
        total: cython.float = self._third[net][32][0]
        for j in range(32):
            total += max(narrow[j], 0) * self._third[net][j][0]
        return total
