"""Edgecut's full-strength evaluation: circuits whose conductances and readings are learned.

The currents point out a shortlist of swaps. Each goes through a network with the voltages around
it, which gives its prior. What the network made of them all is pooled into the value, to which
each swap also adds its own worth, in proportion to its heat.
`tools/training/edgecut/model.py` holds the same in PyTorch.
"""

from __future__ import annotations

import cython

from ishiban.engine.kernels.edgecut.layer import read_layers
from ishiban.engine.kernels.edgecut.links import SHAPES as LINK_SHAPES
from ishiban.engine.kernels.edgecut.swaps import SHAPES as SWAP_SHAPES

if not cython.compiled:
    from math import exp, log, sqrt

    from ishiban.engine.kernels.edgecut.circuit import Circuit
    from ishiban.engine.kernels.edgecut.judge import Judge
    from ishiban.engine.kernels.edgecut.layer import Layer
    from ishiban.engine.kernels.edgecut.links import Links
    from ishiban.engine.kernels.edgecut.swaps import Swaps
    from ishiban.engine.kernels.edgecut.tactics import Tactics

    sqrtf = sqrt
else:
    from cython.cimports.ishiban.engine.kernels.edgecut.circuit import Circuit
    from cython.cimports.ishiban.engine.kernels.edgecut.judge import Judge
    from cython.cimports.ishiban.engine.kernels.edgecut.layer import Layer
    from cython.cimports.ishiban.engine.kernels.edgecut.links import Links
    from cython.cimports.ishiban.engine.kernels.edgecut.swaps import Swaps
    from cython.cimports.ishiban.engine.kernels.edgecut.tactics import Tactics
    from cython.cimports.libc.math import exp, log, sqrt, sqrtf

SHAPES = [
    *LINK_SHAPES,
    *SWAP_SHAPES,
    (0, 7, False),  # the logs of `interest`
    (15, 64, False),  # the position, a swap's currents and its stones add up to one layer
    (74, 64, False),
    (64, 64, True),
    (64, 32, True),
    (32, 4, True),  # a swap's prior, urgency and worth, and what making it first would gain
    (111, 32, False),
    (32, 2, True),  # the value: an offset, and a gain on the circuits' balance
]


