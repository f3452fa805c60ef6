"""The circles, arrows and labels that a user has drawn. Each colour has a shape of its own."""

from math import dist

from ishiban.games.game import Game
from ishiban.records.model.marks import Ink, Mark, Marks, Shape
from ishiban.ui.board.events import Point
from ishiban.ui.board.pen import between, box, chevron, line, n, polygon, ring, text
from ishiban.ui.board.surface import Surface
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.settings import Settings

NUMBERS = Mark(Shape.NUMBERS)
_DASHES = {Ink.RED: (2.2, 2.6), Ink.BLUE: (0.01, 2.1)}
"""In widths of the line."""


def numbered(scene: Scene, settings: Settings) -> bool:
    return settings.numbers or NUMBERS in scene.sketch


def sketch(scene: Scene, surface: Surface, span: float = 0) -> Element | None:
    """Draw the marks. They grow where `span` cells across the view would make them too small."""
    if not scene.sketch:
        return None
    size = max(1, span / 12)
    marks = (mark for mark in scene.sketch if mark.cells)
    return h("g", [drawn(mark, [*map(surface.centre, mark.cells)], size) for mark in marks])


def drawn(mark: Mark, places: list[Point], size: float = 1) -> Element:
    kind, width = f"g.sketch.{mark.ink.name.lower()}-ink", 0.085 * size
    if mark.shape is Shape.LABEL:
        plate = _figure(mark.ink, places[0], 0.33 * size)
        wide = sum(1 if char.isascii() else 1.6 for char in mark.text)
        room = 0.6 if mark.ink is Ink.YELLOW else 0.74
        return h(
            kind,
            h("path.plate", d=plate, stroke_width=n(width / 2)),
            text("on-plate", places[0], size * min(0.42, room / wide), mark.text),
        )
    if mark.shape is Shape.CIRCLE:
        return h(kind, _strokes(width, (_figure(mark.ink, places[0], 0.33 * size), None)))
    start, end = places
    length, width = dist(start, end), width * 1.3
    tail, tip = between(start, end, 0.14 / length), between(start, end, 1 - 0.14 / length)
    head = chevron(start, tip, 0.22 * size)
    if mark.ink is Ink.YELLOW:
        head += chevron(start, between(start, end, 1 - (0.14 + 0.3 * size) / length), 0.22 * size)
    dashes = " ".join(n(width * part) for part in _DASHES.get(mark.ink, ()))
    return h(kind, _strokes(width, (line([tip, tail]), dashes or None), (head, None)))


def _strokes(width: float, *paths: tuple[str, str | None]) -> list[Element]:
    return [
        h(f"path.{layer}", d=shape, stroke_width=n(width * scale), stroke_dasharray=dashes)
        for layer, scale in (("casing", 1.6), ("line", 1))
        for shape, dashes in paths
    ]


def _figure(ink: Ink, at: Point, radius: float) -> str:
    match ink:
        case Ink.GREEN:
            return ring(at, radius)
        case Ink.RED:
            return box([at], radius * 0.88, radius * 0.12)
        case Ink.BLUE:
            return polygon(at, [radius * 1.24] * 4)
    return polygon(at, [radius * 1.36] * 3)


def mark_told(game: Game, mark: Mark) -> Phrase:
    cells = dict(zip(("cell", "to"), map(game.cell_name, mark.cells), strict=False))
    ink = mark.ink.name.lower()
    figure, colour = phrase(f"marks.figure.{ink}"), phrase(f"marks.ink.{ink}")
    key = f"marks.told.{mark.shape.name.lower()}"
    return phrase(key, figure=figure, colour=colour, text=mark.text, **cells)


def marks_told(game: Game, marks: Marks) -> list[Phrase]:
    return [mark_told(game, mark) for mark in marks]
