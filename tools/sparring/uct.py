"""Plain UCT with random playouts, on any kernel's rules. It is compiled like the kernels."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import log, sqrt

    from ishiban.engine.kernels.search.kernel import Kernel

    Ints = list[int]
    Floats = list[float]
    Path = list[int]
else:
    from cython.cimports.ishiban.engine.kernels.search.kernel import Kernel
    from cython.cimports.libc.math import log, sqrt

    Ints = cython.typedef(cython.int[4000000])
    Floats = cython.typedef(cython.float[4000000])
    Path = cython.typedef(cython.int[200])

_NODES = cython.declare(cython.int, 4_000_000)
_DEEPEST = cython.declare(cython.int, 200)


@cython.final
@cython.cclass
class Uct:
    kernel: Kernel
    size: cython.int
    move: Ints
    first: Ints
    count: Ints
    visits: Ints
    score: Floats
    path: Path
    movers: Path

    def __init__(self) -> None:
        if not cython.compiled:
            self.move, self.first, self.count = [0] * _NODES, [0] * _NODES, [0] * _NODES
            self.visits, self.score = [0] * _NODES, [0.0] * _NODES
            self.path, self.movers = [0] * _DEEPEST, [0] * _DEEPEST

    def start(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self.size = 1
        self.visits[0] = 0
        self._expand(0)

    def run(self, playouts: cython.int) -> None:
        _: cython.int
        for _ in range(playouts):
            self._iterate()

    def best(self) -> int:
        return max([(self.visits[n], self.move[n]) for n in range(1, 1 + self.count[0])])[1]

    @cython.cfunc
    @cython.exceptval(check=False)
    def _expand(self, node: cython.int) -> cython.void:
        index: cython.int
        self.first[node], self.count[node] = self.size, self.kernel.legal()
        for index in range(self.count[node]):  # in random order
            child: cython.int = self.size + index
            other: cython.int = self.size + self.kernel.below(index + 1)
            self.move[child] = self.move[other]
            self.move[other] = self.kernel.moves[index]
            self.count[child] = self.visits[child] = 0
            self.score[child] = 0
        self.size += self.count[node]

    @cython.cfunc
    @cython.exceptval(check=False)
    def _select(self, node: cython.int) -> cython.int:
        child: cython.int
        best: cython.int = 0
        best_bound: cython.double = -1
        logarithm: cython.double = log(self.visits[node] + 1)
        for child in range(self.first[node], self.first[node] + self.count[node]):
            visits: cython.double = self.visits[child]
            if not visits:
                return child
            bound: cython.double = self.score[child] / visits + 0.7 * sqrt(logarithm / visits)
            if bound > best_bound:
                best, best_bound = child, bound
        return best

    @cython.cfunc
    @cython.exceptval(check=False)
    def _iterate(self) -> cython.void:
        index: cython.int
        kernel: Kernel = self.kernel
        node: cython.int = 0
        depth: cython.int = 0
        while kernel.seat >= 0 and depth < _DEEPEST:
            if not self.count[node]:
                if self.visits[node] < 2 or self.size + kernel.move_codes > _NODES:
                    break
                self._expand(node)
            node = self._select(node)
            self.path[depth], self.movers[depth] = node, kernel.seat
            kernel.play(self.move[node])
            depth += 1
        played: cython.int = depth
        while kernel.seat >= 0 and played < _DEEPEST:
            index = kernel.below(kernel.legal())
            kernel.play(kernel.moves[index])
            played += 1
        out: cython.int = kernel.out
        share: cython.float = 1.0 / (kernel.seats - (out & 1) - (out >> 1 & 1) - (out >> 2))
        for index in range(played):
            kernel.undo()
            if index < depth:
                self.visits[self.path[index]] += 1
                self.score[self.path[index]] += 0 if out >> self.movers[index] & 1 else share
        self.visits[0] += 1
