"""A small network that judges a quiet Yavalath position from the patterns around its empty cells.

A cell's channels are the rectified sum of five embeddings: the shape of each of its three lines
(three cells each way), its tactical flags and its ring. Their sums and peaks over the board feed
one hidden layer, which gives the value, and the vector that turns channels into move logits.
`tools/training` holds the same network in PyTorch.

A line's shape is that of one colour's stones and of those of the colour that must block it. The
network for a trio of live seats therefore sees each line three times. It also sees where a threat
could not be met, and it gives a value for each seat.
"""

from __future__ import annotations

import cython

if not cython.compiled:  # compiled, these come from patterns.pxd
    from .rows import Rows

    CHANNELS = 32
    SHAPES, FLAGS, RINGS, STAGES = 820, 64, 6, 48
    EMBEDDINGS = SHAPES + FLAGS + RINGS
    DANGERS = 16
    TRIO_EMBEDDINGS = EMBEDDINGS + 2 * SHAPES + DANGERS
    FEATURES = 12
    """A cell's room in `features`. Two seats use the first five."""

WEIGHT_COUNT = CHANNELS * (EMBEDDINGS + STAGES + 2 * CHANNELS + CHANNELS + 1 + 1)
"""Signed bytes: embeddings in 32nds; then stage, pooling, context and verdict in 64ths."""
TRIO_WEIGHT_COUNT = WEIGHT_COUNT + CHANNELS * (TRIO_EMBEDDINGS - EMBEDDINGS + 2)


def _side_number(cells: list[int]) -> int:
    """Number the 40 views along a ray. Nothing counts beyond a wall (3): an edge or dead stone."""
    number = 0
    for cell in cells:
        if cell == 3:
            break
        number = 3 * number + cell + 1
    return number


class Patterns:
    def __init__(self, rows: Rows, rings: list[int], weights: bytes, trio: bool = False) -> None:
        index: cython.int
        count = TRIO_WEIGHT_COUNT if trio else WEIGHT_COUNT
        if rows is None or len(rings) != rows.cells or not 0 <= min(rings) <= max(rings) < RINGS:
            raise ValueError("the rings do not fit the board")
        if len(weights) != count:
            raise ValueError(f"the network has {count} weights, not {len(weights)}")
        if not cython.compiled:
            self.shape_of, self.rings, self.embedding = [0] * 16384, [0] * 96, [0] * 81504
            self.stage, self.pooling = [0.0] * 1536, [0.0] * 2048
            self.context, self.verdict = [0.0] * 1056, [0.0] * 96
            self.features, self.active, self.logits = [0] * 1152, [0] * 3072, [0.0] * 96
            self.mine, self.theirs = [0] * 33, [0] * 33
            self.sums, self.peaks, self.steering = [0] * 32, [0] * 32, [0] * 32
            self.hidden, self.mixed = [0.0] * 32, [0.0] * 32
            self.standing, self.dangers = [0.0] * 3, [0] * 96
        self.rows, self.trio = rows, trio
        for index in range(rows.cells):
            self.rings[index] = rings[index]
        signed = iter(memoryview(weights).cast("b"))
        for index in range((TRIO_EMBEDDINGS if trio else EMBEDDINGS) * CHANNELS):
            self.embedding[index] = next(signed)
        for index in range(STAGES * CHANNELS):
            self.stage[index] = next(signed) / 64
        for index in range(2 * CHANNELS * CHANNELS):
            self.pooling[index] = next(signed) / 64
        for index in range((CHANNELS + 1) * CHANNELS):
            self.context[index] = next(signed) / 64
        for index in range((3 if trio else 1) * CHANNELS):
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
        """Put each empty cell's embedding numbers in `features`, and return the stage.

        `other` is the colour that must block the mover. A trio's `dangers` are already set.
        """
        cell: cython.int
        rows: Rows = self.rows
        menaced: cython.int = 0
        self._view(mover, other, 0, 0)
        if self.trio:
            self._view(6 - mover - other, mover, 5, EMBEDDINGS)
            self._view(other, 6 - mover - other, 8, EMBEDDINGS + SHAPES)
        for cell in range(rows.cells):
            if rows.stones[cell]:
                continue
            self.features[FEATURES * cell + 3] = SHAPES + flags[cell]
            self.features[FEATURES * cell + 4] = SHAPES + FLAGS + self.rings[cell]
            self.features[FEATURES * cell + 11] = TRIO_EMBEDDINGS - DANGERS + self.dangers[cell]
            menaced |= self.dangers[cell] >> 3 if self.trio else flags[cell] >> 5
        return 4 * (rows.empties >> 3) + 2 * (rows.empties & 1) + menaced

    @cython.exceptval(check=False)
    def _view(
        self, one: cython.int, other: cython.int, slot: cython.int, offset: cython.int
    ) -> cython.void:
        """Fill three of each empty cell's features with the shapes that two colours make."""
        line: cython.int
        cell: cython.int
        axis: cython.int
        rows: Rows = self.rows
        for line in range(rows.lines):  # a wall counts as both colours
            self.mine[line] = 0x1FFFF ^ (rows.held[line] | rows.held[64 * other + line]) << 3
            self.theirs[line] = 0x1FFFF ^ (rows.held[line] | rows.held[64 * one + line]) << 3
        for cell in range(rows.cells):
            if rows.stones[cell]:
                continue
            for axis in range(3):
                line = rows.line_of[3 * cell + axis]
                place: cython.int = rows.place_of[3 * cell + axis]
                code: cython.int = (self.mine[line] >> place & 127) << 7
                code |= self.theirs[line] >> place & 127
                self.features[FEATURES * cell + slot + axis] = offset + self.shape_of[code]

    @cython.exceptval(check=False)
    def _gather(self, cell: cython.int) -> cython.int:
        """Sum a cell's last eight embeddings in the spare row after them all, and say where."""
        slot: cython.int
        channel: cython.int
        spare: cython.int = CHANNELS * TRIO_EMBEDDINGS
        for channel in range(CHANNELS):
            self.steering[channel] = 0
        for slot in range(4, FEATURES):
            row: cython.int = CHANNELS * self.features[FEATURES * cell + slot]
            for channel in range(CHANNELS):
                self.steering[channel] += self.embedding[row + channel]
        for channel in range(CHANNELS):
            self.embedding[spare + channel] = self.steering[channel]
        return spare

    @cython.exceptval(check=False)
    def judge(self, mover: cython.int, other: cython.int, flags: cython.p_uchar) -> cython.float:
        """Set the `logits` of the empty cells, and return the logit of the mover's chance.

        For a trio, `standing` gets the logits of all seats, in playing order from the mover.
        """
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
            first: cython.int = CHANNELS * self.features[FEATURES * cell]
            second: cython.int = CHANNELS * self.features[FEATURES * cell + 1]
            third: cython.int = CHANNELS * self.features[FEATURES * cell + 2]
            flag: cython.int = CHANNELS * self.features[FEATURES * cell + 3]
            ring: cython.int = CHANNELS * self.features[FEATURES * cell + 4]
            if self.trio:
                ring = self._gather(cell)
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
        self.standing[0] = self.standing[1] = self.standing[2] = 0
        for unit in range(CHANNELS):
            activity: cython.float = self.hidden[unit]
            if activity > 0:
                for channel in range(3):
                    self.standing[channel] += activity * self.verdict[CHANNELS * channel + unit]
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
        return self.standing[0]
