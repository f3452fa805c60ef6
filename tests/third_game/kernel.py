"""Compiled like any other kernel. It knows the rules, and the search does the rest."""

import cython
from cython.cimports.ishiban.engine.kernels.search.kernel import Kernel


@cython.cclass
class NoughtsKernel(Kernel):
    held: cython.int[2]
    played: cython.int[9]
    depth: cython.int

    def load(self, stones, seat, colours, out):
        for side in range(2):
            self.held[side] = sum(2**c for c, it in enumerate(stones) if it == colours[side])
        self.depth = 0
        self.settle(seat, 0)

    @cython.cfunc
    @cython.exceptval(check=False)
    def settle(self, seat: cython.int, out: cython.int) -> cython.void:
        self.seat, self.out = seat, out
        self.key = (seat + 2) << 18 | self.held[0] << 9 | self.held[1]
        self.key *= cython.cast(cython.ulonglong, 0x9E3779B97F4A7C15)

    @cython.cfunc
    @cython.exceptval(check=False)
    def play(self, move: cython.int) -> cython.void:
        seat: cython.int = self.seat
        line: cython.int
        self.held[seat] |= 1 << move
        self.played[self.depth] = move
        self.depth += 1
        for line in (0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124):
            if self.held[seat] & line == line:
                self.settle(-1, 2 >> seat)
                return
        self.settle(-1 if self.held[0] | self.held[1] == 0o777 else 1 - seat, 0)

    @cython.cfunc
    @cython.exceptval(check=False)
    def undo(self) -> cython.void:
        self.depth -= 1
        seat: cython.int = self.held[1] >> self.played[self.depth] & 1
        self.held[seat] ^= 1 << self.played[self.depth]
        self.settle(seat, 0)

    @cython.cfunc
    @cython.exceptval(check=False)
    def legal(self) -> cython.int:
        count: cython.int = 0
        cell: cython.int
        for cell in range(9):
            if not (self.held[0] | self.held[1]) >> cell & 1:
                self.moves[count], self.priors[count] = cell, 0.1
                count += 1
        return count

    @cython.cfunc
    @cython.exceptval(check=False)
    def evaluate(self, wanted: cython.int) -> cython.int:
        count: cython.int = self.legal()
        self.values[0] = self.values[1] = 0.5
        self.complete = count <= wanted
        self.work += 1
        return min(count, wanted)
