"""What can be read off a position of Edgecut without a search."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise, product

from ishiban.games.edgecut import Edgecut
from ishiban.games.position import WHITE, Position
from ishiban.games.square import Square, colour_bits, to_bits
from ishiban.study.descriptor import Facts


@lru_cache(maxsize=4)
def partners(game: Edgecut, position: Position, cell: int) -> tuple[int, ...]:
    """Return the stones that one stone may be swapped with."""
    legal = game.legal_bits(position)
    return tuple(
        other
        for other in game.board.neighbours(cell)
        if legal[abs(other - cell) > 1] >> min(cell, other) & 1
    )


def refused_swap(game: Edgecut, stones: bytes, chosen: int, created: int) -> int | None:
    """Return the swap in the chosen crosscut that would create the other one, unless two do."""
    sides = (2 * chosen, 2 * chosen + 1, 2 * (chosen + 1) + 1, 2 * (chosen + game.size))
    moves = [move for move in sides if created in game.changes(stones, move)[1]]
    return moves[0] if len(moves) == 1 else None


@dataclass(frozen=True, slots=True)
class Route:
    """A way between a colour's edges over its own stones. Each diagonal step is a crosscut."""

    cells: tuple[int, ...]
    crosscuts: int


@lru_cache(maxsize=8)
def best_route(game: Edgecut, stones: bytes, colour: int) -> Route | None:
    """Return a route over the fewest crosscuts, or None if the other colour walls it off.

    >>> from ishiban.games.catalogue import game_named
    >>> game = game_named("edgecut-8")
    >>> best_route(game, game.start.stones, WHITE).crosscuts
    7
    """
    steps = steps_on(game.board)
    near, far = (to_bits(edge) for edge in game.board.edges[colour])
    unvisited = colour_bits(stones, colour)
    stages: list[list[int]] = []
    wave = unvisited & near
    while wave:
        stages.append([])
        reached = 0
        while wave:
            stages[-1].append(wave)
            if wave & far:
                return Route(_traced(steps, stages, far), len(stages) - 1)
            reached |= wave
            unvisited &= ~wave
            wave = steps.straight(wave) & unvisited
        wave = steps.diagonal(reached) & unvisited
    return None


class Steps:
    """Moves a whole set of cells at once."""

    def __init__(self, board: Square) -> None:
        self.size = board.size
        self.left, self.right = (to_bits(edge) for edge in board.edges[WHITE])
        middle = (board.size - 1) / 2
        crosses = [0] * (board.size // 2)
        for cell in range(board.cells):
            crosses[int(min(abs(at - middle) for at in divmod(cell, board.size)))] |= 1 << cell
        self.crosses = crosses
        """The cells by their distance from the nearer of the two middle lines."""

    def _sideways(self, bits: int) -> int:
        return (bits & ~self.right) << 1 | (bits & ~self.left) >> 1

    def straight(self, bits: int) -> int:
        return self._sideways(bits) | bits << self.size | bits >> self.size

    def diagonal(self, bits: int) -> int:
        beside = self._sideways(bits)
        return beside << self.size | beside >> self.size

    def most_central(self, bits: int) -> int:
        return next(bits & cross for cross in self.crosses if bits & cross).bit_length() - 1


steps_on = cache(Steps)


def _traced(steps: Steps, stages: list[list[int]], far: int) -> tuple[int, ...]:
    """Walk back through the waves of each stage; a crosscut lies between two stages."""
    cells: list[int] = []
    allowed = far
    for waves in reversed(stages):
        first = next(index for index, wave in enumerate(waves) if wave & allowed)
        for wave in waves[first::-1]:
            cells.append(steps.most_central(wave & allowed))
            allowed = steps.straight(1 << cells[-1])
        allowed = steps.diagonal(1 << cells[-1])
    return tuple(reversed(cells))


def crossed(game: Edgecut, route: Route) -> list[int]:
    """Return the crosscuts on a route."""
    size = game.size
    return [
        min(one, other) // size * size + min(one % size, other % size)
        for one, other in pairwise(route.cells)
        if abs(one - other) not in (1, size)
    ]


def steps_apart(game: Edgecut, one: int, other: int) -> int:
    """Count the king's steps between two swaps."""
    pairs, size = product(game.cells_of(one), game.cells_of(other)), game.size
    return min(max(abs(a // size - b // size), abs(a % size - b % size)) for a, b in pairs)


def _symmetries(game: Edgecut) -> list[tuple[int, ...]]:
    """These keep each colour's edges."""
    orders = range(game.size), range(game.size)[::-1]
    return [
        tuple(row * game.size + column for row in rows for column in columns)
        for rows in orders
        for columns in orders
    ]


FACTS = Facts(_symmetries)
