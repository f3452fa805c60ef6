"""Edgecut's board: a window on the stones, in a frame that shows the goal edges."""

from functools import lru_cache

from ishiban.games.game import move_cells
from ishiban.games.position import BLACK
from ishiban.games.square import colour_bits
from ishiban.ui.board.camera import Camera, framed, whole
from ishiban.ui.board.grid import grid_cell, grid_row
from ishiban.ui.board.pen import box, cased, n
from ishiban.ui.board.sights import focus_of, last_cells
from ishiban.ui.board.sketch import numbered, sketch
from ishiban.ui.board.state import BoardState
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.scene import Mark, MarkKind, Scene
from ishiban.ui.core.settings import Settings
from ishiban.ui.core.words import Words
from ishiban.ui.games.edgecut import marks
from ishiban.ui.games.edgecut.chains import BAND, bands, chain_path, chains, rows_in_view, stamped
from ishiban.ui.games.edgecut.frame import FIELD, MARGIN, frame, signpost
from ishiban.ui.games.edgecut.surface import Squares
from ishiban.ui.games.edgecut.tints import tinted

GRID_WINDOW = 8
"""A screen reader is given this many rows and columns about the cursor, not a thousand cells."""
LOUPE_SPAN = 6


class SquarePainter:
    view_box = "0 0 100 100"

    def __init__(self, surface: Squares) -> None:
        self.surface = surface
        self.game = surface.game
        self.size = surface.size

    def draw(
        self, scene: Scene, board: BoardState | None, settings: Settings, words: Words
    ) -> list[Element | None]:
        surface, position = self.surface, scene.position
        camera = (board.camera if board else scene.window and Camera(*scene.window)) or whole(
            self.size
        )
        pen, shown = _pen(camera.span), rows_in_view(self.size, camera)
        move, made = self._considered(scene, board)
        stones = self.game.swapped(position.stones, move) if move is not None and made else None
        drawing = h(
            "g",
            marks.ground(scene, surface),
            chains(
                self.size,
                stones or position.stones,
                shown,
                camera.span > marks.WIDE,
                BAND if board else 0,
            ),
            _swappable(surface, scene.targets.cells & shown) if scene.playable else None,
            marks.aids(surface, stones or position.stones, pen) if scene.aids else None,
            tinted(surface, scene.tints) if scene.tints else None,
            marks.fight(surface, scene.fight, pen) if scene.fight else None,
            marks.winning_path(surface, position, pen),
            marks.numbers(scene, surface) if numbered(scene, settings) and not made else None,
            marks.last_move(scene, surface, pen),
            None if board else marks.last_halo(scene, surface, pen, camera.span),
            marks.spotlight(scene, surface, pen),
            h("g", [marks.advice(surface, m, pen, camera.span) for m in reversed(scene.marks)]),
            sketch(scene, surface, camera.span),
            marks.refusal(surface, position.stones, scene.refusal, pen),
            marks.selection(scene, surface, board, pen) if board and not made else None,
            marks.proposal(scene, surface, move, pen, made) if move is not None else None,
            cased("cursor", box([surface.centre(self._cursor(board))], 0.52, 0.1), pen)
            if board
            else None,
            aria_hidden=True,
        )
        grid = self._grid(scene, board, words) if board else None
        return [
            frame(self.game.board, camera, settings.coordinates, words),
            _window("svg.window", camera, drawing, grid),
            h("g", self._signposts(scene, camera) if board else None, aria_hidden=True),
        ]

    def motion(self, scene: Scene, board: BoardState) -> Element:
        camera = board.camera or whole(self.size)
        return _window(
            "svg",
            camera,
            marks.sliding(scene, self.surface) if board.advanced else None,
            marks.last_halo(scene, self.surface, _pen(camera.span), camera.span),
        )

    def _considered(self, scene: Scene, board: BoardState | None) -> tuple[int | None, bool]:
        """Return the legal swap that the player is weighing, and whether to show it as made."""
        if board and board.pending is not None:
            return board.pending, True
        if not board or board.selection is None or board.target is None:
            return None, False
        if board.target not in scene.targets.partners(board.selection):
            return None, False
        return self.game.move_between(board.selection, board.target), board.dragging

    def _cursor(self, board: BoardState) -> int:
        return self.surface.middle if board.cursor is None else board.cursor

    def _signposts(self, scene: Scene, camera: Camera) -> list[Element | None]:
        sights = [("last", last_cells(scene)), ("spotlight", scene.spotlight)]
        sights += [
            (mark.kind.value, move_cells(self.game, mark.move))
            for mark in scene.marks
            if mark.kind is not MarkKind.CANDIDATE
        ]
        centre = self.surface.centre
        return [signpost(kind, camera, centre(cells[0])) for kind, cells in sights if cells]

    def _grid(self, scene: Scene, board: BoardState, words: Words) -> list[Element]:
        """The window moves three cells at a time, so most steps leave its cells in place."""
        size, stones, chosen = self.size, scene.position.stones, board.selection
        side = min(size, GRID_WINDOW)
        bottom, left = (
            min(max(0, (at - 2) // 3 * 3), size - side) for at in divmod(self._cursor(board), size)
        )
        notes = dict.fromkeys(last_cells(scene), ("board.note.last",))
        if chosen is not None:
            others = scene.targets.partners(chosen)
            notes |= dict.fromkeys(others, ("board.note.partner",))
            notes[chosen] = ("board.note.selected",)
        free = scene.targets.cells if scene.playable else -1
        rows = []
        for row in reversed(range(bottom, bottom + side)):
            cells = range(row * size + left, row * size + left + side)
            said = [notes.get(c, () if free >> c & 1 else ("board.note.fixed",)) for c in cells]
            rows.append(
                _row(self.surface, cells, stones[cells.start : cells.stop], (*said,), words)
            )
        return rows

    def inset(self, scene: Scene, board: BoardState) -> Element:
        """Show the whole board beside a close-up, and the last move close up beside the whole."""
        size, stones, seen = self.size, scene.position.stones, board.camera
        loupe = framed(size, focus_of(scene, self.surface), LOUPE_SPAN)
        camera = whole(size) if seen or not loupe else loupe
        pen = camera.span * 0.016
        best = [Mark(m.kind, m.move) for m in scene.marks if m.kind is MarkKind.BEST]
        corners = [seen.place((0, 0)), seen.place((1, 1))] if seen else []
        return h(
            "svg.diagram",
            marks.ground(scene, self.surface),
            chains(size, stones, rows_in_view(size, camera), camera.span > marks.WIDE),
            marks.winning_path(self.surface, scene.position, pen),
            marks.last_move(scene, self.surface, pen),
            marks.last_halo(scene, self.surface, pen, camera.span),
            h("g", [marks.advice(self.surface, mark, pen, camera.span) for mark in best]),
            cased("viewfinder", box(corners, 0, 0), pen) if seen else None,
            viewBox=_view_box(camera),
        )

    def thumbnail(self, stones: bytes) -> Element:
        return h(
            "svg.diagram.thumbnail.framed",
            h("rect.goal.white", width=self.size, height=self.size),
            h(
                "path.chain.black",
                d=chain_path(self.size, colour_bits(stones, BLACK), BLACK),
                stroke_width=0.9,
            ),
            viewBox=_view_box(whole(self.size)),
            aria_hidden=True,
        )

    def legend(self, scene: Scene, words: Words) -> list[tuple[Element | None, str]]:
        return marks.legend(words)


def _pen(span: float) -> float:
    return round(max(0.075, span * 0.0048), 2)


def _view_box(camera: Camera) -> str:
    return " ".join(map(n, (camera.left, camera.top, camera.span, camera.span)))


def _window(kind: str, camera: Camera, *content: Child) -> Element:
    place = {"x": n(MARGIN), "y": n(MARGIN), "width": n(FIELD), "height": n(FIELD)}
    return h(kind, content, viewBox=_view_box(camera), role="none", **place)


def _swappable(surface: Squares, bits: int) -> Element:
    dots = (stamped(surface.size, bits & mask, "h0") for _, mask in bands(surface.size, BAND))
    return h("g", [h("path.swappable", d=d) for d in dots])


@lru_cache(maxsize=64)
def _row(
    surface: Squares, cells: range, stones: bytes, notes: tuple[tuple[str, ...], ...], words: Words
) -> Element:
    described = zip(cells, stones, notes, strict=True)
    drawn = [_cell(surface, cell, colour, said, words) for cell, colour, said in described]
    return grid_row(surface.size - cells.start // surface.size, drawn, key=cells)


@lru_cache(maxsize=512)
def _cell(
    surface: Squares, cell: int, colour: int, notes: tuple[str, ...], words: Words
) -> Element:
    x, y = surface.centre(cell)
    return h(
        "rect.reach",
        x=n(x - 0.5),
        y=n(y - 0.5),
        width=1,
        height=1,
        aria_colindex=cell % surface.size + 1,
        **grid_cell(surface.game, cell, colour, notes, words),
    )
