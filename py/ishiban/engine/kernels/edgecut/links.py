"""The learned conductance of each link, from the stones around it and the way outward."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import exp, sqrt

    from ishiban.engine.kernels.edgecut.circuit import Circuit
    from ishiban.engine.kernels.edgecut.layer import Layer
else:
    from cython.cimports.ishiban.engine.kernels.edgecut.circuit import Circuit
    from cython.cimports.ishiban.engine.kernels.edgecut.layer import Layer
    from cython.cimports.libc.math import exp, sqrt

SHAPES = [*[(27, 64, False)] * 4, (64, 32, True), (32, 2, True)]
"""A first layer for each kind of link. The outputs are for the mover and the side that waits."""


class Links:
    """Few surroundings are common, so a hash table spares nearly every run of the network."""

    def __init__(self, circuit: Circuit, layers: list[Layer]) -> None:
        side: cython.int
        kind: cython.int
        row: cython.int
        column: cython.int
        self._circuit = circuit
        self._readers, self._middle, self._last = layers[:4], layers[4], layers[5]
        if not cython.compiled:
            self._regions = [0] * 10368
            """By side, kind and tail: 7 bits of where a link lies, and 2 of its quadrant."""
            self._keys, self._conductances = [0] * 32768, [0.0] * 65536
            self._features = [0.0] * 27
        size: cython.int = circuit.board.size
        for kind in range(4):
            for row in range(-1, size):
                for column in range(size):
                    x: cython.int = 2 * column + 2 - (kind == 1) - size
                    y: cython.int = 2 * row + 2 - (kind == 0) - size
                    region: cython.int = circuit.board.rings << 6 | (x < 0) << 7 | (y < 0) << 8
                    x, y = abs(x), abs(y)
                    region |= (x > y) | (y > x) << 1 | (abs(x - y) <= 2) << 2
                    region |= (min(x, y) <= 1) << 3 | (x >= size - 4) << 4 | (y >= size - 4) << 5
                    for side in range(2):
                        tail: cython.int = circuit.spot(side, row, column + (kind == 3))
                        self._regions[1296 * (4 * side + kind) + tail] = region

    @cython.exceptval(check=False)
    def conduct(self, colour: cython.int, waits: cython.int) -> cython.void:
        """Set the conductances of a colour that has just been wired."""
        link: cython.int
        circuit: Circuit = self._circuit
        mixer: cython.ulonglong = 0x9E3779B1
        for link in range(circuit.first_link[colour], circuit.links):
            key: cython.int = self.key(colour, link)
            slot: cython.int = key * mixer >> 17 & 32767
            if self._keys[slot] != key:  # no key is 0, as a link's own stones are in it
                self._learn(key, slot)
            circuit.conductances[link] = self._conductances[2 * slot + waits]

    @cython.exceptval(check=False)
    def key(self, colour: cython.int, link: cython.int) -> cython.int:
        pattern: cython.int = self._circuit.patterns[link]
        place: cython.int = 1296 * (4 * colour + (pattern >> 20)) + self._circuit.tails[link]
        return pattern | self._regions[place] << 22

    @cython.exceptval(check=False)
    def mirrored(self, key: cython.int) -> cython.int:
        """Turn a link into the upper right quadrant: 27 bits for the network, then its kind."""
        stones: cython.int = key & 0xFFFF
        ends: cython.int = key >> 16 & 3
        sides: cython.int = key >> 18 & 3
        kind: cython.int = key >> 20 & 3
        if key >> 29 & 1:
            stones = (stones & 0x5555) << 1 | stones >> 1 & 0x5555
            stones = ((stones & 0x3333) << 2 | stones >> 2 & 0x3333) >> (kind == 1)
            if kind != 1:
                ends = ends >> 1 | ends << 1 & 2
            kind ^= kind >> 1
        if key >> 30 & 1:
            stones = (stones & 0x0F0F) << 4 | stones >> 4 & 0x0F0F
            stones = ((stones & 0xFF) << 8 | stones >> 8) >> 4 * (kind == 0)
            if kind == 1:
                ends = ends >> 1 | ends << 1 & 2
            sides = sides >> 1 | sides << 1 & 2
            kind ^= kind >> 1
        return stones | ends << 16 | sides << 18 | (key >> 22 & 127) << 20 | kind << 27

    @cython.exceptval(check=False)
    def _learn(self, key: cython.int, slot: cython.int) -> cython.void:
        """Scale the baseline's conductance, within bounds that keep the solve accurate."""
        index: cython.int
        bits: cython.int = self.mirrored(key)
        reader: Layer = self._readers[bits >> 27]
        for index in range(27):
            self._features[index] = bits >> index & 1
        reader.run(self._features)
        self._middle.run(reader.results)
        self._last.run(self._middle.results)
        self._keys[slot] = key
        for index in range(2):
            change: cython.double = self._last.results[index]
            change = exp(3.5 * change / sqrt(9 + change * change))
            self._conductances[2 * slot + index] = change * (1 if bits >> 28 else 8)
