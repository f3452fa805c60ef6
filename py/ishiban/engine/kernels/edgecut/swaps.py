"""What a swap does to the stones around it: which swaps it locks, and which it unlocks."""

from __future__ import annotations

import cython

if not cython.compiled:
    from ishiban.engine.kernels.edgecut.board import Board
    from ishiban.engine.kernels.edgecut.circuit import Circuit
    from ishiban.engine.kernels.edgecut.layer import Layer
else:
    from cython.cimports.ishiban.engine.kernels.edgecut.board import Board
    from cython.cimports.ishiban.engine.kernels.edgecut.circuit import Circuit
    from cython.cimports.ishiban.engine.kernels.edgecut.layer import Layer

SHAPES = [(76, 64, False), (64, 64, True)]


class Swaps:
    """A swap is seen as the mover's stone sees it: going ahead, with its crosscut aside.

    All that is said of it follows from the 6×5 stones around it, so a hash table remembers it.
    """

    def __init__(self, circuit: Circuit, layers: list[Layer]) -> None:
        self._circuit, self._board = circuit, circuit.board
        self._first, self._last = layers
        self._side = self._move = self._row = self._column = self._ahead = self._aside = 0
        if not cython.compiled:
            self.spots = [0] * 12
            """The mover's stone and the other, then five spots around each of them."""
            self.features = [0.0] * 76
            self.readings, self._keys = [0.0] * 262144, [0] * 4096

    @cython.exceptval(check=False)
    def face(self, side: cython.int, move: cython.int) -> cython.void:
        """Turn to a swap of a wired circuit. Rows and columns are of the view where it is level."""
        end: cython.int
        circuit: Circuit = self._circuit
        row: cython.int = self._board.row_of[move >> 1]
        column: cython.int = self._board.column_of[move >> 1]
        ahead: cython.int = 1
        aside: cython.int = 36
        if move & 1:
            row, column, ahead, aside = column, row, aside, ahead
        own: cython.int = circuit.spots[move >> 1]
        back: cython.int = circuit.owners[own] != side
        own += back * ahead
        self._side, self._move, self._row, self._column = side, move, row, column + back
        self._ahead = 1 - 2 * back
        ahead *= self._ahead
        inward: cython.int = 1 if 2 * row < self._board.size else -1
        beside: cython.int = own + inward * aside
        crosscut: cython.int = (circuit.owners[beside] != side) & (
            circuit.owners[beside + ahead] == side
        )
        self._aside = inward * (2 * crosscut - 1)
        aside *= self._aside
        for end in range(2):
            centre: cython.int = own + end * ahead
            beyond: cython.int = centre + (2 * end - 1) * ahead
            self.spots[end] = centre
            self.spots[2 + 5 * end], self.spots[3 + 5 * end] = centre + aside, centre - aside
            self.spots[4 + 5 * end] = beyond
            self.spots[5 + 5 * end], self.spots[6 + 5 * end] = beyond + aside, beyond - aside

    @cython.exceptval(check=False)
    def reading(self) -> cython.int:
        """Return where the network's 64 numbers for the swap start in `readings`."""
        index: cython.int
        key: cython.ulonglong = 2 * self._move + self._side + 1
        mixer: cython.ulonglong = 0x9E3779B97F4A7C15
        full: cython.ulonglong = 0xFFFFFFFFFFFFFFFF
        at: cython.int = self._board.view(self._move & 1) + self._row
        left: cython.int = self._column - (self._ahead < 0)
        for index in range(at - 2, at + 3):
            key = key << 6 | self._board.rows[index] << 2 >> left & 63
        slot: cython.int = (key * mixer & full) >> 52
        if self._keys[slot] != key:
            self._keys[slot] = key
            self.describe()
            self._first.run(self.features)
            self._last.run(self._first.results)
            for index in range(64):
                self.readings[64 * slot + index] = self._last.results[index]
        return 64 * slot

    @cython.exceptval(check=False)
    def describe(self) -> cython.void:
        """Set `features`: stones that differ from a checkerboard, locks and keys, and the place."""
        ahead: cython.int
        aside: cython.int
        index: cython.int
        board: Board = self._board
        size: cython.int = board.size
        view: cython.int = self._move & 1
        half: cython.float = 0.5
        for aside in range(-2, 3):
            row: cython.int = self._row + aside * self._aside
            stones: cython.ulonglong = board.rows[board.view(view) + row] << 3
            for ahead in range(-2, 4):
                column: cython.int = self._column + ahead * self._ahead
                odd: cython.int = stones >> (column + 3) & 1
                odd = (odd ^ view ^ self._side ^ (ahead + aside + 5)) & 1
                inside: cython.bint = 0 <= row < size and 0 <= column < size
                self.features[6 * aside + ahead + 14] = odd if inside else half
        before: cython.int = self._legal_around()
        board.swap(self._move)
        after: cython.int = self._legal_around()
        board.swap(self._move)
        for index in range(17):
            self.features[30 + index] = 1 - (before >> index & 1)
            self.features[47 + index] = after >> index & 1
        x: cython.int = (2 * self._column + self._ahead + 1 - size) * self._ahead
        y: cython.int = (2 * self._row + 1 - size) * self._aside
        self.features[64], self.features[65] = view != self._side, board.rings
        self.features[66], self.features[67] = x / (1.0 * size), y / (1.0 * size)
        self.features[68], self.features[69] = (x > 0) - (x < 0), y > 0
        self.features[70], self.features[71] = abs(x) > abs(y), abs(abs(x) - abs(y)) <= 2
        self.features[72], self.features[73] = 2.0 / (size - x), 2.0 / (size + x)
        self.features[74], self.features[75] = 2.0 / (size + 1 - y), 2.0 / (size + 1 + y)

    @cython.exceptval(check=False)
    def _legal_around(self) -> cython.int:
        """Return a bit for each of the 17 pairs among the 4×3 stones: may it be swapped?"""
        ahead: cython.int
        aside: cython.int
        board: Board = self._board
        legal: cython.int = 0
        board.find_swaps_near(self._move & 1, self._row)
        for aside in range(-1, 2):
            at: cython.int = board.view(self._move & 1) + self._row + aside * self._aside
            across: cython.ulonglong = board.across[at] << 2
            upward: cython.ulonglong = board.upward[at - (self._aside < 0)] << 2
            for ahead in range(-1, 3):
                column: cython.int = self._column + ahead * self._ahead + 2
                if ahead < 2:
                    legal = legal << 1 | across >> (column - (self._ahead < 0)) & 1
                if aside < 1:
                    legal = legal << 1 | upward >> column & 1
        return legal
