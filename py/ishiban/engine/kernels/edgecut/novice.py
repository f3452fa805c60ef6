"""The weak levels' evaluation. It is frozen, so that training leaves the levels as they are.

A small network for each kind of link turns the stones and legal swaps around it into a conductance.
The swaps among the hottest stones go through another, which gives each a prior and a verdict.
"""

from __future__ import annotations

import cython

from ishiban.engine.kernels.edgecut.layer import read_layers

if not cython.compiled:
    from math import exp, log, sqrt

    from ishiban.engine.kernels.edgecut.circuit import Circuit
    from ishiban.engine.kernels.edgecut.judge import Judge
    from ishiban.engine.kernels.edgecut.layer import Layer
    from ishiban.engine.kernels.edgecut.tactics import Tactics
else:
    from cython.cimports.ishiban.engine.kernels.edgecut.circuit import Circuit
    from cython.cimports.ishiban.engine.kernels.edgecut.judge import Judge
    from cython.cimports.ishiban.engine.kernels.edgecut.layer import Layer
    from cython.cimports.ishiban.engine.kernels.edgecut.tactics import Tactics
    from cython.cimports.libc.math import exp, log, sqrt

_SHAPES = [*[(21, 32, False), (32, 2, True)] * 4, (56, 32, False), (32, 3, True)]


