"""Edgecut's exact tactics: paths, wins in one and three plies, and every defence to a threat."""

from __future__ import annotations

import cython

if not cython.compiled:
    from ishiban.engine.kernels.edgecut.board import Board, lowest_bit
else:
    from cython.cimports.ishiban.engine.kernels.edgecut.board import Board, lowest_bit

# Where four sets of cells start in `reached`. Each has a spare row below and above it.
_FROM_BOTTOM = cython.declare(cython.int, 1)
_FROM_TOP = cython.declare(cython.int, 41)
_THREAT_CHAIN = cython.declare(cython.int, 81)
_NOTHING = cython.declare(cython.int, 121)


class Tactics:
    """Every method leaves the stones as it found them. A move of -1 is no move."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.work = 0
        """The floods made, which cost nearly all the time spent here."""
        if not cython.compiled:
            self.reached = [0] * 640
            self._tries = [0] * 2400
            self._replies = [0] * 2400

    @cython.exceptval(check=False)
    def connected(self, side: cython.int) -> cython.bint:
        self.flood(side, _FROM_BOTTOM, -1)
        top: cython.int = _FROM_BOTTOM + self.board.size - 1
        return self.reached[top] != 0

    @cython.exceptval(check=False)
    def stones_needed(self, side: cython.int, limit: cython.int) -> cython.int:
        """Count the cells that a side lacks for a path, stopping at `limit` + 1.

        A ply gives each side one new cell, so no win is quicker than this.
        """
        needed: cython.int = 0
        top: cython.int = _FROM_BOTTOM + self.board.size - 1
        self.flood(side, _FROM_BOTTOM, -1)
        while not self.reached[top]:
            needed += 1
            if needed > limit:
                break
            self.step_out(_FROM_BOTTOM, _FROM_BOTTOM)
            self.spread(side, _FROM_BOTTOM, -1, _NOTHING)
        return needed

    @cython.exceptval(check=False)
    def win_in_one(self, side: cython.int) -> cython.int:
        """Return a swap that completes a side's path. It must fill a gap between its two ends."""
        row: cython.int
        way: cython.int
        size: cython.int = self.board.size
        view: cython.int = self.board.view(side)
        self.flood(side, _FROM_TOP, size)
        self.flood(side, _FROM_BOTTOM, -1)
        for row in range(size):
            low: cython.int = _FROM_BOTTOM + row
            high: cython.int = _FROM_TOP + row
            gaps: cython.ulonglong = self.board.full & ~self.board.rows[view + row]
            cells: cython.ulonglong = self.reached[low]
            gaps &= self.reached[low - 1] | self.reached[low + 1] | cells << 1 | cells >> 1
            cells = self.reached[high]
            gaps &= self.reached[high - 1] | self.reached[high + 1] | cells << 1 | cells >> 1
            while gaps:
                column: cython.int = lowest_bit(gaps)
                gaps &= gaps - 1
                for way in range(4):
                    up: cython.int = way & 1
                    back: cython.int = way >> 1
                    if (row if up else column) < back:
                        continue
                    move: cython.int = self.board.move_at(
                        side, row - back * up, column - back * (1 - up), up
                    )
                    if self.board.is_legal(move):
                        if self._wins_by(side, move):
                            return move
                        self.flood(side, _FROM_BOTTOM, -1)
        return -1

    @cython.exceptval(check=False)
    def win_in_three(self, side: cython.int) -> cython.int:
        """Return a move that leaves no safe reply, for a side with no win in one."""
        index: cython.int
        refutation: cython.int = -1
        if self.stones_needed(side, 3) > 3:
            return -1
        for index in range(self.board.list_moves(self._tries)):
            move: cython.int = self._tries[index]
            self.board.swap(move)
            # The reply that held against the last try nearly always holds against this one.
            holds: cython.bint = (
                refutation >= 0
                and self.board.is_legal(refutation)
                and self.is_safe(1 - side, refutation)
            )
            holds = holds or self.connected(1 - side) or self.win_in_one(1 - side) >= 0
            if not holds and self.safe_moves(1 - side, self._replies, 1):
                holds, refutation = True, self._replies[0]
            self.board.swap(move)
            if not holds:
                return move
        return -1

    @cython.exceptval(check=False)
    def has_spare_moves(self, side: cython.int) -> cython.bint:
        """Say whether, whatever a side swaps, a reply is left that cannot complete its path.

        Such a reply is more than two gaps from its first edge, and a swap changes the legality of
        at most 31 others.
        """
        row: cython.int
        spare: cython.int = 0
        self.flood(side, _FROM_BOTTOM, -1)
        self.step_out(_FROM_BOTTOM, _FROM_BOTTOM)
        self.spread(side, _FROM_BOTTOM, -1, _NOTHING)
        self.step_out(_FROM_BOTTOM, _FROM_BOTTOM)
        self.board.find_swaps(side)
        for row in range(self.board.size):
            near: cython.ulonglong = self.reached[_FROM_BOTTOM + row]
            cells: cython.ulonglong = self.board.across[self.board.view(side) + row]
            cells &= ~(near | near >> 1)
            while cells:
                cells &= cells - 1
                spare += 1
        return spare > 31

    @cython.exceptval(check=False)
    def safe_moves(self, side: cython.int, moves: cython.p_int, wanted: cython.int) -> cython.int:
        """List up to `wanted` moves that neither complete the other path nor allow a win in one.

        The side itself must have no win in one.
        """
        index: cython.int
        count: cython.int = 0
        threat: cython.int = self.win_in_one(1 - side)
        if threat >= 0:
            self.board.swap(threat)
            self.flood(1 - side, _THREAT_CHAIN, -1)
            self.board.swap(threat)
        for index in range(self.board.list_moves(moves)):
            move: cython.int = moves[index]
            if (threat < 0 or self._may_stop(1 - side, threat, move)) and self.is_safe(side, move):
                moves[count] = move
                count += 1
                if count == wanted:
                    break
        return count

    @cython.exceptval(check=False)
    def is_safe(self, side: cython.int, move: cython.int) -> cython.bint:
        self.board.swap(move)
        safe: cython.bint = not self.connected(1 - side) and self.win_in_one(1 - side) < 0
        self.board.swap(move)
        return safe

    @cython.exceptval(check=False)
    def _wins_by(self, side: cython.int, move: cython.int) -> cython.bint:
        self.board.swap(move)
        wins: cython.bint = self.connected(side)
        self.board.swap(move)
        return wins

    @cython.exceptval(check=False)
    def _may_stop(self, attacker: cython.int, threat: cython.int, move: cython.int) -> cython.bint:
        """A defence changes a stone around the threat, or takes one that its path cannot spare."""
        row: cython.int = self.board.row_of[move >> 1]
        column: cython.int = self.board.column_of[move >> 1]
        up: cython.int = move & 1
        rise: cython.int = row - self.board.row_of[threat >> 1]
        run: cython.int = column - self.board.column_of[threat >> 1]
        if -1 - up <= rise <= 1 + (threat & 1) and up - 2 <= run <= 2 - (threat & 1):
            return True
        if attacker:
            row, column, up = column, row, 1 - up
        chain: cython.ulonglong = self.reached[_THREAT_CHAIN + row] >> column
        chain |= self.reached[_THREAT_CHAIN + row + up] >> (column + 1 - up)
        if not chain & 1:
            return False
        self.board.swap(move)
        cut: cython.bint = not self._wins_by(attacker, threat)
        self.board.swap(move)
        return cut

    @cython.exceptval(check=False)
    def flood(self, side: cython.int, area: cython.int, edge: cython.int) -> cython.void:
        """Find the stones that are joined to an edge: row -1 or row `size`."""
        row: cython.int
        for row in range(area - 1, area + 35):
            self.reached[row] = 0
        self.reached[area + edge] = self.board.full
        self.spread(side, area, edge, _NOTHING)

    @cython.exceptval(check=False)
    def step_out(self, area: cython.int, into: cython.int) -> cython.void:
        """Write an area, grown by the cells next to it, into another or into itself."""
        row: cython.int
        size: cython.int = self.board.size
        below: cython.ulonglong = self.reached[area - 1]
        self.reached[into - 1], self.reached[into + size] = below, self.reached[area + size]
        for row in range(size):
            cells: cython.ulonglong = self.reached[area + row]
            around: cython.ulonglong = (
                below | cells << 1 | cells >> 1 | self.reached[area + row + 1]
            )
            self.reached[into + row] = (cells | around) & self.board.full
            below = cells

    @cython.exceptval(check=False)
    def spread(
        self, side: cython.int, area: cython.int, edge: cython.int, barred: cython.int
    ) -> cython.void:
        """Grow an area from its edge through a side's stones, stepping back when a row grows."""
        size: cython.int = self.board.size
        view: cython.int = self.board.view(side)
        onward: cython.int = 1 if edge < 0 else -1
        row: cython.int = edge + onward
        self.work += 1
        while 0 <= row < size:
            cells: cython.ulonglong = self.reached[area + row]
            free: cython.ulonglong = self.board.rows[view + row] & ~cells
            free &= ~self.reached[barred + row]
            grown: cython.ulonglong = self.reached[area + row - 1] | self.reached[area + row + 1]
            grown = (grown | cells << 1 | cells >> 1) & free
            if not grown:
                if not cells:
                    break
                row += onward
                continue
            while grown:
                cells |= grown
                grown = (grown << 1 | grown >> 1) & free & ~cells
            self.reached[area + row] = cells
            row += onward if row == edge + onward else -onward
