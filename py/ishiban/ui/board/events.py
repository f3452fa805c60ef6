"""What the user does to the board, and what comes of it."""

from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from ishiban.games.refusal import Refusal
from ishiban.ui.core.phrase import Phrase

Point: TypeAlias = tuple[float, float]
"""In an event, a place in the board's window: (0, 0) is its top left, (1, 1) its bottom right."""


class Pointer(Enum):
    MOUSE = "mouse"
    TOUCH = "touch"
    KEYBOARD = "keyboard"


@dataclass(frozen=True, slots=True)
class Tap:
    at: Point
    pointer: Pointer
    pixels: float
    """The width of the window on the screen, which says how easy a cell is to hit."""


@dataclass(frozen=True, slots=True)
class Hover:
    at: Point


@dataclass(frozen=True, slots=True)
class Drag:
    """The mouse moves with its button down, or is let go."""

    start: Point
    at: Point
    dropped: bool = False


@dataclass(frozen=True, slots=True)
class LetGo:
    """A drag ends with no meaning, as when the position changed under it."""


@dataclass(frozen=True, slots=True)
class Slide:
    """A pan or a pinch: what lay at `start` now lies at `at`, `factor` times as large."""

    start: Point
    at: Point
    factor: float = 1.0


@dataclass(frozen=True, slots=True)
class Locate:
    """A touch on the small second view, at a place in that view."""

    at: Point
    pixels: float


@dataclass(frozen=True, slots=True)
class Activate:
    """A click with no pointer behind it, as from a screen reader."""

    cell: int


@dataclass(frozen=True, slots=True)
class Command:
    """A key or one of the board's buttons, by the name that `keys` gives it."""

    name: str
    pointer: Pointer = Pointer.KEYBOARD
    pixels: float = 360


BoardEvent: TypeAlias = Tap | Hover | Drag | LetGo | Slide | Locate | Activate | Command


@dataclass(frozen=True, slots=True)
class Play:
    """A move that the user means. It may be illegal: the rules then say why."""

    move: int


@dataclass(frozen=True, slots=True)
class Pick:
    """A cell chosen in the position editor."""

    cell: int


Outcome: TypeAlias = Play | Pick | Refusal | Phrase | None
