"""The rules of Yavalath on a board of rows: any size, the pie rule, and three seats."""

from __future__ import annotations

import cython

if not cython.compiled:  # compiled, these come from yavalath_rules.pxd
    from ishiban.engine.kernels.search.kernel import Kernel

    from .rows import NONE, Rows


class YavalathRules(Kernel):
    def __init__(self, rows: Rows, seats: int, pie: bool) -> None:
        if rows is None or (pie and seats != 2):
            raise ValueError("the rules need a board, and the pie rule needs two seats")
        super().__init__(seats, rows.cells + 1)
        if not cython.compiled:
            self.history = [0] * 96
        self.rows, self.pie = rows, pie
        self.swapped = self.played = 0

    def load(self, stones: bytes, seat: int, colours: tuple[int, ...], out: int) -> None:
        swapped = self.pie and colours == (2, 1)
        if not swapped and colours != (1, 2, 3)[: self.seats]:
            raise ValueError("the colours do not fit the rules")
        may_be_out = [0, 1, 2, 4] if self.seats == 3 else [0]
        if not 0 <= seat < self.seats or out not in may_be_out or out >> seat & 1:
            raise ValueError("no live seat is on turn")
        if 0 not in stones:
            raise ValueError("the board is full")
        self.rows.load(stones)
        self.seat, self.out, self.swapped, self.played = seat, out, swapped, 0
        self._rekey()

    @cython.exceptval(check=False)
    def play(self, move: cython.int) -> cython.void:
        seat: cython.int = self.seat
        colour: cython.int = self.colour_of(seat)
        self.history[self.played] = move | seat << 8 | self.out << 10
        self.played += 1
        self.seat = self.seat_after(seat)
        if move == self.rows.cells:
            self.swapped = 1
        else:
            if self.rows.row_at(colour, move):
                others: cython.int = (1 << self.seats) - 1 - (1 << seat)
                self.out = others if self.rows.wins_at(colour, move) else self.out | 1 << seat
                if self.seat_after(self.seat) == self.seat or self.out == others:
                    self.seat = -1
            self.rows.flip(colour, move)
            if not self.rows.empties:
                self.seat = -1
        self._rekey()

    @cython.exceptval(check=False)
    def undo(self) -> cython.void:
        self.played -= 1
        entry: cython.int = self.history[self.played]
        self.seat, self.out = entry >> 8 & 3, entry >> 10
        if entry & 255 == self.rows.cells:
            self.swapped = 0
        else:
            self.rows.flip(self.colour_of(self.seat), entry & 255)
        self._rekey()

    @cython.exceptval(check=False)
    def legal(self) -> cython.int:
        cell: cython.int
        rows: Rows = self.rows
        mover: cython.int = self.colour_of(self.seat)
        following: cython.int = self.colour_of(self.seat_after(self.seat))
        free: cython.bint = self.seats == 2 or rows.winning_cell(following) == NONE
        count: cython.int = 0
        for cell in range(rows.cells):
            if not rows.stones[cell]:
                self.moves[count] = cell
                count += free or rows.wins_at(following, cell) or rows.wins_at(mover, cell)
        self.moves[count] = rows.cells
        return count + self.can_swap()

    @cython.exceptval(check=False)
    def can_swap(self) -> cython.bint:
        rows: Rows = self.rows
        if not self.pie or self.swapped or self.seat != 1 or rows.empties != rows.cells - 1:
            return False
        cell: cython.int = 0
        while not rows.stones[cell]:
            cell += 1
        return rows.stones[cell] == 1

    @cython.exceptval(check=False)
    def colour_of(self, seat: cython.int) -> cython.int:
        return (seat ^ self.swapped) + 1

    @cython.exceptval(check=False)
    def seat_after(self, seat: cython.int) -> cython.int:
        while True:
            seat = seat + 1 if seat + 1 < self.seats else 0
            if not self.out >> seat & 1:
                return seat

    @cython.exceptval(check=False)
    def seat_before(self, seat: cython.int) -> cython.int:
        """Return the live seat that must answer this one's threats."""
        return (
            self.seat_after(self.seat_after(seat)) if self.three_live() else self.seat_after(seat)
        )

    @cython.exceptval(check=False)
    def three_live(self) -> cython.bint:
        return self.seats == 3 and not self.out

    @cython.exceptval(check=False)
    def _rekey(self) -> cython.void:
        state: cython.int = self.seat + 1 + 4 * self.out + 32 * self.swapped
        self.key = self.rows.key ^ self.rows.stone_keys[state]
