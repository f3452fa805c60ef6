"""What a tap or a drag means, which depends on how large the cells are."""

from dataclasses import replace
from math import dist

from ishiban.ui.board.camera import Camera, close_up, framed, whole
from ishiban.ui.board.events import Drag, Locate, Point, Pointer, Tap
from ishiban.ui.board.keys import DIRECTIONS
from ishiban.ui.board.state import BoardState
from ishiban.ui.board.table import Step, Table

AIM_PIXELS = 24
"""On cells narrower than this, a finger's tap only opens the close-up."""
DRAG_REACH = 2.0
"""A stone dragged further than this many cells is let go."""


def tapped(table: Table, board: BoardState, tap: Tap) -> Step:
    camera, touch = table.camera(board), tap.pointer is Pointer.TOUCH
    cell, width = table.cell_at(board, tap.at), tap.pixels / camera.span
    if touch and table.surface.zoomable and width < AIM_PIXELS:
        closer = close_up(table.surface.extent, camera.place(tap.at), tap.pixels)
        return replace(board, camera=closer, cursor=cell), None
    if cell is None:
        return board.cleared(), None
    return table.choose(board, cell, unsure=touch and width < table.surface.sure_pixels)


def dragged(table: Table, board: BoardState, drag: Drag) -> Step:
    """Carry a stone to a neighbour. Any other drag moves the board."""
    camera, first = table.camera(board), table.cell_at(board, drag.start)
    if board.grip is not None or first is None or not _in_reach(camera, drag):
        moved = table.slide(board.cleared(), board.grip or drag.at, drag.at)
        return replace(moved, grip=None if drag.dropped else drag.at), None
    under = table.cell_at(board, drag.at)
    if drag.dropped and under == first:
        return table.choose(board.cleared() if board.dragging else board, first)
    liftable = _can_lift(table, first)
    if under == first and not board.dragging and (board.selection is not None or not liftable):
        return board, None  # it may yet be an unsteady click
    if not liftable:
        return (board if drag.dropped else replace(board, grip=drag.at)), None
    second = None if under == first else _towards(table, first, camera.place(drag.at))
    held = table.offer(replace(board, selection=first, pending=None, dragging=True), second)
    if not drag.dropped:
        return held, None
    return (board.cleared(), None) if held.target is None else table.choose(held, held.target)


def _in_reach(camera: Camera, drag: Drag) -> bool:
    return dist(drag.start, drag.at) * camera.span <= DRAG_REACH


def _can_lift(table: Table, cell: int) -> bool:
    scene = table.scene
    return (
        scene.playable
        and not scene.editing
        and table.surface.move_for(scene.position, None, cell) is None
        and table.surface.objection(scene.position, cell) is None
    )


def _towards(table: Table, cell: int, place: Point) -> int:
    steps = (table.surface.step(cell, *DIRECTIONS[d]) for d in ("left", "right", "up", "down"))
    return min(steps, key=lambda other: dist(table.surface.centre(other), place))


def located(table: Table, board: BoardState, event: Locate) -> BoardState:
    """The second view is a map during a close-up, and a close-up while the board is whole."""
    extent = table.surface.extent
    if board.camera is None:
        return table.visit(board, event.pixels)
    place = whole(extent).place(event.at)
    return replace(board, camera=framed(extent, place, board.camera.span))
