"""The geometry of a square board, and sets of its cells as the bits of one integer."""

from collections.abc import Iterable
from functools import cache
from string import ascii_lowercase

from ishiban.games.position import BLACK, WHITE

_DIGITS = {
    colour: bytes(ord("1") if value == colour else ord("0") for value in range(256))
    for colour in (BLACK, WHITE)
}


class Square:
    """Cells are numbered along the rows from `a1`, at the bottom left.

    >>> board = square(28)
    >>> board.name(0), board.name(27), board.name(28)
    ('a1', 'ab1', 'a2')
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.cells = size * size
        self.columns = (*ascii_lowercase, *(f"a{letter}" for letter in ascii_lowercase))[:size]
        self.rows = tuple(range(row * size, (row + 1) * size) for row in reversed(range(size)))
        self.edges = {
            BLACK: (self.rows[-1], self.rows[0]),
            WHITE: (range(0, self.cells, size), range(size - 1, self.cells, size)),
        }
        """The cells along each colour's two goal edges."""
        self._edge_bits = {
            colour: (to_bits(near), to_bits(far)) for colour, (near, far) in self.edges.items()
        }

    def name(self, cell: int) -> str:
        row, column = divmod(cell, self.size)
        return f"{self.columns[column]}{row + 1}"

    def neighbours(self, cell: int) -> list[int]:
        row, column = divmod(cell, self.size)
        last = self.size - 1
        steps = (
            (row > 0, -self.size),
            (column > 0, -1),
            (column < last, 1),
            (row < last, self.size),
        )
        return [cell + step for inside, step in steps if inside]

    def path(self, stones: bytes, colour: int) -> tuple[int, ...]:
        """Return a shortest chain between a colour's edges, or nothing if there is none."""
        unvisited = colour_bits(stones, colour)
        near, far = self._edge_bits[colour]
        waves = [unvisited & near]
        while waves[-1] and not waves[-1] & far:
            unvisited &= ~waves[-1]
            waves.append(self._spread(waves[-1]) & unvisited)
        if not waves[-1]:
            return ()
        path, allowed = [], far
        for wave in reversed(waves):
            path.append((wave & allowed).bit_length() - 1)
            allowed = self._spread(1 << path[-1])
        return tuple(reversed(path))

    def _spread(self, bits: int) -> int:
        left, right = self._edge_bits[WHITE]
        return (bits & ~right) << 1 | (bits & ~left) >> 1 | bits << self.size | bits >> self.size


@cache
def square(size: int) -> Square:
    return Square(size)


def colour_bits(stones: bytes, colour: int) -> int:
    return int(stones.translate(_DIGITS[colour])[::-1], 2)


def to_bits(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def from_bits(bits: int) -> list[int]:
    return [cell for cell, digit in enumerate(bin(bits)[:1:-1]) if digit == "1"]


def shifted(bits: int, step: int) -> int:
    """Return the set of cells from which the step leads into `bits`."""
    return bits >> step if step >= 0 else bits << -step
