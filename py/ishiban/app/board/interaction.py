"""One event at a time: from the board's state to its next, and perhaps to a move."""

from dataclasses import dataclass, replace
from math import dist
from typing import TypeAlias, assert_never

from ishiban.app.board import speech
from ishiban.app.board.camera import Camera, close_up, following, framed, slid, whole
from ishiban.app.board.events import (
    Activate,
    BoardEvent,
    Command,
    Drag,
    Hover,
    LetGo,
    Locate,
    Outcome,
    Pick,
    Play,
    Point,
    Pointer,
    Slide,
    Tap,
)
from ishiban.app.board.keys import DIRECTIONS
from ishiban.app.board.state import BoardState
from ishiban.app.board.surface import Surface, surface_of
from ishiban.app.phrase import phrase
from ishiban.app.scene import Scene
from ishiban.app.settings import Settings
from ishiban.games.game import Game, move_name, play
from ishiban.games.position import Position
from ishiban.games.refusal import Refusal

Step: TypeAlias = tuple[BoardState, Outcome]

AIM_PIXELS = 32
"""On cells narrower than this, a finger's tap only opens the close-up."""
DRAG_REACH = 2.0
"""A stone dragged further than this many cells is let go."""
ZOOM_STEP = 1.5
PAGE_ROWS = 5


def interact(board: BoardState, scene: Scene, settings: Settings, event: BoardEvent) -> Step:
    table = _Table(scene, settings, surface_of(scene.game.name, settings.turned))
    match event:
        case Tap():
            return table.tap(replace(board, pointer=event.pointer), event)
        case Hover(at):
            return table.offer(board, table.cell_at(board, at)), None
        case Drag():
            return table.drag(replace(board, pointer=Pointer.MOUSE), event)
        case LetGo():
            return replace(_cleared(board), grip=None), None
        case Slide(start, at, factor):
            return table.slide(board, start, at, factor), None
        case Locate():
            return table.locate(board, event), None
        case Activate(cell) if 0 <= cell < len(scene.position.stones):
            return table.choose(table.go(replace(board, pointer=Pointer.KEYBOARD), cell), cell)
        case Activate():
            return board, None
        case Command():
            return table.command(replace(board, pointer=event.pointer), event)
    assert_never(event)


def refreshed(board: BoardState, before: Scene | None, after: Scene) -> BoardState:
    """Forget the half-made move. The view stays put, as a finger may be on its way."""
    if before is None or before.game is not after.game:
        return BoardState(pointer=board.pointer)
    advanced = bool(after.moves) and after.moves[:-1] == before.moves
    return replace(_cleared(board), advanced=advanced)


def is_legal(game: Game, position: Position, move: int) -> bool:
    try:
        play(game, position, move)
    except Refusal:
        return False
    return True


