"""What the board's input needs to know of a game: where its cells lie and how a move is chosen."""

from collections.abc import Sequence
from typing import Protocol

from ishiban.games.position import Position
from ishiban.games.refusal import Refusal
from ishiban.ui.board.events import Point
from ishiban.ui.core.phrase import Phrase
from ishiban.ui.core.scene import Targets


class Surface(Protocol):
    """A board laid out in a square, with y downward and a cell one unit wide."""

    extent: float
    middle: int
    zoomable: bool
    sure_pixels: float
    """From this cell width on, a finger needs no Confirm."""

    def centre(self, cell: int) -> Point: ...

    def cell_at(self, place: Point) -> int | None: ...

    def step(self, cell: int, right: int, down: int) -> int:
        """Return the next cell in a direction on the screen, or the same one at the edge."""

    def targets(self, position: Position) -> Targets: ...

    def move_for(self, position: Position, selection: int | None, cell: int) -> int | None:
        """Return the move, legal or not, that choosing a cell completes, if it completes one."""

    def objection(self, position: Position, cell: int) -> Refusal | None:
        """Say why a cell that completes no move cannot begin one either."""

    def landmarks(self, position: Position) -> Sequence[int]:
        """Return, in rising order, the cells that a key jumps between."""

    def moves_at(self, position: Position, cell: int) -> Phrase: ...

    def effect(self, position: Position, move: int) -> Phrase | None:
        """Say what a legal move would change, for a player who uses the aids."""

    def outlook(self, position: Position) -> list[Phrase]:
        """Put the aids into words."""