class Novice(Judge):
    def __init__(self, tactics: Tactics, weights: list[float]) -> None:
        super().__init__(Circuit(tactics.board, False))
        self.softness = 1.0
        """Above 1, priors are flatter than the network gives them."""
        self._shortlist = min(24 + tactics.board.size, 56)
        """This many moves decide the value. Up to 160 get a prior, if more are wanted."""
        self._tactics = tactics
        self._layers = read_layers(_SHAPES, weights)
        self._unit = self._balance = 0.0
        if not cython.compiled:
            self._known_patterns, self._known_conductances = [0] * 16384, [0.0] * 16384
            self._link_features, self._features = [0.0] * 21, [0.0] * 56
            self._verdicts, self._scales = [0.0] * 160, [0.0] * 2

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
        first: Layer = self._layers[8]
        network: Layer = self._layers[9]
        self._solve(side)
        self._score_heat(side, moves, count)
        ranked: cython.int = min(count, max(self._shortlist, min(wanted, 160)))
        self.pick_best(moves, count, ranked)
        self.pick_best(moves, ranked, self._shortlist)
        peak: cython.float = 0.0
        for index in range(ranked):
            peak = max(peak, self.scores[index])
        self._describe_position(side, peak + 1e-5)

        for index in range(ranked):
            self._describe_move(side, moves[index])
            first.run(self._features)
            network.run(first.results)
            self.scores[index] = min(max(network.results[0], -40.0), 40.0)
            self._verdicts[index] = network.results[1] + (2 + network.results[2]) * self._balance
        verdict: cython.double = 0.0
        total: cython.double = 0.0
        for index in range(min(ranked, self._shortlist)):
            weight: cython.double = exp(self.scores[index])
            verdict += weight * self._verdicts[index]
            total += weight

        self.sort_best(moves, ranked, wanted)
        scale: cython.double = log(total)
        for index in range(min(count, wanted)):
            priors[index] = 0.0
            if index < ranked:
                priors[index] = exp(min(self.scores[index] - scale, 0.0) / self.softness)
        return verdict / total

    @cython.exceptval(check=False)
    def _solve(self, side: cython.int) -> cython.void:
        """Few patterns are common, so their conductances are remembered in a hash table."""
        colour: cython.int
        link: cython.int
        circuit: Circuit = self.circuit
        mixer: cython.ulonglong = 0x9E3779B1
        for colour in range(2):
            circuit.wire(colour)
            for link in range(circuit.first_link[colour], circuit.links):
                pattern: cython.int = circuit.patterns[link] | (colour != side) << 22
                slot: cython.int = pattern * mixer >> 18 & 16383
                if self._known_patterns[slot] != pattern:
                    self._known_patterns[slot] = pattern
                    self._known_conductances[slot] = self._conductance(pattern)
                circuit.conductances[link] = self._known_conductances[slot]
            circuit.solve(colour)

    @cython.exceptval(check=False)
    def _score_heat(self, side: cython.int, moves: cython.p_int, count: cython.int) -> cython.void:
        """Guess cheaply how much each swap matters.

        A hot straight link is worth cutting. A swap across the mover's direction lays its stones
        lengthwise, and so is the likelier.
        """
        index: cython.int
        circuit: Circuit = self.circuit
        weight: cython.float = 0.6
        discount: cython.float = 0.15
        for index in range(count):
            first: cython.int = circuit.spots[moves[index] >> 1]
            second: cython.int = first + 1 + 35 * (moves[index] & 1)
            heat: cython.float = 2 * (circuit.heat[first] + circuit.heat[second])
            heat -= circuit.diagonal_heat[first] + circuit.diagonal_heat[second]
            self.scores[index] = heat * (weight - discount * ((moves[index] ^ side) & 1))

    @cython.exceptval(check=False)
    def _conductance(self, pattern: cython.int) -> cython.float:
        """Scale the baseline's conductance, within bounds that keep the solve accurate."""
        bit: cython.int
        first: Layer = self._layers[2 * (pattern >> 20 & 3)]
        network: Layer = self._layers[2 * (pattern >> 20 & 3) + 1]
        for bit in range(20):
            self._link_features[bit] = (pattern >> bit & 1) - 0.5
        self._link_features[20] = 1.0
        first.run(self._link_features)
        network.run(first.results)
        change: cython.double = min(max(network.results[pattern >> 22], -3.0), 3.0)
        return exp(change) * (1 if pattern >> 21 & 1 else 8)

    @cython.exceptval(check=False)
    def _describe_position(self, side: cython.int, peak: cython.double) -> cython.void:
        """Set the features that all moves share, and the units that make the hottest move 1."""
        index: cython.int
        own: cython.double = self.circuit.totals[side]
        other: cython.double = self.circuit.totals[1 - side]
        self._balance = log(own / other)
        self._unit = 4 / peak
        for index in range(2):
            self._scales[index] = 2 / sqrt(peak * self.circuit.totals[index])
            needed: cython.int = self._tactics.stones_needed(side ^ index, 4)
            self._features[44 + 3 * index] = needed <= 1
            self._features[45 + 3 * index] = needed <= 2
            self._features[46 + 3 * index] = (5 - needed) / 3.0
        self._features[50] = min(max(2 * self._balance, -3.0), 3.0)
        self._features[51] = min(abs(2 * self._balance), 3.0)
        self._features[52] = log(peak) / 2 + 1
        self._features[53] = sqrt(peak)
        self._features[54] = 10.0 / self.circuit.board.size
        self._features[55] = 1.0

    @cython.exceptval(check=False)
    def _describe_move(self, side: cython.int, move: cython.int) -> cython.void:
        """Describe a swap as the mover's stone sees it: going ahead, with a crosscut beside it."""
        circuit: Circuit = self.circuit
        ahead: cython.int = 36 if move & 1 else 1
        aside: cython.int = 37 - ahead
        own: cython.int = circuit.spots[move >> 1]
        if circuit.owners[own] != side:
            own, ahead = own + ahead, -ahead
        other: cython.int = own + ahead
        if circuit.owners[own + aside] != 1 - side or circuit.owners[other + aside] != side:
            aside = -aside
        self._describe_stone(own, other, aside, 0)
        self._describe_stone(other, own, aside, 20)
        size: cython.int = circuit.board.size
        row: cython.int = abs(2 * circuit.board.row_of[move >> 1] + (move & 1) + 1 - size)
        column: cython.int = abs(2 * circuit.board.column_of[move >> 1] - (move & 1) + 2 - size)
        lengthwise: cython.int = (move & 1) != side
        # Whether the crosscut lies on the swap's inner side, from where it pushes outward.
        offset: cython.int = 2 * (own % 36 if move & 1 else own // 36) - 1 - size
        self._features[40] = lengthwise - 0.5
        self._features[41] = (column if side else row) / (1.0 * size)
        self._features[42] = (row if side else column) / (1.0 * size)
        self._features[43] = (offset * aside < 0) - 0.5

    @cython.exceptval(check=False)
    def _describe_stone(
        self, start: cython.int, end: cython.int, aside: cython.int, at: cython.int
    ) -> cython.void:
        """Write 20 features of one stone of a swap, most of them about the ten spots around it."""
        index: cython.int
        circuit: Circuit = self.circuit
        colour: cython.int = circuit.owners[start]
        scale: cython.float = self._scales[colour]
        ahead: cython.int = end - start
        joined_low: cython.float = 9.0
        joined_high: cython.float = -9.0
        low: cython.float = 0.0
        high: cython.float = 0.0
        half: cython.float = 0.5
        for index in range(10):
            # Five spots around the start, then five around the end: beside, beyond, at a corner.
            centre: cython.int = start if index < 5 else end
            beyond: cython.int = -ahead if index < 5 else ahead
            way: cython.int = index % 5
            spot: cython.int = centre + (way >= 2) * beyond
            spot += 0 if way == 2 else aside if way in (0, 3) else -aside
            friend: cython.int = circuit.owners[spot] == colour
            rise: cython.float = friend * scale * (circuit.voltages[spot] - circuit.voltages[start])
            self._features[at + index] = abs(rise)
            low, high = min(low, rise), max(high, rise)
            if index < 5:
                self._features[at + 10 + index] = friend - half
            elif way <= 2:
                joined_low = min(joined_low, rise if friend else joined_low)
                joined_high = max(joined_high, rise if friend else joined_high)
        diagonal: cython.float = circuit.diagonal_heat[start]
        self._features[at + 15] = max(joined_high - joined_low, 0.0)
        self._features[at + 16] = high - low
        self._features[at + 17] = sqrt(self._unit * diagonal)
        self._features[at + 18] = sqrt(self._unit * abs(circuit.heat[start] - diagonal))
        self._features[at + 19] = abs(2 * circuit.voltages[start] - 1)
