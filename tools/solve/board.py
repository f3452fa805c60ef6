"""Bitboards for two players and rows of four, on a hexagon of at most 61 cells."""

from __future__ import annotations

import cython

from ishiban.games.hexagon import hexagon

if not cython.compiled:
    popcount = int.bit_count

    def lowest(bits: int) -> int:
        return (bits & -bits).bit_length() - 1


def line_effects(line: list[int | None], pattern: int) -> tuple[int, int, int]:
    """Return the cells that make a four, a three and a threat, given own stones on a line."""
    wins = mines = pairs = 0
    for length in (3, 4):
        for start in range(len(line) - length + 1):
            cells = [cell for cell in line[start : start + length] if cell is not None]
            if len(cells) < length:
                continue
            gaps = [cell for i, cell in enumerate(cells) if not pattern >> (start + i) & 1]
            if len(gaps) == 1 and length == 3:
                mines |= 1 << gaps[0]
            elif len(gaps) == 1:
                wins |= 1 << gaps[0]
            elif len(gaps) == 2 and length == 4:
                for taken, left in (gaps, gaps[::-1]):
                    pairs |= (left in cells[1:3]) << taken
    return wins, mines, pairs


@cython.final
@cython.cclass
class Board:
    """A line of play. Entry `ply` of each array describes the player who made that ply.

    So the player on turn at `ply` is entry `ply - 2`, the opponent is `ply - 1`, and nothing is
    ever undone. `wins`, `mines` and `pairs` are the cells that would make a four, a three and a
    threat of four if the opponent had no stones.
    """

    if not cython.compiled:
        stones: list[int]
        wins: list[int]
        mines: list[int]
        pairs: list[int]
        _ordered: list[list[int]]
        _index: list[list[int]]
        _effects: list[list[list[list[int]]]]

    def __init__(self, side: int) -> None:
        board = hexagon(side)
        self.cells = sum(1 << cell for cell in range(len(board.names)))
        for axis in range(3):
            # Stones are also kept line by line along each axis, so one shift finds the neighbours.
            starts = [cell for cell, rays in enumerate(board.rays) if not rays[axis][0]]
            order = [cell for start in starts for cell in (start, *board.rays[start][axis][1])]
            for index, cell in enumerate(order):
                self._index[cell][axis] = index
                behind, ahead = ([*ray, None, None, None][:3] for ray in board.rays[cell][axis])
                for pattern in range(128):
                    effects = line_effects([*behind[::-1], cell, *ahead], pattern)
                    for kind in range(3):
                        self._effects[cell][axis][pattern][kind] = effects[kind]

    def load(self, mover: cython.ulonglong, other: cython.ulonglong) -> cython.void:
        """Start a line, with the mover on turn at ply 2."""
        ply: cython.int
        axis: cython.int
        for ply in range(2):
            self.stones[ply] = self.wins[ply] = self.mines[ply] = self.pairs[ply] = 0
            for axis in range(3):
                self._ordered[ply][axis] = 0
            stones: cython.ulonglong = other if ply else mover
            while stones:
                self._add(ply, ply, lowest(stones))
                stones &= stones - 1

    def place(self, ply: cython.int, cell: cython.int) -> cython.void:
        self._add(ply, ply - 2, cell)

    def _add(self, ply: cython.int, before: cython.int, cell: cython.int) -> cython.void:
        one: cython.ulonglong = 1
        wins: cython.ulonglong = self.wins[before]
        mines: cython.ulonglong = self.mines[before]
        pairs: cython.ulonglong = self.pairs[before]
        axis: cython.int
        for axis in range(3):
            index: cython.int = self._index[cell][axis]
            ordered: cython.ulonglong = self._ordered[before][axis] | one << (index + 3)
            self._ordered[ply][axis] = ordered
            pattern: cython.int = ordered >> index & 127
            wins |= self._effects[cell][axis][pattern][0]
            mines |= self._effects[cell][axis][pattern][1]
            pairs |= self._effects[cell][axis][pattern][2]
        self.stones[ply] = self.stones[before] | one << cell
        self.wins[ply] = wins
        self.mines[ply] = mines
        self.pairs[ply] = pairs

    def empty(self, ply: cython.int) -> cython.ulonglong:
        return self.cells & ~(self.stones[ply - 1] | self.stones[ply - 2])

    def play(self, ply: cython.int, cell: cython.int) -> cython.int:
        """From a position without threats, play a safe cell and every block that it forces.

        Return the ply then reached. `lost` says that its player cannot stop a four.
        """
        while True:
            self.place(ply, cell)
            ply += 1
            threats: cython.ulonglong = self.wins[ply - 1] & self.empty(ply)
            self.lost = threats & ((threats - 1) | self.mines[ply - 2]) != 0
            if self.lost or not threats:
                return ply
            cell = lowest(threats)
