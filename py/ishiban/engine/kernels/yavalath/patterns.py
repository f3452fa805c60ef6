"""A small network that judges a quiet Yavalath position from the patterns around its empty cells.

A cell's channels are the rectified sum of five embeddings: the shape of each of its three lines
(three cells each way), its tactical flags and its ring. Their sums and peaks over the board feed
one hidden layer, which gives the value, and the vector that turns channels into move logits.
`tools/training` holds the same network in NumPy.
"""

from __future__ import annotations

import cython

if not cython.compiled:  # compiled, these come from patterns.pxd
    from .rows import Rows

    CHANNELS = 32
    SHAPES, FLAGS, RINGS, STAGES = 820, 64, 6, 48
    EMBEDDINGS = SHAPES + FLAGS + RINGS

WEIGHT_COUNT = CHANNELS * (EMBEDDINGS + STAGES + 2 * CHANNELS + CHANNELS + 1 + 1)
"""Signed bytes: embeddings in 32nds; then stage, pooling, context and verdict in 64ths."""


def _side_number(cells: list[int]) -> int:
    """Number the 40 views along a ray. Nothing counts beyond a wall (3): an edge or dead stone."""
    number = 0
    for cell in cells:
        if cell == 3:
            break
        number = 3 * number + cell + 1
    return number


class Patterns:
    def __init__(self, rows: Rows, rings: list[int], weights: bytes) -> None:
        index: cython.int
        if rows is None or len(rings) != rows.cells or not 0 <= min(rings) <= max(rings) < RINGS:
            raise ValueError("the rings do not fit the board")
        if len(weights) != WEIGHT_COUNT:
            raise ValueError(f"the network has {WEIGHT_COUNT} weights, not {len(weights)}")
        if not cython.compiled:
            self.shape_of, self.rings, self.embedding = [0] * 16384, [0] * 96, [0] * 28480
            self.stage, self.pooling = [0.0] * 1536, [0.0] * 2048
            self.context, self.verdict = [0.0] * 1056, [0.0] * 32
            self.features, self.active, self.logits = [0] * 480, [0] * 3072, [0.0] * 96
            self.mine, self.theirs = [0] * 33, [0] * 33
            self.sums, self.peaks, self.steering = [0] * 32, [0] * 32, [0] * 32
            self.hidden, self.mixed = [0.0] * 32, [0.0] * 32
        self.rows = rows
        for index in range(rows.cells):
            self.rings[index] = rings[index]
        signed = iter(memoryview(weights).cast("b"))
        for index in range(EMBEDDINGS * CHANNELS):
            self.embedding[index] = next(signed)
        for index in range(STAGES * CHANNELS):
            self.stage[index] = next(signed) / 64
        for index in range(2 * CHANNELS * CHANNELS):
            self.pooling[index] = next(signed) / 64
        for index in range((CHANNELS + 1) * CHANNELS):
            self.context[index] = next(signed) / 64
        for index in range(CHANNELS):
            self.verdict[index] = next(signed) / 64
        self._number_shapes()

    def _number_shapes(self) -> None:
        """A line's code is seven bits of the mover's stones and seven of the other's."""
        behind, ahead = {}, {}
        for mine in range(8):
            for theirs in range(8):
                cells = [(mine >> bit & 1) + 2 * (theirs >> bit & 1) for bit in range(3)]
                behind[mine << 7 | theirs] = _side_number(cells[::-1])
                ahead[mine << 11 | theirs << 4] = _side_number(cells)
        for low, one in behind.items():
            for high, other in ahead.items():
                larger = max(one, other)
                self.shape_of[low | high] = larger * (larger + 1) // 2 + min(one, other)

    @cython.exceptval(check=False)
    def describe(self, mover: cython.int, other: cython.int, flags: cython.p_uchar) -> cython.int:
        """Put each empty cell's five embedding numbers in `features`, and return the stage."""
        line: cython.int
        cell: cython.int
        axis: cython.int
        rows: Rows = self.rows
        menaced: cython.int = 0
        for line in range(rows.lines):  # a wall counts as both colours
            self.mine[line] = 0x1FFFF ^ (rows.held[line] | rows.held[64 * other + line]) << 3
            self.theirs[line] = 0x1FFFF ^ (rows.held[line] | rows.held[64 * mover + line]) << 3
        for cell in range(rows.cells):
            if rows.stones[cell]:
                continue
            for axis in range(3):
                line = rows.line_of[3 * cell + axis]
                place: cython.int = rows.place_of[3 * cell + axis]
                self.features[5 * cell + axis] = self.shape_of[
                    (self.mine[line] >> place & 127) << 7 | self.theirs[line] >> place & 127
                ]
            self.features[5 * cell + 3] = SHAPES + flags[cell]
            self.features[5 * cell + 4] = SHAPES + FLAGS + self.rings[cell]
            menaced |= flags[cell] >> 5
        return 4 * (rows.empties >> 3) + 2 * (rows.empties & 1) + menaced

    @cython.exceptval(check=False)
    def judge(self, mover: cython.int, other: cython.int, flags: cython.p_uchar) -> cython.float:
        """Set the `logits` of the empty cells, and return the logit of the mover's chance."""
        cell: cython.int
        channel: cython.int
        unit: cython.int
        level: cython.short
        rows: Rows = self.rows
        stage: cython.int = self.describe(mover, other, flags)
        for channel in range(CHANNELS):
            self.sums[channel] = self.peaks[channel] = 0
        for cell in range(rows.cells):
            if rows.stones[cell]:
                continue
            first: cython.int = CHANNELS * self.features[5 * cell]
            second: cython.int = CHANNELS * self.features[5 * cell + 1]
            third: cython.int = CHANNELS * self.features[5 * cell + 2]
            flag: cython.int = CHANNELS * self.features[5 * cell + 3]
            ring: cython.int = CHANNELS * self.features[5 * cell + 4]
            for channel in range(CHANNELS):
                level = (
                    self.embedding[first + channel]
                    + self.embedding[second + channel]
                    + self.embedding[third + channel]
                    + self.embedding[flag + channel]
                    + self.embedding[ring + channel]
                )
                level = min(max(level, 0), 255)
                self.active[CHANNELS * cell + channel] = level
                self.sums[channel] += level
                self.peaks[channel] = max(self.peaks[channel], level)

        for unit in range(CHANNELS):
            self.hidden[unit] = self.stage[CHANNELS * stage + unit]
            self.mixed[unit] = self.context[CHANNELS * CHANNELS + unit]
        for channel in range(CHANNELS):
            total: cython.float = self.sums[channel] / 256.0
            peak: cython.float = self.peaks[channel] / 32.0
            for unit in range(CHANNELS):
                self.hidden[unit] += (
                    total * self.pooling[CHANNELS * channel + unit]
                    + peak * self.pooling[CHANNELS * (CHANNELS + channel) + unit]
                )
        value: cython.float = 0
        for unit in range(CHANNELS):
            activity: cython.float = self.hidden[unit]
            if activity > 0:
                value += activity * self.verdict[unit]
                for channel in range(CHANNELS):
                    self.mixed[channel] += activity * self.context[CHANNELS * unit + channel]
        for channel in range(CHANNELS):
            activity = 256 * self.mixed[channel]
            self.steering[channel] = cython.cast(cython.int, min(max(activity, -32000), 32000))
        for cell in range(rows.cells):
            if not rows.stones[cell]:
                logit: cython.int = 0
                for channel in range(CHANNELS):
                    logit += self.active[CHANNELS * cell + channel] * self.steering[channel]
                self.logits[cell] = logit / 8192.0
        return value
