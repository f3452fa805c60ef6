"""Edgecut's full-strength evaluation: circuits whose conductances and readings are learned.

One network for each kind of link turns the stones and legal swaps around it into a conductance,
one for the side on turn and one for the side that waits. The swaps among the hottest stones then
go through the move network, which gives each a prior and a verdict on the position.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import exp, log, sqrt

    from ishiban.engine.kernels.edgecut.circuit import Circuit
    from ishiban.engine.kernels.edgecut.judge import Judge
    from ishiban.engine.kernels.edgecut.network import Network
    from ishiban.engine.kernels.edgecut.tactics import Tactics
else:
    from cython.cimports.ishiban.engine.kernels.edgecut.circuit import Circuit
    from cython.cimports.ishiban.engine.kernels.edgecut.judge import Judge
    from cython.cimports.ishiban.engine.kernels.edgecut.network import Network
    from cython.cimports.ishiban.engine.kernels.edgecut.tactics import Tactics
    from cython.cimports.libc.math import exp, log, sqrt

SHAPES = ((21, 2), (21, 2), (21, 2), (21, 2), (56, 3))
"""The inputs and outputs of the four link networks and of the move network."""
SHORTLIST = 56
"""At most this many moves decide the value. Up to 160 get a prior, if more are wanted."""


class Learned(Judge):
    def __init__(self, tactics: Tactics, weights: list[float]) -> None:
        super().__init__(Circuit(tactics.board, False))
        self.softness = 1.0
        """Above 1, priors are flatter than the network gives them."""
        self.balance = 0.0
        """The log of the mover's conductance over the other side's."""
        self.shortlist = min(24 + tactics.board.size, SHORTLIST)
        self._tactics = tactics
        networks = [Network(inputs, outputs) for inputs, outputs in SHAPES]
        self._link_networks, self._move_network = networks[:4], networks[4]
        self._unit = 1.0
        if not cython.compiled:
            self.candidates = [0] * 160
            self.features = [0.0] * 8960
            """56 numbers for each of the `candidates`."""
            self._known_patterns, self._known_conductances = [0] * 16384, [0.0] * 16384
            self._link_features, self._context = [0.0] * 21, [0.0] * 12
            self._verdicts, self._scales = [0.0] * 160, [0.0] * 2
        self.adopt(weights)

    def adopt(self, weights: list[float]) -> None:
        """Take the weights of all the networks, one after another."""
        slot: cython.int
        networks = [*self._link_networks, self._move_network]
        if len(weights) != sum([network.size for network in networks]):
            raise ValueError(f"{len(weights)} weights do not fit the networks")
        for network in networks:
            network.adopt(weights[: network.size])
            weights = weights[network.size :]
        for slot in range(16384):
            self._known_patterns[slot] = -1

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
        network: Network = self._move_network
        self._solve(side)
        self._score_heat(side, moves, count)
        ranked: cython.int = min(count, max(self.shortlist, min(wanted, 160)))
        self.pick_best(moves, count, ranked)
        self.pick_best(moves, ranked, self.shortlist)
        peak: cython.float = 0.0
        for index in range(ranked):
            peak = max(peak, self.scores[index])
        self._describe_position(side, peak + 1e-5)

        for index in range(ranked):
            self.candidates[index] = moves[index]
            self._describe_move(side, moves[index], 56 * index)
            network.run(self.features, 56 * index)
            self.scores[index] = min(max(network.results[0], -40.0), 40.0)
            self._verdicts[index] = network.results[1] + (2 + network.results[2]) * self.balance
        verdict: cython.double = 0.0
        total: cython.double = 0.0
        for index in range(min(ranked, self.shortlist)):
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
        network: Network = self._link_networks[pattern >> 20 & 3]
        for bit in range(20):
            self._link_features[bit] = (pattern >> bit & 1) - 0.5
        self._link_features[20] = 1.0
        network.run(self._link_features, 0)
        change: cython.double = min(max(network.results[pattern >> 22], -3.0), 3.0)
        return exp(change) * (1 if pattern >> 21 & 1 else 8)

    @cython.exceptval(check=False)
    def _describe_position(self, side: cython.int, peak: cython.double) -> cython.void:
        """Set the features that all moves share, and the units that make the hottest move 1."""
        index: cython.int
        own: cython.double = self.circuit.totals[side]
        other: cython.double = self.circuit.totals[1 - side]
        self.balance = log(own / other)
        self._unit = 4 / peak
        for index in range(2):
            self._scales[index] = 2 / sqrt(peak * self.circuit.totals[index])
            needed: cython.int = self._tactics.stones_needed(side ^ index, 4)
            self._context[3 * index] = needed <= 1
            self._context[3 * index + 1] = needed <= 2
            self._context[3 * index + 2] = (5 - needed) / 3.0
        self._context[6] = min(max(2 * self.balance, -3.0), 3.0)
        self._context[7] = min(abs(2 * self.balance), 3.0)
        self._context[8] = log(peak) / 2 + 1
        self._context[9] = sqrt(peak)
        self._context[10] = 10.0 / self.circuit.board.size
        self._context[11] = 1.0

    @cython.exceptval(check=False)
    def _describe_move(self, side: cython.int, move: cython.int, at: cython.int) -> cython.void:
        """Describe a swap as the mover's stone sees it: going ahead, with a crosscut beside it."""
        index: cython.int
        circuit: Circuit = self.circuit
        ahead: cython.int = 36 if move & 1 else 1
        aside: cython.int = 37 - ahead
        own: cython.int = circuit.spots[move >> 1]
        if circuit.owners[own] != side:
            own, ahead = own + ahead, -ahead
        other: cython.int = own + ahead
        if circuit.owners[own + aside] != 1 - side or circuit.owners[other + aside] != side:
            aside = -aside
        self._describe_stone(own, other, aside, at)
        self._describe_stone(other, own, aside, at + 20)
        size: cython.int = circuit.board.size
        row: cython.int = abs(2 * circuit.board.row_of[move >> 1] + (move & 1) + 1 - size)
        column: cython.int = abs(2 * circuit.board.column_of[move >> 1] - (move & 1) + 2 - size)
        lengthwise: cython.int = (move & 1) != side
        # Whether the crosscut lies on the swap's inner side, from where it pushes outward.
        offset: cython.int = 2 * (own % 36 if move & 1 else own // 36) - 1 - size
        self.features[at + 40] = lengthwise - 0.5
        self.features[at + 41] = (column if side else row) / (1.0 * size)
        self.features[at + 42] = (row if side else column) / (1.0 * size)
        self.features[at + 43] = (offset * aside < 0) - 0.5
        for index in range(12):
            self.features[at + 44 + index] = self._context[index]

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
            self.features[at + index] = abs(rise)
            low, high = min(low, rise), max(high, rise)
            if index < 5:
                self.features[at + 10 + index] = friend - half
            elif way <= 2:
                joined_low = min(joined_low, rise if friend else joined_low)
                joined_high = max(joined_high, rise if friend else joined_high)
        diagonal: cython.float = circuit.diagonal_heat[start]
        self.features[at + 15] = max(joined_high - joined_low, 0.0)
        self.features[at + 16] = high - low
        self.features[at + 17] = sqrt(self._unit * diagonal)
        self.features[at + 18] = sqrt(self._unit * abs(circuit.heat[start] - diagonal))
        self.features[at + 19] = abs(2 * circuit.voltages[start] - 1)
