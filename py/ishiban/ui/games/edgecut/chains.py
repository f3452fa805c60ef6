"""Edgecut's stones as joined shapes. Each row's path is cached, so a move redraws little."""

from functools import lru_cache
from math import ceil, floor

from ishiban.games.position import BLACK, COLOUR_NAMES, WHITE
from ishiban.games.square import colour_bits, from_bits, square
from ishiban.study.aids import steps_on
from ishiban.ui.board.camera import Camera
from ishiban.ui.core.markup import Element, h

CHAIN_WIDTH = 0.84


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


def chain_path(size: int, bits: int, colour: int) -> str:
    """Return the lines that, stroked wide and round, join a set of one colour's stones."""
    mask = (1 << size) - 1
    rows = [bits >> row * size & mask for row in range(size + 1)]
    return "".join(
        [_row_of_chains(size, r, rows[r], rows[r + 1], colour == WHITE) for r in range(size)]
    )


def rows_in_view(size: int, camera: Camera) -> int:
    """Return, as bits, the cells of the rows that a camera shows, and of one more each way."""
    low, high = max(0, floor(size - camera.top - camera.span) - 1), ceil(size - camera.top) + 1
    return (1 << high * size) - (1 << low * size)


@lru_cache(maxsize=8)
def chains(size: int, stones: bytes, shown: int, wide: bool) -> Element:
    """Lone stones are smaller, and on a wide view fainter, so that the chains stand out."""
    lone, joined = {}, {}
    for colour in (WHITE, BLACK):
        bits = colour_bits(stones, colour)
        linked = bits & steps_on(square(size)).straight(bits)
        lone[COLOUR_NAMES[colour]] = chain_path(size, bits & ~linked & shown, colour)
        joined[COLOUR_NAMES[colour]] = chain_path(size, linked & shown, colour)
    width, kind = (0.64, "lone.far") if wide else (0.74, "lone")
    return h(
        "g",
        [h(f"path.chain.{kind}.{name}", d=d, stroke_width=width) for name, d in lone.items()],
        h(
            "path.chain.under",
            d="".join(joined.values()),
            transform="translate(.01 .035)",
            stroke_width=0.88,
        ),
        [h(f"path.chain.{name}", d=d, stroke_width=CHAIN_WIDTH) for name, d in joined.items()],
    )
