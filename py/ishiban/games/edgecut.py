"""Edgecut, by Mark Steere: swap stones out of crosscuts until one colour joins its edges.

A 2×2 block is known by its lower left cell.
"""

import re
from functools import cached_property

from ishiban.games.position import BLACK, WHITE, Cause, Position, Verdict
from ishiban.games.refusal import BadMove, BadSetup, Refusal, excerpt
from ishiban.games.square import colour_bits, from_bits, shifted, square, to_bits

_MOVE = re.compile(r"([a-z]{1,2})([0-9]{1,2})-([a-z]{1,2})([0-9]{1,2})")


class Edgecut:
    """A move is twice its lower or left cell, plus 0 for the partner to the right or 1 above."""

    family = "edgecut"

    def __init__(self, name: str, size: int, ring: bool) -> None:
        self.name = name
        self.size = size
        self.ring = ring
        self.board = square(size)
        self.rows = self.board.rows
        self.move_codes = 2 * self.board.cells
        stones = bytes(WHITE if (r + c) % 2 else BLACK for r in range(size) for c in range(size))
        self.start = Position(stones, 0, (BLACK, WHITE))

    def distance(self, block: int) -> int:
        """Measure how far out a block lies. This is the only place that knows the measure."""
        row, column = divmod(block, self.size)
        u, v = column + 1 - self.size // 2, row + 1 - self.size // 2
        return max(abs(u), abs(v)) if self.ring else u * u + v * v

    def block_cells(self, block: int) -> tuple[int, int, int, int]:
        return block, block + 1, block + self.size, block + self.size + 1

    def is_crosscut(self, stones: bytes, block: int) -> bool:
        above = block + self.size
        return stones[block] == stones[above + 1] != stones[block + 1] == stones[above]

    def blocks_at(self, cell: int) -> set[int]:
        row, column = divmod(cell, self.size)
        inside = range(self.size - 1)
        return {
            r * self.size + c
            for r in (row - 1, row)
            for c in (column - 1, column)
            if r in inside and c in inside
        }

    def swapped(self, stones: bytes, move: int) -> bytes:
        first, second = self.cells_of(move)
        after = bytearray(stones)
        after[first], after[second] = stones[second], stones[first]
        return bytes(after)

    def changes(self, stones: bytes, move: int) -> tuple[list[int], list[int]]:
        """Return the crosscuts that a swap breaks and those that it creates."""
        first, second = self.cells_of(move)
        after = self.swapped(stones, move)
        blocks = sorted(self.blocks_at(first) | self.blocks_at(second))
        changed = [b for b in blocks if self.is_crosscut(stones, b) != self.is_crosscut(after, b)]
        broken = [block for block in changed if self.is_crosscut(stones, block)]
        return broken, [block for block in changed if block not in broken]

    def apply(self, position: Position, seat: int, move: int) -> Position:
        self._check(position.stones, move)
        stones = self.swapped(position.stones, move)
        for owner, colour in enumerate(position.colours):
            if path := self.board.path(stones, colour):
                verdict = Verdict(Cause.PATH, owner, path)
                return Position(stones, None, position.colours, winner=owner, verdict=verdict)
        return Position(stones, 1 - seat, position.colours)

    def _check(self, stones: bytes, move: int) -> None:
        """A refusal for distance points at the chosen block's cells, then the offending one's."""
        first, second = self.cells_of(move)
        if second not in self.board.neighbours(first):
            raise Refusal(BadMove.UNREADABLE_MOVE, text=move)
        shared = self.blocks_at(first) & self.blocks_at(second)
        chosen = next((block for block in shared if self.is_crosscut(stones, block)), None)
        if chosen is None:
            raise Refusal(BadMove.NO_CROSSCUT, (first, second))
        _, created = self.changes(stones, move)
        nearest = min(created, key=self.distance, default=None)
        if nearest is not None and self.distance(nearest) <= self.distance(chosen):
            level = self.distance(nearest) == self.distance(chosen)
            reason = BadMove.CROSSCUT_LEVEL if level else BadMove.CROSSCUT_NEARER
            raise Refusal(reason, self.block_cells(chosen) + self.block_cells(nearest))

    def crosscuts(self, stones: bytes) -> list[int]:
        return from_bits(self._crosscut_bits(colour_bits(stones, BLACK)))

    def _crosscut_bits(self, black: int) -> int:
        across, up = black ^ black >> 1, black ^ black >> self.size
        return across & up & across >> self.size & self._blocks

    def legal_moves(self, position: Position) -> list[int]:
        rightward, upward = self.legal_bits(position)
        return sorted(
            [2 * c for c in from_bits(rightward)] + [2 * c + 1 for c in from_bits(upward)]
        )

    def declarations(self, position: Position) -> list[int]:
        return []

    def legal_bits(self, position: Position) -> tuple[int, int]:
        """Return the cells that may swap with their right neighbour, and with the one above.

        This judges every crosscut at once, which keeps a 34×34 board quick on a phone.
        """
        if position.over:
            return 0, 0
        black, size = colour_bits(position.stones, BLACK), self.size
        crosscuts = self._crosscut_bits(black)
        bottom = crosscuts & ~self._forbidden(black, 0, 1, -size)
        top = crosscuts & ~self._forbidden(black, size, 1, size)
        left = crosscuts & ~self._forbidden(black, 0, size, -1)
        right = crosscuts & ~self._forbidden(black, 1, size, 1)
        return bottom | top << size, left | right << 1

    def _forbidden(self, black: int, first: int, along: int, outward: int) -> int:
        """Return the blocks where swapping one side creates a crosscut that is no further out.

        The side's cells lie `first` and `first + along` from the block. Only the three blocks
        beyond that side, `outward` of it, can become crosscuts.
        """

        def alike(cell: int, step: int) -> int:
            return ~(shifted(black, cell) ^ shifted(black, cell + step))

        second = first + along
        straight = alike(first, outward) & alike(second, outward)
        forbidden = straight & self._no_further[outward]
        for cell, aside in ((first, -along), (second, along)):
            corner = alike(cell, outward) & alike(cell, aside) & ~alike(cell, outward + aside)
            forbidden |= corner & self._no_further[outward + aside]
        return forbidden

    @cached_property
    def _distances(self) -> dict[int, int]:
        inside = range(self.size - 1)
        return {b: self.distance(b) for b in (r * self.size + c for r in inside for c in inside)}

    @cached_property
    def _blocks(self) -> int:
        return to_bits(self._distances)

    @cached_property
    def _no_further(self) -> dict[int, int]:
        """Map each step to the blocks from which it reaches a block that is no further out."""
        distances = self._distances
        return {
            step: to_bits(
                b for b, far in distances.items() if distances.get(b + step, far + 1) <= far
            )
            for step in (r * self.size + c for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c)
        }

    def move_between(self, one: int, other: int) -> int:
        first, second = sorted((one, other))
        if second not in self.board.neighbours(first):
            names = self.cell_name(one), self.cell_name(other)
            raise Refusal(BadMove.NOT_ADJACENT, (one, other), first=names[0], second=names[1])
        return 2 * first + (second != first + 1)

    def parse(self, text: str) -> int:
        match = _MOVE.fullmatch(text)
        if not match:
            raise Refusal(BadMove.UNREADABLE_MOVE, text=excerpt(text))
        return self.move_between(self._cell(match[1], match[2]), self._cell(match[3], match[4]))

    def _cell(self, column: str, row: str) -> int:
        if column not in self.board.columns or not 1 <= int(row) <= self.size:
            raise Refusal(BadMove.OFF_BOARD, cell=column + row)
        return (int(row) - 1) * self.size + self.board.columns.index(column)

    def format(self, move: int) -> str:
        return "-".join(map(self.cell_name, self.cells_of(move)))

    def cell_name(self, cell: int) -> str:
        return self.board.name(cell)

    def cells_of(self, move: int) -> tuple[int, int]:
        cell, upward = divmod(move, 2)
        return cell, cell + (self.size if upward else 1)

    def check_setup(self, position: Position) -> None:
        black, white = position.stones.count(BLACK), position.stones.count(WHITE)
        if black != white:
            raise Refusal(BadSetup.SETUP_COUNT, black=black, white=white)
        for colour in position.colours:
            if path := self.board.path(position.stones, colour):
                raise Refusal(BadSetup.SETUP_WON, path)
