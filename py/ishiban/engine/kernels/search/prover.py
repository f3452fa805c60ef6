"""Exact search to a fixed depth: does one seat force a win against all the others?"""

from __future__ import annotations

import cython

if not cython.compiled:
    from .kernel import Kernel

    Frames = list[int]
    Moves = list[int]
    Checks = list[int]
    Depths = list[int]
else:
    from cython.cimports.ishiban.engine.kernels.search.kernel import Kernel

    Frames = cython.typedef(cython.int[101])
    Moves = cython.typedef(cython.short[240000])
    Checks = cython.typedef(cython.ulonglong[262144])
    Depths = cython.typedef(cython.uchar[262144])

MAX_PLIES = 100
_SLOT_MASK = cython.declare(cython.int, 262143)
_OPEN: int = cython.declare(cython.int, -1)
_NEVER = cython.declare(cython.int, 255)


@cython.final
@cython.cclass
class Prover:
    """A depth-first search on a stack of its own, so that it can pause after any node."""

    nodes = cython.declare(cython.longlong, visibility="readonly")
    kernel: Kernel
    attacker: cython.int
    plies: cython.int
    era: cython.ulonglong
    prefix: list[int]

    depth: cython.int
    moves: Moves
    trying: Frames
    """For each depth, the place in `moves` of the move being tried."""
    end: Frames
    outcome: cython.int
    found: cython.int

    checks: Checks
    won_in: Depths
    safe_for: Depths

    def __init__(self, kernel: Kernel) -> None:
        if not cython.compiled:
            self.trying, self.end = [0] * (MAX_PLIES + 1), [0] * (MAX_PLIES + 1)
            self.moves = [0] * 2400 * MAX_PLIES
            self.checks = [0] * (_SLOT_MASK + 1)
            self.won_in, self.safe_for = [0] * (_SLOT_MASK + 1), [0] * (_SLOT_MASK + 1)
        self.era = 0
        self.reset(kernel)

    def reset(self, kernel: Kernel) -> None:
        """Forget everything, and take on the position that a kernel has loaded."""
        if kernel is None:
            raise ValueError("a prover needs a kernel")
        self.kernel = kernel
        self.era = (int(self.era) + 0x9E3779B97F4A7C15) % 2**64
        self.nodes = 0
        self.prefix = []
        self.outcome, self.depth, self.found = 0, 0, -1

    def ask(self, prefix: list[int], attacker: int, plies: int) -> None:
        """Pose the question for the position after some further moves."""
        kernel: Kernel = self.kernel
        if not (0 <= attacker < kernel.seats and 0 <= plies <= MAX_PLIES - len(prefix)):
            raise ValueError(f"cannot search {plies} plies for seat {attacker}")
        kernel.after(prefix)  # which checks the moves
        self.prefix, self.attacker, self.plies = list(prefix), attacker, plies
        self.depth, self.found = 0, -1
        for move in prefix:
            kernel.play(move)
        self.outcome = self._enter()
        for _ in prefix:
            kernel.undo()

    def run(self, work: cython.int) -> tuple[bool, int | None] | None:
        """Work on. When done, say if the attacker wins, and by what move the mover succeeds."""
        depth: cython.int
        kernel: Kernel = self.kernel
        if self.outcome == _OPEN:
            for move in self.prefix:
                kernel.play(move)
            for depth in range(self.depth):
                kernel.play(self.moves[self.trying[depth]])
            kernel.work = 0
            while self.outcome == _OPEN and kernel.work < work:
                self._step()
            for _ in range(self.depth + len(self.prefix)):
                kernel.undo()
        if self.outcome == _OPEN:
            return None
        return bool(self.outcome), None if self.found < 0 else self.found

    @cython.cfunc
    @cython.exceptval(check=False)
    def _step(self) -> cython.void:
        """Try one move, and carry its result up as far as it decides anything."""
        kernel: Kernel = self.kernel
        kernel.play(self.moves[self.trying[self.depth]])
        self.depth += 1
        won: cython.int = self._enter()
        while won != _OPEN and self.depth:
            kernel.undo()
            self.depth -= 1
            if won != (kernel.seat == self.attacker):
                self.trying[self.depth] += 1
                if self.trying[self.depth] < self.end[self.depth]:
                    return
            elif not self.depth:
                self.found = self.moves[self.trying[0]]
            self._remember(won)
        self.outcome = won

    @cython.cfunc
    @cython.exceptval(check=False)
    def _enter(self) -> cython.int:
        """Return 1 if the attacker wins here and 0 if not, or else open a frame."""
        index: cython.int
        kernel: Kernel = self.kernel
        left: cython.int = self.plies - self.depth
        self.nodes += 1
        kernel.work += 1
        if kernel.seat < 0:
            return kernel.out == (1 << kernel.seats) - 1 - (1 << self.attacker)
        if not left or kernel.out >> self.attacker & 1:
            return 0
        slot: cython.int = kernel.key & _SLOT_MASK
        if self.depth and self.checks[slot] == self._check():
            if left >= self.won_in[slot]:
                return 1
            if left <= self.safe_for[slot]:
                return 0
        count: cython.int = kernel.contenders(self.attacker, left)
        if count <= 0:
            if count and not self.depth:
                self.found = kernel.moves[0]
            return (count < 0) == (kernel.seat == self.attacker)
        start: cython.int = self.end[self.depth - 1] if self.depth else 0
        for index in range(count):
            self.moves[start + index] = kernel.moves[index]
        self.trying[self.depth] = start
        self.end[self.depth] = start + count
        return _OPEN

    @cython.cfunc
    @cython.exceptval(check=False)
    def _remember(self, won: cython.int) -> cython.void:
        slot: cython.int = self.kernel.key & _SLOT_MASK
        if self.checks[slot] != self._check():
            self.checks[slot] = self._check()
            self.won_in[slot], self.safe_for[slot] = _NEVER, 0
        if won:
            self.won_in[slot] = self.plies - self.depth
        else:
            self.safe_for[slot] = self.plies - self.depth

    @cython.cfunc
    @cython.exceptval(check=False)
    def _check(self) -> cython.ulonglong:
        return self.kernel.key ^ self.era ^ self.attacker
