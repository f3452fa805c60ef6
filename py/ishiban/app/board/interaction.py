"""One event at a time: from the board's state to its next, and perhaps to a move."""

from dataclasses import replace
from typing import assert_never

from ishiban.app.board.commands import obeyed
from ishiban.app.board.events import (
    Activate,
    BoardEvent,
    Command,
    Drag,
    Hover,
    LetGo,
    Locate,
    Pointer,
    Slide,
    Tap,
)
from ishiban.app.board.pointing import dragged, located, tapped
from ishiban.app.board.state import BoardState
from ishiban.app.board.surface import surface_of
from ishiban.app.board.table import Step, Table
from ishiban.app.scene import Scene
from ishiban.app.settings import Settings


def interact(board: BoardState, scene: Scene, settings: Settings, event: BoardEvent) -> Step:
    table = Table(scene, settings, surface_of(scene.game.name, settings.turned))
    match event:
        case Tap():
            return tapped(table, replace(board, pointer=event.pointer), event)
        case Hover(at):
            return table.offer(board, table.cell_at(board, at)), None
        case Drag():
            return dragged(table, replace(board, pointer=Pointer.MOUSE), event)
        case LetGo():
            return replace(board.cleared(), grip=None), None
        case Slide(start, at, factor):
            return table.slide(board, start, at, factor), None
        case Locate():
            return located(table, board, event), None
        case Activate(cell) if 0 <= cell < len(scene.position.stones):
            return table.choose(table.go(replace(board, pointer=Pointer.KEYBOARD), cell), cell)
        case Activate():
            return board, None
        case Command():
            return obeyed(table, replace(board, pointer=event.pointer), event)
    assert_never(event)


def refreshed(board: BoardState, before: Scene | None, after: Scene) -> BoardState:
    """Forget the half-made move. The view stays put, as a finger may be on its way."""
    if before is None or before.game is not after.game:
        return BoardState(pointer=board.pointer)
    advanced = bool(after.moves) and after.moves[:-1] == before.moves
    return replace(board.cleared(), advanced=advanced)
