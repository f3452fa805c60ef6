"""Edgecut's stones as joined shapes. A live board is cut into bands, so a move redraws few."""

from functools import lru_cache
from math import ceil, floor

from ishiban.games.position import BLACK, WHITE
from ishiban.games.square import colour_bits, from_bits, square
from ishiban.study.games.edgecut.facts import steps_on
from ishiban.ui.board.camera import Camera
from ishiban.ui.core.markup import Element, h

CHAIN_WIDTH = 0.84
BAND = 5
"""The rows in a band. Fewer would make more nodes, and more would make longer paths to parse."""


@lru_cache(maxsize=64)
def stamped(size: int, bits: int, glyph: str) -> str:
    """Repeat a relative path from the centre of each cell in a set.

    >>> stamped(2, 0b1001, "h0")
    'M0.5 1.5h0M1.5 0.5h0'
    """
    places = (divmod(cell, size) for cell in from_bits(bits))
    return "".join([f"M{column}.5 {size - row - 1}.5{glyph}" for row, column in places])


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


def chain_path(size: int, bits: int, colour: int, rows: range | None = None) -> str:
    """Return the lines that, stroked wide and round, join a set of one colour's stones."""
    mask = (1 << size) - 1
    return "".join(
        [
            _row_of_chains(
                size, r, bits >> r * size & mask, bits >> (r + 1) * size & mask, colour == WHITE
            )
            for r in rows or range(size)
        ]
    )


def rows_in_view(size: int, camera: Camera) -> int:
    """Return, as bits, the cells of the rows that a camera shows, and of one more each way."""
    low, high = max(0, floor(size - camera.top - camera.span) - 1), ceil(size - camera.top) + 1
    return (1 << high * size) - (1 << low * size)


@lru_cache(maxsize=8)
def chains(size: int, stones: bytes, shown: int, wide: bool, band: int = 0) -> Element:
    """Lone stones are smaller, and on a wide view fainter, so that the chains stand out."""
    own = {colour: colour_bits(stones, colour) for colour in (WHITE, BLACK)}
    linked = {colour: bits & steps_on(square(size)).straight(bits) for colour, bits in own.items()}
    sets = [bits & shown for c in own for bits in (own[c] & ~linked[c], linked[c])]
    layers = zip(
        *(
            _band(size, rows, wide, *[bits & mask for bits in sets])
            for rows, mask in bands(size, band, overlap=1)
        ),
        strict=True,
    )
    return h("g", [h("g", layer) for layer in layers])


@lru_cache(maxsize=16)
def bands(size: int, band: int, overlap: int = 0) -> list[tuple[range, int]]:
    """Return each band's rows, and as bits its cells and those of `overlap` rows above it."""
    every = (range(low, min(low + (band or size), size)) for low in range(0, size, band or size))
    return [(rows, (1 << (rows.stop + overlap) * size) - (1 << rows[0] * size)) for rows in every]


@lru_cache(maxsize=64)
def _band(size: int, rows: range, wide: bool, *sets: int) -> tuple[Element, ...]:
    """Return a band's share of each layer, the lowest first."""
    lone_white, white, lone_black, black = (
        chain_path(size, bits, colour, rows)
        for bits, colour in zip(sets, (WHITE, WHITE, BLACK, BLACK), strict=True)
    )
    width, lone = (0.64, "lone.far") if wide else (0.74, "lone")
    return (
        h(f"path.chain.{lone}.white", d=lone_white, stroke_width=width),
        h(f"path.chain.{lone}.black", d=lone_black, stroke_width=width),
        h("path.chain.under", d=white + black, transform="translate(.01 .035)", stroke_width=0.88),
        h("path.chain.white", d=white, stroke_width=CHAIN_WIDTH),
        h("path.chain.black", d=black, stroke_width=CHAIN_WIDTH),
    )
