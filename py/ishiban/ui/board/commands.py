"""What the board's keys and buttons do."""

from dataclasses import replace

from ishiban.ui.board import speech
from ishiban.ui.board.events import Command, Play, Pointer
from ishiban.ui.board.keys import DIRECTIONS
from ishiban.ui.board.sights import last_cells
from ishiban.ui.board.state import BoardState
from ishiban.ui.board.table import Step, Table
from ishiban.ui.core.phrase import phrase

ZOOM_STEP = 1.5
PAGE_ROWS = 5


def obeyed(table: Table, board: BoardState, command: Command) -> Step:
    scene, surface = table.scene, table.surface
    cursor = surface.middle if board.cursor is None else board.cursor
    match command.name:
        case "choose":
            return table.choose(board, cursor)
        case "confirm" if board.pending is not None and scene.playable:
            return board.cleared(), Play(board.pending)
        case "cancel" if board.pending is not None or board.selection is not None:
            return board.cleared(), phrase("board.say.cancelled")
        case "zoom-in" | "zoom-out":
            factor = ZOOM_STEP if command.name == "zoom-in" else 1 / ZOOM_STEP
            at = (0.5, 0.5)
            if command.pointer is Pointer.KEYBOARD:
                at = table.camera(board).window(surface.centre(cursor))
            return table.slide(board, at, at, factor), None
        case "fit":
            return replace(board, camera=None), None
        case "last":
            if command.pointer is not Pointer.KEYBOARD:
                board = table.visit(board, command.pixels)
            if cells := last_cells(scene):
                board = table.go(board, cells[0])
            return board, speech.last_move(scene)
        case "moves":
            return board, surface.moves_at(scene.position, cursor)
        case "threats" if scene.aids:
            return board, speech.together(surface.outlook(scene.position))
        case "threats":
            return board, phrase("board.say.aids_off")
        case "row":
            return board, speech.row_aloud(scene, cursor)
    cell = _destination(table, cursor, command.name)
    return (board, None) if cell is None else _arrive(table, table.go(board, cell))


def _arrive(table: Table, board: BoardState) -> Step:
    """With the aids on, say what the move that the cursor now offers would do."""
    position = table.scene.position
    if board.target is None or not table.scene.aids:
        return board, None
    move = table.surface.move_for(position, board.selection, board.target)
    if move is None or not table.is_legal(move):
        return board, None
    return board, table.surface.effect(position, move)


def _destination(table: Table, cursor: int, name: str) -> int | None:
    match name:
        case "row-start" | "row-end":
            return speech.row_of(table.scene.game, cursor)[0 if name == "row-start" else -1]
        case "page-up" | "page-down":
            for _ in range(PAGE_ROWS):
                cursor = table.surface.step(cursor, 0, -1 if name == "page-up" else 1)
            return cursor
        case "next" | "previous":
            cells = table.surface.landmarks(table.scene.position)
            if name == "next":
                return min(cells, key=lambda cell: (cell <= cursor, cell), default=None)
            return max(cells, key=lambda cell: (cell < cursor, cell), default=None)
    return table.surface.step(cursor, *DIRECTIONS[name]) if name in DIRECTIONS else None
