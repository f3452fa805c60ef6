"""Edgecut's stones as one word a row, and the swaps that are legal among them.

A side is a seat: 0 is Black and 1 is White. Each side has a view of the board in which it runs from
the bottom row to the top. White's is the board transposed, which changes no rule.
"""

from __future__ import annotations

import cython

if not cython.compiled:

    def _lowest_bit(bits: int) -> int:
        return (bits & -bits).bit_length() - 1

    lowest_bit = _lowest_bit

_WHITE, _BLACK = 1, 2


class Board:
    def __init__(self, size: int, distances: list[int]) -> None:
        """`distances` says how far out each 2×2 block lies, by its lower left cell."""
        if size not in range(4, 35, 2) or len(distances) != size * size:
            raise ValueError(f"no board has size {size} and {len(distances)} distances")
        self.size = size
        self.rings = distances[0] == distances[1]
        """Whether the blocks along an edge are all equally far out."""
        self.full = 2**size - 1
        self.key = 0
        """A hash of the stones."""
        if not cython.compiled:
            self.keys = [0] * 1157
            """One for a black stone on each cell, and the last for White's turn."""
            self.rows = [0] * 80
            """Each side's own stones, from `view(side)` on, between rows of zeros."""
            self.across = [0] * 80
            self.upward = [0] * 80
            """After `find_swaps`: the cells that may swap to the right, and upward."""
            self.row_of = [0] * 1156
            self.column_of = [0] * 1156
            self._no_further = [0] * 360
            """For each row and each of 3×3 steps: the blocks from which it leads no further out."""
        state = int("9E3779B97F4A7C15", 16)
        for cell in range(1157):
            state ^= (state << 13) % 2**64
            state ^= state >> 7
            state ^= (state << 17) % 2**64
            self.keys[cell] = state
        for cell in range(size * size):
            self.row_of[cell], self.column_of[cell] = divmod(cell, size)
        inside = range(size - 1)
        for row in inside:
            for step in range(9):
                up, right = step // 3 - 1, step % 3 - 1
                blocks = [c for c in inside if row + up in inside and c + right in inside]
                here, there = row * size, (row + up) * size + right
                self._no_further[9 * row + step] = sum(
                    [2**c for c in blocks if distances[there + c] <= distances[here + c]]
                )

    def load(self, stones: bytes) -> None:
        cell: cython.int
        one: cython.ulonglong = 1
        cells: cython.int = self.size * self.size
        if not len(stones) == 2 * stones.count(_BLACK) == 2 * stones.count(_WHITE) == cells:
            raise ValueError(f"the board needs {cells // 2} stones of each colour")
        self.key = 0
        for cell in range(80):
            self.rows[cell] = 0
        for cell in range(cells):
            if stones[cell] == _BLACK:
                self.key ^= self.keys[cell]
                self.rows[self.view(0) + self.row_of[cell]] |= one << self.column_of[cell]
            else:
                self.rows[self.view(1) + self.column_of[cell]] |= one << self.row_of[cell]

    @cython.exceptval(check=False)
    def view(self, side: cython.int) -> cython.int:
        """Return where a side's bottom row lies in `rows`, `across` and `upward`."""
        return 40 * side + 2

    @cython.exceptval(check=False)
    def swap(self, move: cython.int) -> cython.void:
        """Swap two unlike stones. Doing it again takes it back."""
        one: cython.ulonglong = 1
        row: cython.int = self.row_of[move >> 1]
        column: cython.int = self.column_of[move >> 1]
        up: cython.int = move & 1
        self.key ^= self.keys[move >> 1] ^ self.keys[(move >> 1) + (self.size if up else 1)]
        self.rows[self.view(0) + row] ^= one << column
        self.rows[self.view(0) + row + up] ^= one << (column + 1 - up)
        self.rows[self.view(1) + column] ^= one << row
        self.rows[self.view(1) + column + 1 - up] ^= one << (row + up)

    @cython.exceptval(check=False)
    def move_at(
        self, side: cython.int, row: cython.int, column: cython.int, upward: cython.int
    ) -> cython.int:
        """Return the move that swaps a cell of a side's view upward (1) or to the right (0)."""
        if side:
            return 2 * (column * self.size + row) + 1 - upward
        return 2 * (row * self.size + column) + upward

    @cython.exceptval(check=False)
    def find_swaps(self, side: cython.int) -> cython.void:
        row: cython.int
        for row in range(self.view(side), self.view(side) + self.size):
            self.across[row] = self.upward[row] = 0
        for row in range(self.size - 1):
            self._add_swaps(side, row)

    @cython.exceptval(check=False)
    def find_swaps_near(self, side: cython.int, middle: cython.int) -> cython.void:
        """Find those within one row of the `middle`. This spoils the others."""
        row: cython.int
        for row in range(self.view(side) + middle - 2, self.view(side) + middle + 3):
            self.across[row] = self.upward[row] = 0
        for row in range(max(middle - 2, 0), min(middle + 2, self.size - 1)):
            self._add_swaps(side, row)

    @cython.exceptval(check=False)
    def is_legal(self, move: cython.int) -> cython.bint:
        """Judge one move alone. This spoils what `find_swaps` found."""
        row: cython.int = self.row_of[move >> 1]
        at: cython.int = self.view(0) + row
        self.across[at] = self.upward[at] = 0
        if row < self.size - 1:
            self._add_swaps(0, row)
        if move & 1:
            return self.upward[at] >> self.column_of[move >> 1] & 1 != 0
        if row > 0:
            self._add_swaps(0, row - 1)
        return self.across[at] >> self.column_of[move >> 1] & 1 != 0

    @cython.exceptval(check=False)
    def list_moves(self, moves: cython.p_int) -> cython.int:
        row: cython.int
        up: cython.int
        cells: cython.ulonglong
        count: cython.int = 0
        self.find_swaps(0)
        for row in range(self.size):
            for up in range(2):
                cells = self.upward[self.view(0) + row] if up else self.across[self.view(0) + row]
                while cells:
                    moves[count] = self.move_at(0, row, lowest_bit(cells), up)
                    count += 1
                    cells &= cells - 1
        return count

    @cython.exceptval(check=False)
    def _add_swaps(self, side: cython.int, row: cython.int) -> cython.void:
        """Add the legal swaps of the crosscuts between a row and the next.

        Swapping one side of a crosscut can only create the three blocks beyond that side: the one
        straight ahead and the two at its corners. Each is barred where it is no further out.
        """
        at: cython.int = self.view(side) + row
        steps: cython.int = 9 * row
        low: cython.ulonglong = self.rows[at]
        high: cython.ulonglong = self.rows[at + 1]
        crosscuts: cython.ulonglong = (low ^ low >> 1) & (high ^ high >> 1) & (low ^ high)
        crosscuts &= self.full >> 1
        left: cython.ulonglong = ~(low ^ low << 1) & ~(high ^ high << 1)
        right: cython.ulonglong = left >> 2 & self._no_further[steps + 5]
        left &= self._no_further[steps + 3]
        top: cython.int
        for top in range(2):
            edge: cython.ulonglong = high if top else low
            beyond: cython.ulonglong = self.rows[at + 3 * top - 1]
            same: cython.ulonglong = ~(edge ^ beyond)
            # A corner block becomes a crosscut by either swap that changes the corner's stone.
            corner: cython.ulonglong = same & ~(edge ^ edge << 1) & (edge ^ beyond << 1)
            barred: cython.ulonglong = corner & self._no_further[steps + 6 * top]
            left |= barred
            corner = (same & ~(edge ^ edge >> 1) & (edge ^ beyond >> 1)) >> 1
            corner &= self._no_further[steps + 6 * top + 2]
            right |= corner
            barred |= corner | (same & same >> 1 & self._no_further[steps + 6 * top + 1])
            self.across[at + top] |= crosscuts & ~barred
        self.upward[at] |= (crosscuts & ~left) | (crosscuts & ~right) << 1