class Learned(Judge):
    def __init__(self, tactics: Tactics, weights: list[float]) -> None:
        index: cython.int
        super().__init__(Circuit(tactics.board, False))
        self.softness = 1.0
        """Above 1, priors are flatter than the network gives them."""
        self.shortlist = min(max(18 + tactics.board.size, 33), 48)
        """This many moves decide the value. Any other gets a prior when it is wanted."""
        layers = read_layers(SHAPES, weights)
        self.tactics = tactics
        self.links, self.swaps = Links(self.circuit, layers[:6]), Swaps(self.circuit, layers[6:8])
        self._context, self._first, self._second, self._third, self._heads = layers[9:14]
        self._pooling, self._verdict = layers[14:]
        self._unit = self._balance = self._worth = 0.0
        if not cython.compiled:
            self.interest = [0.0] * 7
            self.summary = [0.0] * 111
            """15 numbers about the position, then the shortlist pooled in three ways."""
            self._features = [0.0] * 74
            self._hidden, self._scales = [0.0] * 1536, [0.0] * 2
            self._urgencies, self._gains = [0.0] * 48, [0.0] * 48
        logs: Layer = layers[8]
        logs.run(self.summary)
        for index in range(7):
            self.interest[index] = exp(logs.results[index])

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
        for index in range(2):
            self.circuit.wire(index)
            self.links.conduct(index, index != side)
            self.circuit.solve(index)
        self.guess(side, moves, count)
        listed: cython.int = min(count, self.shortlist)
        ranked: cython.int = min(count, max(listed, 2 * wanted))
        self.pick_best(moves, count, ranked)
        self.pick_best(moves, ranked, listed)
        self.count_gaps(side, count)
        self._describe_position(side, moves, listed)
        self._worth = 0.0
        for index in range(ranked):
            self._read_move(side, moves[index], index)
        total: cython.double = self._pool(self.scores, listed, 15)
        odds: cython.float = self._value(listed)
        for index in range(listed, ranked):
            total += exp(self.scores[index])
        self.sort_best(moves, ranked, wanted)
        for index in range(min(count, wanted)):
            priors[index] = exp((self.scores[index] - log(total)) / self.softness)
        return odds

    @cython.exceptval(check=False)
    def guess(self, side: cython.int, moves: cython.p_int, count: cython.int) -> cython.void:
        """Score each swap cheaply, by the heat and the current of its two stones."""
        index: cython.int
        circuit: Circuit = self.circuit
        one: cython.float = 1.0
        for index in range(count):
            first: cython.int = circuit.spots[moves[index] >> 1]
            second: cython.int = first + 1 + 35 * (moves[index] & 1)
            own: cython.int = first if circuit.owners[first] == side else second
            other: cython.int = first + second - own
            score: cython.float = (
                self.interest[0] * circuit.diagonal_heat[own]
                + self.interest[1] * circuit.diagonal_heat[other]
                + self.interest[2] * (circuit.heat[own] - circuit.diagonal_heat[own])
                + self.interest[3] * (circuit.heat[other] - circuit.diagonal_heat[other])
                + self.interest[4] * circuit.flow[own] * circuit.flow[own]
                + self.interest[5] * circuit.flow[other] * circuit.flow[other]
            )
            self.scores[index] = score * (self.interest[6] if (moves[index] ^ side) & 1 else one)

    @cython.exceptval(check=False)
    def count_gaps(self, side: cython.int, count: cython.int) -> cython.void:
        """Set the first ten numbers of the `summary`, which no weight bears on."""
        index: cython.int
        for index in range(2):
            needed: cython.int = self.tactics.stones_needed(side ^ index, 5)
            self.summary[4 * index] = needed <= 1
            self.summary[4 * index + 1] = needed <= 2
            self.summary[4 * index + 2] = needed <= 3
            self.summary[4 * index + 3] = (6 - needed) / 4.0
        self.summary[8] = 10.0 / self.circuit.board.size
        self.summary[9] = 3.0 / (2 + count)

    @cython.exceptval(check=False)
    def _describe_position(
        self, side: cython.int, moves: cython.p_int, listed: cython.int
    ) -> cython.void:
        """Also set the units, in which the hottest swap is about 1."""
        index: cython.int
        circuit: Circuit = self.circuit
        peak: cython.float = 1e-4
        for index in range(listed):
            first: cython.int = circuit.spots[moves[index] >> 1]
            peak = max(
                peak, circuit.heat[first] + circuit.heat[first + 1 + 35 * (moves[index] & 1)]
            )
        self._balance = log(circuit.totals[side] / circuit.totals[1 - side])
        self._unit = 2 / sqrt(peak)
        for index in range(2):
            self._scales[index] = self._unit / sqrt(circuit.totals[side ^ index])
        self.summary[10] = 2 * self._balance / (1 + abs(self._balance) / 2)
        self.summary[11] = abs(self.summary[10])
        self.summary[12] = log(peak) / 2 + 1
        self.summary[13] = sqrt(peak)
        self.summary[14] = log(circuit.totals[0] * circuit.totals[1]) / 2
        self._context.run(self.summary)

    @cython.exceptval(check=False)
    def _read_move(self, side: cython.int, move: cython.int, index: cython.int) -> cython.void:
        unit: cython.int
        zero: cython.float = 0.0
        first: Layer = self._first
        self.swaps.face(side, move)
        at: cython.int = self.swaps.reading()
        self._describe_move(side)
        first.run(self._features)
        for unit in range(64):
            first.results[unit] += self._context.results[unit] + self.swaps.readings[at + unit]
        self._second.run(first.results)
        self._third.run(self._second.results)
        self._heads.run(self._third.results)
        self.scores[index] = min(max(self._heads.results[0], -40.0), 40.0)
        if index < self.shortlist:
            heat: cython.float = self.circuit.heat[self.swaps.spots[0]]
            heat += self.circuit.heat[self.swaps.spots[1]]
            self._urgencies[index] = min(max(self._heads.results[1], -40.0), 40.0)
            self._worth += heat * self._heads.results[2]
            self._gains[index] = heat * self._heads.results[3]
            for unit in range(32):
                self._hidden[32 * index + unit] = max(self._third.results[unit], zero)

    @cython.exceptval(check=False)
    def _describe_move(self, side: cython.int) -> cython.void:
        """Write 3 numbers for each spot around the swap, placed by colour, and 7 for each stone.

        A rise is a spot's voltage above that of the swapped stone of its colour.
        """
        index: cython.int
        end: cython.int
        circuit: Circuit = self.circuit
        swaps: Swaps = self.swaps
        zero: cython.float = 0.0
        tiny: cython.float = 1e-6
        flow_unit: cython.float = self._unit / 2
        for end in range(2):
            stone: cython.int = swaps.spots[end]
            voltage: cython.float = circuit.voltages[stone]
            scale: cython.float = self._scales[end]
            low: cython.float = 0.0
            high: cython.float = 0.0
            joined_low: cython.float = 9.0
            joined_high: cython.float = -9.0
            for index in range(10):
                spot: cython.int = swaps.spots[2 + index]
                friend: cython.float = circuit.owners[spot] == side ^ end
                rise: cython.float = friend * (circuit.voltages[spot] - voltage)
                at: cython.int = 30 * end + index
                self._features[at] = abs(rise) * scale
                self._features[at + 10] = friend * (circuit.diagonal_heat[spot] + tiny)
                self._features[at + 20] = friend * circuit.flow[spot] * flow_unit
                low, high = min(low, rise), max(high, rise)
            for index in range(7 - 5 * end, 10 - 5 * end):  # next to where the stone lands
                spot = swaps.spots[index]
                stranger: cython.float = 9 * (circuit.owners[spot] != side ^ end)
                joined_low = min(joined_low, circuit.voltages[spot] + stranger)
                joined_high = max(joined_high, circuit.voltages[spot] - stranger)
            for index in range(30 * end, 30 * end + 10):
                self._features[index] = _tamed(self._features[index])
                self._features[index + 10] = self._unit * sqrtf(self._features[index + 10])
            diagonal: cython.float = circuit.diagonal_heat[stone]
            joined: cython.float = max(joined_high - joined_low, zero)
            at = 60 + 7 * end
            self._features[at] = self._unit * sqrtf(diagonal + tiny)
            self._features[at + 1] = self._unit * sqrtf(abs(circuit.heat[stone] - diagonal) + tiny)
            self._features[at + 2] = circuit.flow[stone] * flow_unit
            self._features[at + 3] = abs(2 * voltage - 1)
            self._features[at + 4] = _tamed((high - low) * scale)
            self._features[at + 5] = _tamed(joined * scale)
            self._features[at + 6] = 2 * joined

    @cython.exceptval(check=False)
    def _pool(self, scores: cython.p_float, listed: cython.int, at: cython.int) -> cython.double:
        """Put the softmax mean of the shortlist into the `summary`, and return its divisor."""
        index: cython.int
        unit: cython.int
        total: cython.double = 0.0
        for unit in range(32):
            self.summary[at + unit] = 0.0
        for index in range(listed):
            weight: cython.float = exp(scores[index])
            total += weight
            for unit in range(32):
                self.summary[at + unit] += weight * self._hidden[32 * index + unit]
        weight = 1 / total
        for unit in range(32):
            self.summary[at + unit] *= weight
        return total

    @cython.exceptval(check=False)
    def _value(self, listed: cython.int) -> cython.float:
        index: cython.int
        unit: cython.int
        total: cython.double = self._pool(self._urgencies, listed, 47)
        tempo: cython.double = 0.0
        for unit in range(32):
            self.summary[79 + unit] = 0.0
        for index in range(listed):
            tempo += exp(self._urgencies[index]) * self._gains[index]
            for unit in range(32):
                hidden: cython.float = self._hidden[32 * index + unit]
                self.summary[79 + unit] = max(self.summary[79 + unit], hidden)
        self._pooling.run(self.summary)
        self._verdict.run(self._pooling.results)
        offset: cython.float = self._verdict.results[0] + self._worth + tempo / total
        return offset + (2 + self._verdict.results[1]) * self._balance


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _tamed(size: cython.float) -> cython.float:
    return 4 * size / (4 + size)