def focus_of(scene: Scene, surface: Surface) -> Point:
    """Return the place that is most worth a closer look: the last move, or else the middle."""
    places = [surface.centre(cell) for cell in speech.last_cells(scene)]
    xs, ys = zip(*places or [(surface.extent / 2, surface.extent / 2)], strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _cleared(board: BoardState) -> BoardState:
    return replace(board, selection=None, target=None, dragging=False, pending=None)


@dataclass(frozen=True, slots=True)
class _Table:
    """What an event is judged against."""

    scene: Scene
    settings: Settings
    surface: Surface

    def camera(self, board: BoardState) -> Camera:
        return board.camera or whole(self.surface.extent)

    def cell_at(self, board: BoardState, at: Point) -> int | None:
        if not all(0 <= share <= 1 for share in at):
            return None
        return self.surface.cell_at(self.camera(board).place(at))

    def tap(self, board: BoardState, tap: Tap) -> Step:
        camera, touch = self.camera(board), tap.pointer is Pointer.TOUCH
        cell, width = self.cell_at(board, tap.at), tap.pixels / camera.span
        if touch and self.surface.zoomable and width < AIM_PIXELS:
            closer = close_up(self.surface.extent, camera.place(tap.at), tap.pixels)
            return replace(board, camera=closer, cursor=cell), None
        if cell is None:
            return _cleared(board), None
        return self.choose(board, cell, unsure=touch and width < self.surface.sure_pixels)

    def choose(self, board: BoardState, cell: int, unsure: bool = False) -> Step:
        position = self.scene.position
        if board.selection is None:
            board = replace(board, cursor=cell)
        if self.scene.editing:
            return board, Pick(cell)
        if not self.scene.playable:
            return board, phrase("board.say.wait") if board.pointer is Pointer.KEYBOARD else None
        if cell == board.selection:
            return _cleared(board), phrase("board.say.cancelled")
        move = self.surface.move_for(position, board.selection, cell)
        if move is not None:
            return self.propose(board, move, unsure)
        if objection := self.surface.objection(position, cell):
            return _cleared(board), objection
        chosen = replace(_cleared(board), selection=cell, cursor=cell)
        return chosen, self.surface.moves_at(position, cell)

    def propose(self, board: BoardState, move: int, unsure: bool) -> Step:
        """Play a move or hold it for Confirm. An illegal one goes on at once, to be refused."""
        game, position = self.scene.game, self.scene.position
        careful = self.settings.confirm == "always" or (self.settings.confirm is None and unsure)
        if not careful or move == board.pending or not is_legal(game, position, move):
            return _cleared(board), Play(move)
        said = [phrase("board.say.pending", move=move_name(game, move))]
        if self.scene.aids and (effect := self.surface.effect(position, move)):
            said.append(effect)
        return replace(board, pending=move, target=None, dragging=False), speech.together(said)

    def offer(self, board: BoardState, cell: int | None) -> BoardState:
        """Take a cell as the target if it would complete a move with the selected stone."""
        if cell is not None and (
            board.selection is None
            or board.pending is not None
            or self.surface.move_for(self.scene.position, board.selection, cell) is None
        ):
            cell = None
        return board if cell == board.target else replace(board, target=cell)

    def drag(self, board: BoardState, drag: Drag) -> Step:
        """Carry a stone to a neighbour. Any other drag moves the board."""
        camera, first = self.camera(board), self.cell_at(board, drag.start)
        if board.grip is not None or first is None or not self.in_reach(camera, drag):
            moved = self.slide(_cleared(board), board.grip or drag.at, drag.at)
            return replace(moved, grip=None if drag.dropped else drag.at), None
        under = self.cell_at(board, drag.at)
        if drag.dropped and under == first:
            return self.choose(_cleared(board) if board.dragging else board, first)
        if not self.can_lift(first):
            return (board if drag.dropped else replace(board, grip=drag.at)), None
        second = None if under == first else self.towards(first, camera.place(drag.at))
        held = self.offer(replace(board, selection=first, pending=None, dragging=True), second)
        if not drag.dropped:
            return held, None
        return (_cleared(board), None) if held.target is None else self.choose(held, held.target)

    def in_reach(self, camera: Camera, drag: Drag) -> bool:
        return dist(drag.start, drag.at) * camera.span <= DRAG_REACH

    def can_lift(self, cell: int) -> bool:
        scene = self.scene
        return (
            scene.playable
            and not scene.editing
            and self.surface.move_for(scene.position, None, cell) is None
            and self.surface.objection(scene.position, cell) is None
        )

    def towards(self, cell: int, place: Point) -> int:
        steps = (self.surface.step(cell, *DIRECTIONS[d]) for d in ("left", "right", "up", "down"))
        return min(steps, key=lambda other: dist(self.surface.centre(other), place))

    def slide(self, board: BoardState, start: Point, at: Point, factor: float = 1) -> BoardState:
        if not self.surface.zoomable:
            return board
        camera = slid(self.camera(board), self.surface.extent, start, at, factor)
        return replace(board, camera=camera)

    def locate(self, board: BoardState, event: Locate) -> BoardState:
        """The second view is a map during a close-up, and a close-up while the board is whole."""
        extent = self.surface.extent
        if board.camera is None:
            return self.visit(board, event.pixels)
        place = whole(extent).place(event.at)
        return replace(board, camera=framed(extent, place, board.camera.span))

    def visit(self, board: BoardState, pixels: float) -> BoardState:
        """Show the last move close up."""
        if not self.surface.zoomable:
            return board
        extent, place = self.surface.extent, focus_of(self.scene, self.surface)
        if board.camera is None:
            return replace(board, camera=close_up(extent, place, pixels))
        return replace(board, camera=framed(extent, place, board.camera.span))

    def go(self, board: BoardState, cell: int) -> BoardState:
        place = self.surface.centre(cell)
        camera = board.camera and following(board.camera, self.surface.extent, place)
        return self.offer(replace(board, cursor=cell, camera=camera), cell)

    def command(self, board: BoardState, command: Command) -> Step:
        scene, surface = self.scene, self.surface
        cursor = surface.middle if board.cursor is None else board.cursor
        match command.name:
            case "choose":
                return self.choose(board, cursor)
            case "confirm" if board.pending is not None and scene.playable:
                return _cleared(board), Play(board.pending)
            case "cancel" if board.pending is not None or board.selection is not None:
                return _cleared(board), phrase("board.say.cancelled")
            case "zoom-in" | "zoom-out":
                factor = ZOOM_STEP if command.name == "zoom-in" else 1 / ZOOM_STEP
                at = (0.5, 0.5)
                if command.pointer is Pointer.KEYBOARD:
                    at = self.camera(board).window(surface.centre(cursor))
                return self.slide(board, at, at, factor), None
            case "fit":
                return replace(board, camera=None), None
            case "last":
                if command.pointer is not Pointer.KEYBOARD:
                    board = self.visit(board, command.pixels)
                if cells := speech.last_cells(scene):
                    board = self.go(board, cells[0])
                return board, speech.last_move(scene)
            case "moves":
                return board, surface.moves_at(scene.position, cursor)
            case "threats" if scene.aids:
                return board, speech.together(surface.outlook(scene.position))
            case "threats":
                return board, phrase("board.say.aids_off")
            case "row":
                return board, speech.row_aloud(scene, cursor)
        cell = self.destination(cursor, command.name)
        return (board, None) if cell is None else self.arrive(self.go(board, cell))

    def arrive(self, board: BoardState) -> Step:
        """With the aids on, say what the move that the cursor now offers would do."""
        position = self.scene.position
        if board.target is None or not self.scene.aids:
            return board, None
        move = self.surface.move_for(position, board.selection, board.target)
        if move is None or not is_legal(self.scene.game, position, move):
            return board, None
        return board, self.surface.effect(position, move)

    def destination(self, cursor: int, name: str) -> int | None:
        match name:
            case "row-start" | "row-end":
                return speech.row_of(self.scene.game, cursor)[0 if name == "row-start" else -1]
            case "page-up" | "page-down":
                for _ in range(PAGE_ROWS):
                    cursor = self.surface.step(cursor, 0, -1 if name == "page-up" else 1)
                return cursor
            case "next" | "previous":
                cells = self.surface.landmarks(self.scene.position)
                if name == "next":
                    return min(cells, key=lambda cell: (cell <= cursor, cell), default=None)
                return max(cells, key=lambda cell: (cell < cursor, cell), default=None)
        return self.surface.step(cursor, *DIRECTIONS[name]) if name in DIRECTIONS else None
