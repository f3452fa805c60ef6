"""Yavalath's board: hexagonal tiles in a slab, with round stones on them."""

from functools import cached_property, lru_cache
from random import Random
from zlib import crc32

from ishiban.games.game import move_cells
from ishiban.games.position import BLACK, COLOUR_NAMES, EMPTY, RED, WHITE
from ishiban.ui.board.grid import grid_cell, grid_row
from ishiban.ui.board.pen import dots, n, polygon, text
from ishiban.ui.board.sights import last_cells
from ishiban.ui.board.sketch import numbered, sketch
from ishiban.ui.board.state import BoardState
from ishiban.ui.board.stone import lighting, stone
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.scene import Scene, Tint
from ishiban.ui.core.settings import Settings
from ishiban.ui.core.words import Words
from ishiban.ui.games.yavalath import marks
from ishiban.ui.games.yavalath.marks import outline
from ishiban.ui.games.yavalath.surface import CORNER, ROW_HEIGHT, Hexes
from ishiban.ui.games.yavalath.tints import tinted

ROUNDING = 0.5
"""The width of the stroke that rounds the slab's corners."""


class HexPainter:
    def __init__(self, surface: Hexes) -> None:
        self.surface = surface
        self.game = surface.game
        self.cells = range(len(self.game.start.stones))
        extent = surface.extent
        self._radius = extent / 2 - ROUNDING / 2 - 0.02
        narrow = 2 * (self._radius * ROW_HEIGHT + ROUNDING / 2 + 0.1)
        wide, high = (narrow, extent + 0.16) if surface.turned else (extent, narrow)
        self.view_box = " ".join(map(n, ((extent - wide) / 2, (extent - high) / 2, wide, high)))

    def draw(
        self, scene: Scene, board: BoardState | None, settings: Settings, words: Words
    ) -> list[Element | None]:
        surface, stones, last = self.surface, scene.position.stones, last_cells(scene)
        light = "live" if board else f"still-{crc32(stones):x}"
        fresh = last if board and board.advanced else ()
        numbers = _move_numbers(scene) if numbered(scene, settings) else {}
        signs = marks.signs(scene, surface.game)
        busy = {*signs, *(c for mark in scene.marks for c in move_cells(self.game, mark.move))}
        busy.update(mark.cells[-1] for mark in scene.sketch if mark.cells)
        tints = [tint for tint in scene.tints if tint.move in self.cells]
        busy.update(tint.move for tint in tints if tint.label)
        drawing = h(
            "g",
            lighting(light),
            self._slab,
            h("g", [tinted(surface, tint) for tint in tints]) if tints else None,
            h("path.lit", d="".join(outline(surface, cell) for cell in last)),
            h(
                "g",
                [self._names[c] if not stones[c] and c not in busy else None for c in self.cells],
            )
            if settings.coordinates
            else None,
            h("g", [_stone(surface, c, stones[c], c in fresh, light) for c in self.cells]),
            marks.aids(scene, surface, signs),
            marks.marks(scene, surface, board, light, numbered=bool(numbers)),
            h("g", [_number(surface, c, stones[c], number) for c, number in numbers.items()]),
            sketch(scene, surface),
            aria_hidden=True,
        )
        return [drawing, *(self._grid(scene, board, words) if board else ())]

    @cached_property
    def _rim(self) -> str:
        surface = self.surface
        return polygon(surface.placed(0, 0), [self._radius] * 6, 0 if surface.turned else 1 / 12)

    @cached_property
    def _grain(self) -> str:
        """Return faint, uneven lines along the rows, each ending at the slab's rim."""
        chance, reach, lines = Random(0), self._radius * ROW_HEIGHT, []
        y = -reach
        while (y := y + chance.uniform(0.03, 0.2)) < reach:
            half = self._radius * (1 - abs(y) / reach / 2) + 0.1
            bends = [y + chance.uniform(-0.13, 0.13) for _ in range(2)]
            points = ((-half, y), (-half / 3, bends[0]), (half / 3, bends[1]), (half, y))
            start, *rest = (" ".join(map(n, self.surface.placed(*point))) for point in points)
            lines.append(f"M{start}C{' '.join(rest)}")
        return "".join(lines)

    @cached_property
    def _slab(self) -> Element:
        tiles = "".join(outline(self.surface, cell, CORNER - 0.075) for cell in self.cells)
        extent = self.surface.extent
        return h(
            "g",
            h("rect.field", width=n(extent), height=n(extent)),
            h("path.slab-side", d=self._rim, stroke_width=ROUNDING, transform="translate(0 .08)"),
            h("path.slab", d=self._rim, stroke_width=ROUNDING),
            h("path.tile-side", d=tiles, transform="translate(0 -.022)"),
            h("path.tile", d=tiles),
            h("path.grain", d=self._grain),
        )

    @cached_property
    def _names(self) -> list[Element]:
        centre, name = self.surface.centre, self.game.cell_name
        return [text("cell-name", centre(cell), 0.24, name(cell)) for cell in self.cells]

    def _grid(self, scene: Scene, board: BoardState, words: Words) -> list[Element]:
        stones, notes = scene.position.stones, marks.notes(scene, self.game, board)
        tints = {tint.move: tint for tint in scene.tints}
        return [
            grid_row(
                number,
                [
                    _cell(self.surface, c, stones[c], notes.get(c, ()), tints.get(c), words)
                    for c in row
                ],
            )
            for number, row in enumerate(self.game.rows, 1)
        ]

    def motion(self, scene: Scene, board: BoardState) -> None:
        """A stone lands where it is drawn."""

    def inset(self, scene: Scene, board: BoardState) -> None:
        return None

    def thumbnail(self, stones: bytes) -> Element:
        def discs(kind: str, colour: int, width: float) -> Element:
            places = (self.surface.centre(c) for c in self.cells if stones[c] == colour)
            return h(f"path.chain.{kind}", d=dots(places), stroke_width=width)

        return h(
            "svg.diagram.thumbnail",
            h("path.slab", d=self._rim, stroke_width=ROUNDING),
            discs("hollow", EMPTY, 0.8),
            [discs(COLOUR_NAMES[colour], colour, 0.92) for colour in (WHITE, BLACK, RED)],
            viewBox=self.view_box,
            aria_hidden=True,
        )

    def legend(self, scene: Scene, words: Words) -> list[tuple[Element | None, str]]:
        return marks.legend(scene, words)


