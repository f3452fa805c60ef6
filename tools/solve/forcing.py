"""Wins by threats alone, in which the loser only ever blocks."""

from __future__ import annotations

import cython

if not cython.compiled:
    from tools.solve.board import Board, lowest


@cython.final
@cython.cclass
class Forcing:
    """Most defences miss the point, so the last few winning lines are replayed before a search."""

    if not cython.compiled:
        _line: list[int]
        _killers: list[list[int]]
        _failed: list[int]
        _failed_depth: list[int]

    def __init__(self, board: Board) -> None:
        self._board = board
        self._newest = 0
        for killer in range(4):
            self._killers[killer][0] = -1

    def wins(self, ply: cython.int, budget: cython.longlong) -> cython.bint:
        """Look through `budget` positions for a win of the player on turn. It starts at `first`."""
        age: cython.int
        for age in range(4):
            if self._replay(ply, (self._newest - age) & 3):
                return True
        self._budget = budget
        self._cut = True
        depth: cython.int = 2
        while self._cut and self._budget > 0:
            self._cut = False
            if self._search(ply, 0, depth):
                self._newest = (self._newest + 1) & 3
                step: cython.int
                for step in range(32):
                    self._killers[self._newest][step] = self._line[step]
                self.first = self._line[0]
                return True
            depth += 2
        return False

    def _replay(self, ply: cython.int, killer: cython.int) -> cython.bint:
        board: Board = self._board
        step: cython.int = 0
        self.first = -1
        while self._killers[killer][step] >= 0:
            cell: cython.int = self._killers[killer][step]
            step += 1
            if not (board.empty(ply) & ~board.mines[ply - 2]) >> cell & 1:
                continue
            if self.first < 0:
                self.first = cell
            reached: cython.int = board.play(ply, cell)
            if board.lost or (reached - ply) & 1:
                return board.lost and (reached - ply) & 1 == 1
            ply = reached
        return False

    def _search(self, ply: cython.int, step: cython.int, depth: cython.int) -> cython.bint:
        board: Board = self._board
        moves: cython.ulonglong = board.pairs[ply - 2] & board.empty(ply) & ~board.mines[ply - 2]
        odd: cython.ulonglong = 0x9E3779B97F4A7C15
        key: cython.ulonglong = board.stones[ply - 2] * odd
        key = ((key ^ key >> 29) + board.stones[ply - 1]) * odd
        slot: cython.int = key >> 49
        if self._failed[slot] == key and self._failed_depth[slot] >= depth:
            self._cut |= self._failed_depth[slot] < 255
            return False
        self._budget -= 1
        cut_before: cython.bint = self._cut
        self._cut = False
        while moves:
            cell: cython.int = lowest(moves)
            moves &= moves - 1
            reached: cython.int = board.play(ply, cell)
            self._line[step] = cell
            if (reached - ply) & 1:
                if board.lost:
                    self._line[step + 1] = -1
                    return True
            elif not board.lost:
                if depth == 1:
                    self._cut = True
                elif self._search(reached, step + 1, depth - 1):
                    return True
                elif self._budget <= 0:
                    return False
        self._failed[slot] = key
        self._failed_depth[slot] = depth if self._cut else 255
        self._cut |= cut_before
        return False
