"""What is pointed out on Yavalath's board: the last move, the deciding row, aids and advice."""

from collections import defaultdict
from functools import cache
from typing import TypeAlias

from ishiban.games.game import move_cells
from ishiban.games.position import COLOUR_NAMES, EMPTY, WHITE, Cause
from ishiban.games.yavalath import Yavalath
from ishiban.study.descriptor import threats
from ishiban.study.games.yavalath.facts import prospects
from ishiban.ui.board.events import Point
from ishiban.ui.board.pen import badge, cased, cross, dots, n, polygon, ring, star
from ishiban.ui.board.sights import last_cells
from ishiban.ui.board.state import BoardState
from ishiban.ui.board.stone import stone
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.scene import Mark, MarkKind, Scene
from ishiban.ui.core.words import Words
from ishiban.ui.games.yavalath.surface import CORNER, Hexes

Signs: TypeAlias = dict[int, list[tuple[int, bool]]]
"""For each cell, the colours whose game would end there, and whether in a win."""

PEN = 0.065
_CORNERS = {MarkKind.MISTAKE: 4, MarkKind.FORCED: 8}


@cache
def outline(surface: Hexes, cell: int, radius: float = CORNER - 0.06) -> str:
    return polygon(surface.centre(cell), [radius] * 6, 1 / 12 if surface.turned else 0)


def signs(scene: Scene, game: Yavalath) -> Signs:
    found: Signs = defaultdict(list)
    for side in prospects(game, scene.position) if scene.aids else ():
        for cell in side.wins + side.mines:
            found[cell].append((side.colour, cell in side.wins))
    return found


def notes(scene: Scene, game: Yavalath, board: BoardState) -> dict[int, tuple[str, ...]]:
    """Return what a screen reader adds to a cell's label."""
    position, said = scene.position, defaultdict(list)
    for cell in last_cells(scene):
        said[cell].append("board.note.last")
    if board.pending is not None:
        said[board.pending].append("board.note.pending")
    if scene.aids and position.seat is not None:
        for cell in threats(game, position):
            said[cell].append("board.note.block")
        for cell, ends in signs(scene, game).items():
            for colour, wins in ends:
                if colour == position.colours[position.seat]:
                    said[cell].append("board.note.wins" if wins else "board.note.mine")
    return {cell: tuple(keys) for cell, keys in said.items()}


def _sign(at: Point, colour: int, wins: bool, scale: float) -> Element | None:
    name = COLOUR_NAMES[colour]
    if wins:
        return h(f"path.star.{name}", d=star(at, 0.3 * scale), stroke_width=n(0.03 * scale))
    return cased(f"side.{name}", cross(at, 0.125 * scale), 0.075 * scale)


def _block(at: Point) -> Element | None:
    return cased("block", polygon(at, [0.44] * 8, 1 / 16), PEN)


def aids(scene: Scene, surface: Hexes, found: Signs) -> Element | None:
    if not scene.aids:
        return None
    drawn = [_block(surface.centre(cell)) for cell in threats(scene.game, scene.position)]
    advised = {mark.move for mark in scene.marks}
    for cell, ends in sorted(item for item in found.items() if item[0] not in advised):
        x, y = surface.centre(cell)
        scale = (1, 0.7, 0.55)[len(ends) - 1]
        for index, (colour, wins) in enumerate(ends):
            at = x + (index - (len(ends) - 1) / 2) * 0.52 * scale, y
            drawn.append(_sign(at, colour, wins, scale))
    return h("g.aids", drawn)


def legend(scene: Scene, words: Words) -> list[tuple[Element | None, str]]:
    colour, middle = scene.position.colours[scene.position.seat or 0], (0.5, 0.5)
    return [
        (_sign(middle, colour, True, 1.35), words("board.key.wins")),
        (_sign(middle, colour, False, 1.6), words("board.key.mine")),
        (_block(middle), words("board.key.block")),
    ]


def marks(
    scene: Scene, surface: Hexes, board: BoardState | None, light: str, numbered: bool
) -> Element:
    position = scene.position
    refused = scene.refusal.cells if scene.refusal else ()
    last = [] if numbered else last_cells(scene)
    return h(
        "g",
        _verdict(scene, surface),
        [
            h(
                f"path.last-dot.{COLOUR_NAMES[position.stones[cell]]}",
                d=dots([surface.centre(cell)]),
            )
            for cell in last
        ]
        or None,
        cased("spotlight", "".join(outline(surface, cell) for cell in scene.spotlight), PEN),
        h("g", [_advice(scene, surface, mark) for mark in reversed(scene.marks)]),
        cased(
            "refused", "".join(outline(surface, cell) for cell in refused), PEN, key=scene.refusal
        ),
        _pending(scene, surface, board.pending, light) if board else None,
        _cursor(surface, board) if board else None,
    )


def _verdict(scene: Scene, surface: Hexes) -> Element | None:
    """A winning row is enclosed by a solid line, a losing one by a broken one."""
    verdict = scene.position.verdict
    if not verdict or not verdict.cells:
        return None
    (x, y), (end_x, end_y) = surface.centre(verdict.cells[0]), surface.centre(verdict.cells[-1])
    scale = 0.5 / (len(verdict.cells) - 1)
    dx, dy = (y - end_y) * scale, (end_x - x) * scale
    cap = "A.5 .5 0 0 0"
    capsule = (
        f"M{n(x + dx)} {n(y + dy)}L{n(end_x + dx)} {n(end_y + dy)}{cap} {n(end_x - dx)} "
        f"{n(end_y - dy)}L{n(x - dx)} {n(y - dy)}{cap} {n(x + dx)} {n(y + dy)}z"
    )
    lost = verdict.cause is Cause.LOSING_ROW
    return cased("verdict.lost" if lost else "verdict", capsule, 0.085, dashed=lost)


def _advice(scene: Scene, surface: Hexes, mark: Mark) -> Element:
    """The pie rule's swap has no cell of its own, so it points at the stone to be taken over."""
    stones = scene.position.stones
    cells = move_cells(scene.game, mark.move)
    if mark.move == surface.game.swap and WHITE in stones:
        cells = (stones.index(WHITE),)
    drawn, kind = [], mark.kind.value
    for cell in cells:
        x, y = surface.centre(cell)
        corners = _CORNERS.get(mark.kind)
        shape = polygon((x, y), [0.5] * corners, 1 / 16 * (corners == 8)) if corners else None
        dashed = mark.kind is MarkKind.CANDIDATE
        drawn.append(cased(kind, shape or ring((x, y), 0.41), PEN, dashed))
        lift = 0 if stones[cell] == EMPTY else 0.36
        drawn.append(badge(kind, (x + lift * 0.6, y - lift), 0.29, mark.label))
    return h("g", drawn)


def _pending(scene: Scene, surface: Hexes, cell: int | None, light: str) -> Element | None:
    if cell is None or scene.position.seat is None:
        return None
    at, colour = surface.centre(cell), scene.position.colours[scene.position.seat]
    return h(
        "g.pending", stone(at, colour, light, "faint"), cased("chosen", ring(at, 0.46), PEN, True)
    )


def _cursor(surface: Hexes, board: BoardState) -> Element | None:
    cell = surface.middle if board.cursor is None else board.cursor
    return cased("cursor", outline(surface, cell, CORNER), 0.075)
