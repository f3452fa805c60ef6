"""Edgecut's stones as joined shapes. Each row's path is cached, so a move redraws little."""

from functools import lru_cache

from ishiban.games.position import BLACK, COLOUR_NAMES, WHITE
from ishiban.games.square import colour_bits, from_bits
from ishiban.views.markup import Element, h

STONE_WIDTH = 0.8


@lru_cache(maxsize=2048)
def _stamped_row(size: int, row: int, bits: int, glyph: str) -> str:
    return "".join([f"M{column}.5 {size - row - 1}.5{glyph}" for column in from_bits(bits)])


def stamped(size: int, bits: int, glyph: str) -> str:
    """Repeat a relative path from the centre of each cell in a set.

    >>> stamped(2, 0b1001, "h0")
    'M0.5 1.5h0M1.5 0.5h0'
    """
    mask = (1 << size) - 1
    return "".join(
        [_stamped_row(size, row, bits >> row * size & mask, glyph) for row in range(size)]
    )


@lru_cache(maxsize=2048)
def _row_of_chains(size: int, row: int, own: int, above: int, sideways: bool) -> str:
    """Runs along the row, links to the row above, the middles of 2×2 blocks, and goal stubs."""
    y = size - row - 1
    starts, ends = from_bits(own & ~(own << 1)), from_bits(own & ~(own >> 1))
    parts = [f"M{start}.5 {y}.5h{end - start}" for start, end in zip(starts, ends, strict=True)]
    links = own & above
    parts += [f"M{column}.5 {y}.5v-1" for column in from_bits(links)]
    parts += [f"M{column + 1} {y}h0" for column in from_bits(links & links >> 1)]
    if sideways:
        parts += [f"M{x}.5 {y}.5h{out}" for x, out in ((0, -1), (size - 1, 1)) if own >> x & 1]
        parts += [f"M{x} {y}h0" for x in (0, size) if links >> min(x, size - 1) & 1]
    elif row in (0, size - 1):
        parts += [f"M{column}.5 {y}.5v{-1 if row else 1}" for column in from_bits(own)]
        parts += [f"M{column + 1} {0 if row else size}h0" for column in from_bits(own & own >> 1)]
    return "".join(parts)


def chain_path(size: int, stones: bytes, colour: int) -> str:
    """Return the lines that, stroked wide and round, make one colour's chains."""
    bits, mask = colour_bits(stones, colour), (1 << size) - 1
    rows = [bits >> row * size & mask for row in range(size + 1)]
    return "".join(
        [_row_of_chains(size, r, rows[r], rows[r + 1], colour == WHITE) for r in range(size)]
    )


@lru_cache(maxsize=8)
def chains(size: int, stones: bytes) -> Element:
    paths = {COLOUR_NAMES[colour]: chain_path(size, stones, colour) for colour in (WHITE, BLACK)}
    return h(
        "g",
        h("path.chain.under", d=paths["white"], stroke_width=0.84, transform="translate(0 .025)"),
        [h(f"path.chain.{name}", d=d, stroke_width=STONE_WIDTH) for name, d in paths.items()],
    )
