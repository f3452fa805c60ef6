"""What the board remembers between events. None of it is saved or undone."""

from dataclasses import dataclass, replace

from ishiban.ui.board.camera import Camera
from ishiban.ui.board.events import Point, Pointer
from ishiban.ui.core.state import Part


@dataclass(frozen=True, slots=True)
class BoardState(Part):
    cursor: int | None = None
    """The keyboard's cell; None is the middle of the board."""
    selection: int | None = None
    """The first stone of a move that takes two."""
    target: int | None = None
    """The cell that the mouse or the cursor offers as the second."""
    dragging: bool = False
    """The selected stone is held by the mouse."""
    grip: Point | None = None
    """Where the mouse is while it drags the whole board."""
    pending: int | None = None
    """The move that waits for Confirm."""
    camera: Camera | None = None
    """None shows the whole board."""
    pointer: Pointer = Pointer.MOUSE
    advanced: bool = False
    """The position came from the one before by a move, which is worth animating."""

    def cleared(self) -> "BoardState":
        """Forget the half-made move."""
        return replace(self, selection=None, target=None, dragging=False, pending=None)
