"""Where a side's path has gaps, and so which swaps may bring a win nearer."""

from __future__ import annotations

import cython

if not cython.compiled:
    from ishiban.engine.kernels.edgecut.board import Board, lowest_bit
    from ishiban.engine.kernels.edgecut.tactics import Tactics
else:
    from cython.cimports.ishiban.engine.kernels.edgecut.board import Board, lowest_bit
    from cython.cimports.ishiban.engine.kernels.edgecut.tactics import Tactics

# Where sets of cells start in the tactics' `reached`: six from each edge, 40 words apart.
_BOTTOM = cython.declare(cython.int, 161)
_TOP = cython.declare(cython.int, 401)
# And in `_zones`.
_FILLING = cython.declare(cython.int, 1)
_UNLOCKING = cython.declare(cython.int, 41)
_ANYWHERE = cython.declare(cython.int, 81)


class Gaps:
    def __init__(self, tactics: Tactics) -> None:
        row: cython.int
        self._tactics, self._board = tactics, tactics.board
        if not cython.compiled:
            self._zones = [0] * 120
        for row in range(tactics.board.size):
            self._zones[_ANYWHERE + row] = tactics.board.full

    @cython.exceptval(check=False)
    def list_tries(
        self, side: cython.int, swaps: cython.int, broad: cython.bint, moves: cython.p_int
    ) -> cython.int:
        """List the first moves of a path made in at most five `swaps`, likeliest first.

        A swap fills a gap. Where the side has one to spare, it may unlock a gap, or lay a way round
        a stone that a later swap takes from the path, or, if `broad`, do anything.
        """
        index: cython.int
        needed: cython.int = self._tactics.stones_needed(side, swaps)
        if needed > swaps:
            return 0
        for index in range(80):
            self._zones[index] = 0
        self._reach(side, swaps)
        self._mark(side, swaps, _FILLING)
        if needed < swaps:
            self._mark(side, swaps - 1, _UNLOCKING)
        if needed == 1 and swaps == 2:
            self._board.find_swaps(side)
            for index in range(self._list(side, _UNLOCKING, moves, 0)):
                self._board.swap(moves[index])
                self._reach(side, 1)
                self._mark(side, 1, _FILLING)
                self._board.swap(moves[index])
        self._board.find_swaps(side)
        count: cython.int = self._list(side, _FILLING, moves, 0)
        if needed == swaps:
            return count
        self._widen(_UNLOCKING)
        self._widen(_UNLOCKING)
        count = self._list(side, _UNLOCKING, moves, count)
        return self._list(side, _ANYWHERE, moves, count) if broad and swaps > 2 else count

    @cython.exceptval(check=False)
    def _reach(self, side: cython.int, swaps: cython.int) -> cython.void:
        """Find the cells within 0 to `swaps` gaps of each edge.

        The way from one edge stops at the stones of the other, or all beside them would be gaps.
        """
        step: cython.int
        top: cython.int
        tactics: Tactics = self._tactics
        size: cython.int = self._board.size
        tactics.flood(side, _BOTTOM, -1)
        tactics.flood(side, _TOP, size)
        for top in range(2):
            for step in range(swaps):
                area: cython.int = (_TOP if top else _BOTTOM) + 40 * step
                tactics.step_out(area, area + 40)
                if step < swaps - 1:
                    tactics.spread(side, area + 40, size if top else -1, _BOTTOM if top else _TOP)

    @cython.exceptval(check=False)
    def _mark(self, side: cython.int, gaps: cython.int, zone: cython.int) -> cython.void:
        """Add the gaps of every path that has no more than so many to a zone."""
        below: cython.int
        row: cython.int
        tactics: Tactics = self._tactics
        view: cython.int = self._board.view(side)
        for below in range(1, gaps + 1):
            for row in range(self._board.size):
                cells: cython.ulonglong = tactics.reached[_BOTTOM + 40 * below + row]
                cells &= tactics.reached[_TOP + 40 * (gaps + 1 - below) + row]
                self._zones[zone + row] |= cells & ~self._board.rows[view + row]

    @cython.exceptval(check=False)
    def _widen(self, zone: cython.int) -> cython.void:
        row: cython.int
        below: cython.ulonglong = 0
        for row in range(zone, zone + self._board.size):
            cells: cython.ulonglong = below | self._zones[row] | self._zones[row + 1]
            below = self._zones[row]
            self._zones[row] = (cells | cells << 1 | cells >> 1) & self._board.full

    @cython.exceptval(check=False)
    def _list(
        self, side: cython.int, zone: cython.int, moves: cython.p_int, count: cython.int
    ) -> cython.int:
        """Move the found swaps that touch a zone to the end of a list."""
        row: cython.int
        up: cython.int
        board: Board = self._board
        for row in range(board.size):
            at: cython.int = board.view(side) + row
            cells: cython.ulonglong = self._zones[zone + row]
            across: cython.ulonglong = board.across[at] & (cells | cells >> 1)
            upward: cython.ulonglong = board.upward[at] & (cells | self._zones[zone + row + 1])
            board.across[at] ^= across
            board.upward[at] ^= upward
            for up in range(2):
                cells = upward if up else across
                while cells:
                    moves[count] = board.move_at(side, row, lowest_bit(cells), up)
                    count += 1
                    cells &= cells - 1
        return count