def _move_numbers(scene: Scene) -> dict[int, int]:
    moves = enumerate(scene.moves, 1)
    return {cell: number for number, move in moves for cell in move_cells(scene.game, move)}


@lru_cache(maxsize=512)
def _stone(surface: Hexes, cell: int, colour: int, fresh: bool, light: str) -> Element | None:
    if colour == EMPTY:
        return None
    return stone(surface.centre(cell), colour, light, "fresh" if fresh else "")


@lru_cache(maxsize=256)
def _number(surface: Hexes, cell: int, colour: int, number: int) -> Element:
    return text(f"number.{COLOUR_NAMES[colour]}", surface.centre(cell), 0.36, str(number))


@lru_cache(maxsize=512)
def _cell(
    surface: Hexes, cell: int, colour: int, notes: tuple[str, ...], tint: Tint | None, words: Words
) -> Element:
    x, y = surface.centre(cell)
    described = grid_cell(surface.game, cell, colour, notes, words)
    if tint and tint.label:
        key = "openings.estimate" if tint.percent else f"openings.verdict.{tint.verdict}"
        described["aria_label"] += words("board.comma") + words(key, percent=tint.percent)
    return h(
        "g.cell",
        h("path.reach", d=outline(surface, cell, CORNER)),
        h("circle.ghost", cx=n(x), cy=n(y), r=0.4) if colour == EMPTY else None,
        data_cell=surface.game.cell_name(cell),
        data_verdict=tint.verdict if tint else None,
        **described,
    )
