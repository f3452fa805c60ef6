"""Each side's stones as an electric circuit between its edges, held at one volt and at none.

`wire` lists a side's links, the caller sets their conductances, and `solve` finds the voltages.
Results lie on a grid of spots, 36 to a row, whose frame stands for the four goal edges.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from ishiban.engine.kernels.edgecut.board import Board, lowest_bit

    Lanes = list[float]
else:
    from cython.cimports.ishiban.engine.kernels.edgecut.board import Board, lowest_bit

    Lanes = cython.typedef(cython.float[8])

# The kinds of link, in a side's own view. A link to a goal edge runs north.
_EAST = cython.declare(cython.int, 0)
_NORTH = cython.declare(cython.int, 1)
_NORTH_EAST = cython.declare(cython.int, 2)
_NORTH_WEST = cython.declare(cython.int, 3)


class Circuit:
    def __init__(self, board: Board, plain: bool) -> None:
        """A `plain` circuit has no patterns, and links all diagonals, not only crosscuts."""
        self.board = board
        self.plain = plain
        self.links = 0
        if not cython.compiled:
            self.first_link = [0] * 2
            """Black's links come first, then White's."""
            self.tails, self.heads = [0] * 5000, [0] * 5000
            self.patterns = [0] * 5000
            """16 bits of the stones around a link, 4 of their legal swaps, then its kind."""
            self.conductances = [0.0] * 5000

            self.totals = [0.0] * 2
            """Each side's conductance from edge to edge."""
            self.owners, self.voltages = [0] * 1296, [0.0] * 1296
            self.heat, self.diagonal_heat = [0.0] * 1296, [0.0] * 1296
            """The share of its circuit's heat in all the links at a spot, and in the diagonals."""
            self.flow = [0.0] * 1296
            """The share of its circuit's current that passes through a stone."""
            self.spots = [0] * 1156

            self._framed, self._movable = [0] * 38, [0] * 38
            self._nodes, self._node_spots = [0] * 1296, [0] * 660
            self._row_starts, self._row_links, self._spans = [0] * 35, [0] * 36, [0] * 35
            self._band = [0.0] * 29664
            """The negated matrix: 48 numbers a node, from its diagonal rightward."""
            self._inverses, self._currents, self._solution = [0.0] * 660, [0.0] * 660, [0.0] * 660
        size = board.size
        for cell in range(size * size):
            self.spots[cell] = self.spot(0, cell // size, cell % size)
        for side in range(2):
            for column in range(-1, size + 1):
                source, sink = self.spot(side, -1, column), self.spot(side, size, column)
                corner = column in (-1, size)
                self.owners[source] = self.owners[sink] = 2 if corner else side
                self.voltages[source] = 1.0

    @cython.exceptval(check=False)
    def wire(self, side: cython.int) -> cython.void:
        """List a side's links, row by row. Black is wired and solved before White."""
        row: cython.int
        size: cython.int = self.board.size
        if side == 0:
            self.links = 0
            for row in range(36 * (size + 2)):
                self.heat[row] = self.diagonal_heat[row] = self.flow[row] = 0.0
        self.first_link[side] = self.links
        self._number(side)
        if not self.plain:
            self._frame(side)
        view: cython.int = self.board.view(side)
        self._add_links(side, -1, _NORTH, self.board.rows[view])
        for row in range(size):
            low: cython.ulonglong = self.board.rows[view + row]
            high: cython.ulonglong = self.board.rows[view + row + 1]
            rising: cython.ulonglong = low & high >> 1
            falling: cython.ulonglong = low >> 1 & high
            if not self.plain:
                rising, falling = rising & ~(low >> 1 | high), falling & ~(low | high >> 1)
            self._row_links[row] = self.links
            self._add_links(side, row, _EAST, low & low >> 1)
            self._add_links(side, row, _NORTH, low & high)
            self._add_links(side, row, _NORTH_EAST, rising)
            self._add_links(side, row, _NORTH_WEST, falling)
        self._row_links[size] = self.links
        self._add_links(side, size - 1, _NORTH, self.board.rows[view + size - 1])

    @cython.exceptval(check=False)
    def solve(self, side: cython.int) -> cython.void:
        self._assemble(side)
        self._sweep()
        self._measure(side)

    @cython.exceptval(check=False)
    def _sweep(self) -> cython.void:
        """Factor the banded matrix as LDLᵀ, and substitute back."""
        row: cython.int
        node: cython.int
        for row in range(self.board.size):
            for node in range(self._row_starts[row], self._row_starts[row + 1]):
                self._eliminate(node, self._spans[row])
        for row in range(self.board.size - 1, -1, -1):
            for node in range(self._row_starts[row + 1] - 1, self._row_starts[row] - 1, -1):
                self._substitute(node, self._spans[row])

    @cython.exceptval(check=False)
    def spot(self, side: cython.int, row: cython.int, column: cython.int) -> cython.int:
        return 36 * column + row + 37 if side else 36 * row + column + 37

    @cython.exceptval(check=False)
    def _number(self, side: cython.int) -> cython.void:
        """Stones are nodes from 40 on, so that elimination may look back past the first."""
        row: cython.int
        node: cython.int = 40
        view: cython.int = self.board.view(side)
        for row in range(self.board.size):
            self._row_starts[row] = node
            stones: cython.ulonglong = self.board.rows[view + row]
            while stones:
                spot: cython.int = self.spot(side, row, lowest_bit(stones))
                stones &= stones - 1
                self._nodes[spot], self._node_spots[node], self.owners[spot] = node, spot, side
                node += 1
        self._row_starts[self.board.size] = node

    @cython.exceptval(check=False)
    def _frame(self, side: cython.int) -> cython.void:
        """Copy the view two rows up and one column right, with its goal edges as own stones."""
        row: cython.int
        size: cython.int = self.board.size
        self.board.find_swaps(side)
        view: cython.int = self.board.view(side)
        for row in range(size):
            at: cython.int = view + row
            across: cython.ulonglong = self.board.across[at]
            self._framed[row + 2] = self.board.rows[at] << 1
            self._movable[row + 2] = across | across << 1 | self.board.upward[at]
            self._movable[row + 2] |= self.board.upward[at - 1]
        for row in range(2):
            self._framed[row] = self._framed[size + 2 + row] = self.board.full << 2 | 3

    @cython.exceptval(check=False)
    def _add_links(
        self, side: cython.int, row: cython.int, kind: cython.int, cells: cython.ulonglong
    ) -> cython.void:
        """A link is known by the lower left cell of the box around it."""
        link: cython.int = self.links
        rise: cython.int = kind != _EAST
        run: cython.int = kind in (_EAST, _NORTH_EAST)
        tail: cython.int = self.spot(side, row, kind == _NORTH_WEST)
        head: cython.int = self.spot(side, row + rise, run)
        stride: cython.int = 36 if side else 1
        if not self.plain:
            self._add_patterns(side, row, kind, cells)
        while cells:
            column: cython.int = lowest_bit(cells)
            cells &= cells - 1
            self.tails[link] = tail + stride * column
            self.heads[link] = head + stride * column
            if self.plain:
                self.patterns[link] = kind << 20
            link += 1
        self.links = link

    @cython.exceptval(check=False)
    def _add_patterns(
        self, side: cython.int, row: cython.int, kind: cython.int, cells: cython.ulonglong
    ) -> cython.void:
        """A straight link's swaps say which of its stones can move, and at which goal it lies.

        A crosscut's say which of its sides can be swapped.
        """
        link: cython.int = self.links
        fixed: cython.ulonglong = kind << 20
        window: cython.ulonglong = 0xFFFF
        left: cython.ulonglong = self._movable[row + 2]
        right: cython.ulonglong = left >> 1
        bottom: cython.ulonglong = 0
        top: cython.ulonglong = 0
        if kind == _EAST:
            window = 0x0FFF
        elif kind == _NORTH:
            window, right = 0x7777, self._movable[row + 3]
            fixed |= (row < 0) << 18 | (row == self.board.size - 1) << 19
        else:
            at: cython.int = self.board.view(side) + row
            left, right = self.board.upward[at], self.board.upward[at] >> 1
            bottom, top = self.board.across[at], self.board.across[at + 1]
        lower: cython.ulonglong = self._framed[row + 1]
        low: cython.ulonglong = self._framed[row + 2] << 4
        high: cython.ulonglong = self._framed[row + 3] << 8
        higher: cython.ulonglong = self._framed[row + 4] << 12
        right, bottom, top = right << 1, bottom << 2, top << 3
        while cells:
            column: cython.int = lowest_bit(cells)
            cells &= cells - 1
            stones: cython.ulonglong = lower >> column & 0xF | low >> column & 0xF0
            stones |= high >> column & 0xF00 | higher >> column & 0xF000
            swaps: cython.ulonglong = left >> column & 1 | right >> column & 2
            swaps |= bottom >> column & 4 | top >> column & 8
            self.patterns[link] = stones & window | swaps << 16 | fixed
            link += 1

    @cython.exceptval(check=False)
    def _assemble(self, side: cython.int) -> cython.void:
        """Fill the matrix, and find how far from the diagonal each row of stones can reach."""
        index: cython.int
        link: cython.int
        row: cython.int
        node: cython.int
        size: cython.int = self.board.size
        end: cython.int = self._row_starts[size]
        for index in range(48 * 40, 48 * end):
            self._band[index] = 0.0
        for index in range(end):
            self._currents[index] = 0.0
        for link in range(self.first_link[side], self._row_links[0]):
            node = self._nodes[self.heads[link]]
            self._currents[node] = self.conductances[link]
            self._band[48 * node] -= self.conductances[link]
        for link in range(self._row_links[size], self.links):
            self._band[48 * self._nodes[self.tails[link]]] -= self.conductances[link]
        before: cython.int = 0
        for row in range(size):
            longest: cython.int = 0
            for link in range(self._row_links[row], self._row_links[row + 1]):
                node = self._nodes[self.tails[link]]
                step: cython.int = self._nodes[self.heads[link]] - node
                conductance: cython.float = self.conductances[link]
                self._band[48 * node + step] = conductance
                self._band[48 * node] -= conductance
                self._band[48 * (node + step)] -= conductance
                longest = max(longest, step)
            self._spans[row] = max(longest, before)
            before = longest

    @cython.exceptval(check=False)
    def _eliminate(self, node: cython.int, span: cython.int) -> cython.void:
        """Fold the earlier nodes into one node's row.

        Eight sums at a time stay in two SIMD registers. Rows end in zeros, so no loop has a rest.
        """
        sums: Lanes
        if not cython.compiled:
            sums = [0.0] * 8
        lane: cython.int
        back: cython.Py_ssize_t
        start: cython.Py_ssize_t
        here: cython.Py_ssize_t = node
        current: cython.float = self._currents[here]
        for start in range(0, span + 1, 8):
            for lane in range(8):
                sums[lane] = self._band[48 * here + start + lane]
            for back in range(span - start, 0, -1):
                at: cython.Py_ssize_t = 48 * here - 47 * back
                factor: cython.float = self._band[at] * self._inverses[here - back]
                for lane in range(8):
                    sums[lane] += factor * self._band[at + start + lane]
                if start == 0:
                    current += factor * self._currents[here - back]
            for lane in range(8):
                self._band[48 * here + start + lane] = sums[lane]
        self._currents[here] = current
        # An island's last pivot is zero but for rounding. The floor leaves it at no volts.
        floor: cython.float = 1e-3
        one: cython.float = 1.0
        self._inverses[here] = one / max(-self._band[48 * here], floor)

    @cython.exceptval(check=False)
    def _substitute(self, node: cython.int, span: cython.int) -> cython.void:
        """The three newest voltages are read singly: a SIMD load would wait for their stores."""
        sums: Lanes
        if not cython.compiled:
            sums = [0.0] * 8
        lane: cython.int
        step: cython.Py_ssize_t
        here: cython.Py_ssize_t = node
        for lane in range(8):
            sums[lane] = self._band[48 * here + 4 + lane] * self._solution[here + 4 + lane]
        for step in range(12, span + 1, 8):
            for lane in range(8):
                sums[lane] += (
                    self._band[48 * here + step + lane] * self._solution[here + step + lane]
                )
        for lane in range(4):
            sums[lane] += sums[lane + 4]
        current: cython.float = (sums[0] + sums[2]) + (sums[1] + sums[3]) + self._currents[here]
        for step in range(3, 0, -1):
            current += self._band[48 * here + step] * self._solution[here + step]
        self._solution[here] = current * self._inverses[here]
        self.voltages[self._node_spots[here]] = self._solution[here]

    @cython.exceptval(check=False)
    def _measure(self, side: cython.int) -> cython.void:
        link: cython.int
        total: cython.float = 1e-6
        for link in range(self._row_links[self.board.size], self.links):
            total += self.conductances[link] * self.voltages[self.tails[link]]
        self.totals[side] = total
        scale: cython.float = 1.0 / total
        for link in range(self.first_link[side], self.links):
            tail: cython.int = self.tails[link]
            head: cython.int = self.heads[link]
            drop: cython.float = self.voltages[tail] - self.voltages[head]
            share: cython.float = self.conductances[link] * drop * drop * scale
            diagonal: cython.float = share * (self.patterns[link] >> 21)
            current: cython.float = self.conductances[link] * abs(drop) * scale / 2
            self.flow[tail] += current
            self.flow[head] += current
            self.heat[tail] += share
            self.heat[head] += share
            self.diagonal_heat[tail] += diagonal
            self.diagonal_heat[head] += diagonal
