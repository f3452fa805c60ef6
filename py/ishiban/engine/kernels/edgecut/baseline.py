"""The resistance baseline, which Edgecut's strength is measured against. Nothing in it is learned.

Stones conduct 8 orthogonally and to their edges, and 1 diagonally. The log odds are twice the log
of the ratio of the two circuits' conductances. Moves rank by their first-order effect on that.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import log

    from ishiban.engine.kernels.edgecut.board import Board
    from ishiban.engine.kernels.edgecut.circuit import Circuit
    from ishiban.engine.kernels.edgecut.judge import Judge
else:
    from cython.cimports.ishiban.engine.kernels.edgecut.board import Board
    from cython.cimports.ishiban.engine.kernels.edgecut.circuit import Circuit
    from cython.cimports.ishiban.engine.kernels.edgecut.judge import Judge
    from cython.cimports.libc.math import log


class Baseline(Judge):
    def __init__(self, board: Board) -> None:
        super().__init__(Circuit(board, True))
        if not cython.compiled:
            self._pull, self._mean, self._square = [0.0] * 1296, [0.0] * 1296, [0.0] * 1296
            """Over the other colour's stones around a spot: the sums of g, g·v and g·v²."""

    @cython.exceptval(check=False)
    def assess(
        self,
        side: cython.int,
        moves: cython.p_int,
        priors: cython.p_float,
        count: cython.int,
        wanted: cython.int,
    ) -> cython.float:
        index: cython.int
        colour: cython.int
        circuit: Circuit = self.circuit
        for colour in range(2):
            circuit.wire(colour)
            for index in range(circuit.first_link[colour], circuit.links):
                circuit.conductances[index] = 1.0 if circuit.patterns[index] >> 21 else 8.0
            circuit.solve(colour)
        self._survey()
        for index in range(count):
            first: cython.int = circuit.spots[moves[index] >> 1]
            second: cython.int = first + (36 if moves[index] & 1 else 1)
            gain: cython.float = self._change(first, second) - self._change(second, first)
            self.scores[index] = gain if circuit.owners[first] == side else -gain
        self.sort_best(moves, count, min(wanted, 200))
        for index in range(min(count, wanted)):
            priors[index] = 1.0 / (index + 2)
        return 2 * log(circuit.totals[side] / circuit.totals[1 - side])

    @cython.exceptval(check=False)
    def _survey(self) -> cython.void:
        spot: cython.int
        way: cython.int
        circuit: Circuit = self.circuit
        for spot in range(37, 36 * circuit.board.size + 35):
            pull: cython.float = 0.0
            mean: cython.float = 0.0
            square: cython.float = 0.0
            for way in range(9):
                near: cython.int = spot + 36 * (way // 3) + way % 3 - 37
                other: cython.int = circuit.owners[near] + circuit.owners[spot] == 1
                conductance: cython.float = other * (8 if way & 1 else 1)
                pull += conductance
                mean += conductance * circuit.voltages[near]
                square += conductance * circuit.voltages[near] * circuit.voltages[near]
            self._pull[spot], self._mean[spot], self._square[spot] = pull, mean, square

    @cython.exceptval(check=False)
    def _change(self, start: cython.int, end: cython.int) -> cython.float:
        """Estimate the relative change in a circuit as one stone moves, the voltages held still."""
        voltage: cython.float = self.circuit.voltages[start]
        mean: cython.float = self._mean[end] - 8 * voltage
        square: cython.float = self._square[end] - 8 * voltage * voltage
        made: cython.float = square - mean * mean / (self._pull[end] - 8)
        return made / self.circuit.totals[self.circuit.owners[start]] - self.circuit.heat[start]
