"""One event at a time: from the board's state to its next, and perhaps to a move."""

from dataclasses import replace
from typing import assert_never

from ishiban.games.refusal import Refusal
from ishiban.ui.board.commands import obeyed
from ishiban.ui.board.descriptor import surface_of
from ishiban.ui.board.events import (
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
from ishiban.ui.board.orientation import settings_for, unoriented
from ishiban.ui.board.pointing import dragged, located, tapped
from ishiban.ui.board.state import BoardState
from ishiban.ui.board.table import Step, Table
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.settings import Settings


def interact(board: BoardState, scene: Scene, settings: Settings, event: BoardEvent) -> Step:
    settings, event = settings_for(scene, settings), unoriented(event, scene.view)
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


def staged(scene: Scene, refusal: Refusal | None = None, last: Scene | None = None) -> Scene:
    """Complete a screen's scene. One like the last is the last, so that it is not drawn again."""
    if last and last.game is scene.game and last.position is scene.position:
        targets = last.targets
    else:
        targets = surface_of(scene.game.name, False).targets(scene.position)
    scene = replace(scene, targets=targets, refusal=refusal or scene.refusal)
    return last if last and scene == last else scene
