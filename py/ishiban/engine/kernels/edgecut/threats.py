"""A proof search for wins by threats. It is choosy about attacks, and tries every defence.

So a win that it finds is certain, and it may miss one. An attack counts only if it would win were
the defender to pass. Where few swaps are left the duty to move can decide, so there all count.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from ishiban.engine.kernels.edgecut.gaps import Gaps
    from ishiban.engine.kernels.edgecut.tactics import Tactics
else:
    from cython.cimports.ishiban.engine.kernels.edgecut.gaps import Gaps
    from cython.cimports.ishiban.engine.kernels.edgecut.tactics import Tactics


_FEW = cython.declare(cython.int, 40)


class Threats:
    def __init__(self, tactics: Tactics) -> None:
        self.move = -1
        """The first move of the win last found."""
        self._tactics, self._board, self._gaps = tactics, tactics.board, Gaps(tactics)
        self._side = self._limit = self._era = 0
        self._stopped = self._thorough = False
        if not cython.compiled:
            self._listed, self._stack = [0] * 2400, [0] * 24000
            self._killers = [0] * 20
            """By plies left and attacker: the move that last succeeded."""
            self._checks, self._moves = [0] * 131072, [0] * 131072
            self._won_in, self._failed_at = [0] * 131072, [0] * 131072
        self.forget()

    def forget(self) -> None:
        """Make the next search independent of all before it."""
        index: cython.int
        self._era = (int(self._era) + 0x9E3779B97F4A7C15) % 2**64
        for index in range(20):
            self._killers[index] = 0

    @cython.exceptval(check=False)
    def win(
        self, side: cython.int, plies: cython.int, broad: cython.bint, floods: cython.int
    ) -> cython.int:
        """Return the length of a win for the side on turn, in an odd number of `plies` up to 9.

        0 says that none was found, and -1 that the `floods` ran out: ask again to go on. A `broad`
        search tries first moves anywhere, and a narrow one only near the gaps in the side's path.
        """
        self._side, self._stopped = side, False
        self._thorough = broad and self._board.list_moves(self._listed) <= _FEW
        self._limit = self._tactics.work + floods
        length: cython.int = self._attack(plies, broad)
        return length if length or not self._stopped else -1

    @cython.exceptval(check=False)
    def _attack(self, plies: cython.int, broad: cython.bint) -> cython.int:
        slot: cython.int = self._slot(0)
        if 0 < self._won_in[slot] <= plies:
            self.move = self._moves[slot]
            return self._won_in[slot]
        if self._failed_at[slot] >= 2 * plies + broad:
            return 0
        length: cython.int
        if plies == 1:
            self.move = self._tactics.win_in_one(self._side)
            return self.move >= 0
        length = self._attack(plies - 2, broad)
        if not length and not self._stopped:
            length = self._try_moves(plies, broad)
        self._note(0, length, 2 * plies + broad)
        return length

    @cython.exceptval(check=False)
    def _try_moves(self, plies: cython.int, broad: cython.bint) -> cython.int:
        index: cython.int
        killer: cython.int = self._killers[2 * plies + self._side]
        if killer and self._board.is_legal(killer - 1) and self._succeeds(killer - 1, plies):
            return plies
        count: cython.int = 0
        if not self._thorough:
            count = self._gaps.list_tries(self._side, plies // 2 + 1, broad, self._listed)
        elif self._tactics.stones_needed(self._side, plies) <= plies:
            count = self._board.list_moves(self._listed)
        for index in range(count):
            self._stack[2400 * plies + index] = self._listed[index]
        for index in range(count):
            move: cython.int = self._stack[2400 * plies + index]
            if self._stopped:
                break
            if move != killer - 1 and self._succeeds(move, plies):
                return plies
        return 0

    @cython.exceptval(check=False)
    def _succeeds(self, move: cython.int, plies: cython.int) -> cython.bint:
        self._board.swap(move)
        won: cython.bint
        if plies == 3:
            won = self._overcomes(2)
        else:
            slot: cython.int = self._slot(1)
            stage: cython.int = plies + self._thorough
            won = 0 < self._won_in[slot] < plies
            if not won and self._failed_at[slot] < stage:
                won = self._overcomes(plies - 1)
                self._note(1, won * (plies - 1), stage)
        self._board.swap(move)
        if won:
            self.move, self._killers[2 * plies + self._side] = move, move + 1
        return won

    @cython.exceptval(check=False)
    def _overcomes(self, plies: cython.int) -> cython.bint:
        """Say whether the defender, who is on turn, loses whatever it plays."""
        index: cython.int
        count: cython.int
        tactics: Tactics = self._tactics
        other: cython.int = 1 - self._side
        threat: cython.int = tactics.win_in_one(self._side)
        follow_up: cython.int = max(threat, 0)
        quiet: cython.bint = threat < 0 and not self._thorough
        if (quiet and plies == 2) or tactics.connected(other):
            return False
        if quiet:
            if not self._attack(plies - 1, False):
                return False
            follow_up = self.move
        if tactics.win_in_one(other) >= 0:
            return False
        killer: cython.int = self._killers[2 * plies + self._side]
        if killer and self._board.is_legal(killer - 1) and not self._beats(killer - 1, plies):
            return False
        if threat < 0:
            count = self._board.list_moves(self._listed)
        else:
            count = tactics.safe_moves(other, self._listed, 1 if plies == 2 else 2400)
        self._near_first(count, follow_up)
        for index in range(count):
            self._stack[2400 * plies + index] = self._listed[index]
        for index in range(count):  # noqa: SIM110 (a generator is not C)
            if not self._beats(self._stack[2400 * plies + index], plies):
                return False
        return True

    @cython.exceptval(check=False)
    def _beats(self, defence: cython.int, plies: cython.int) -> cython.bint:
        if self._stopped:
            return False
        self._board.swap(defence)
        slot: cython.int = self._slot(0)
        won: cython.bint = (
            0 < self._won_in[slot] < plies
            or self._tactics.connected(self._side)
            or self._attack(plies - 1, self._thorough) > 0
        )
        self._board.swap(defence)
        if not won and not self._stopped:
            self._killers[2 * plies + self._side] = defence + 1
        return won

    @cython.exceptval(check=False)
    def _near_first(self, count: cython.int, move: cython.int) -> cython.void:
        """Bring the listed moves that are close to one move to the front."""
        index: cython.int
        front: cython.int = 0
        for index in range(count):
            other: cython.int = self._listed[index]
            rise: cython.int = self._board.row_of[other >> 1] - self._board.row_of[move >> 1]
            run: cython.int = self._board.column_of[other >> 1] - self._board.column_of[move >> 1]
            if abs(rise) <= 2 and abs(run) <= 2:
                self._listed[index], self._listed[front] = self._listed[front], other
                front += 1

    @cython.exceptval(check=False)
    def _slot(self, defending: cython.int) -> cython.int:
        """Return the position's place in the table, or else the first, which is always empty."""
        check: cython.ulonglong = self._board.key ^ self._era ^ (2 * defending + self._side)
        slot: cython.int = (self._board.key ^ (2 * defending + self._side)) & 131071
        return slot if self._checks[slot] == check else 0

    @cython.exceptval(check=False)
    def _note(self, defending: cython.int, won_in: cython.int, stage: cython.int) -> cython.void:
        """Stop only here, once something is kept, so that a search in short spells gets on."""
        slot: cython.int = (self._board.key ^ (2 * defending + self._side)) & 131071
        if slot and (won_in or not self._stopped):
            if not self._slot(defending):
                self._checks[slot] = self._board.key ^ self._era ^ (2 * defending + self._side)
                self._won_in[slot] = self._failed_at[slot] = 0
            if won_in:
                self._won_in[slot], self._moves[slot] = won_in, self.move
            else:
                self._failed_at[slot] = stage
            self._stopped |= self._tactics.work > self._limit
