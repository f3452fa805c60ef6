"""What a screen wants its board to show. The board draws it and knows nothing of screens."""

from dataclasses import dataclass
from enum import Enum

from ishiban.games.game import Game
from ishiban.games.position import Position
from ishiban.games.refusal import Refusal


class MarkKind(Enum):
    BEST = "best"
    """A hint, or the engine's first choice."""
    CANDIDATE = "candidate"
    MISTAKE = "mistake"
    FORCED = "forced"
    """A reply that had no alternative."""


@dataclass(frozen=True, slots=True)
class Mark:
    """A move to point at, played or not, with a few characters of text such as `62` or `W7`."""

    kind: MarkKind
    move: int
    label: str = ""


@dataclass(frozen=True, slots=True)
class Scene:
    game: Game
    position: Position
    moves: tuple[int, ...] = ()
    """The moves that led here, for the last-move mark and the move numbers."""
    playable: bool = False
    """Whether the user may move now."""
    editing: bool = False
    """The user picks single cells, and no rule applies."""
    aids: bool = False
    marks: tuple[Mark, ...] = ()
    spotlight: tuple[int, ...] = ()
    """Cells that the text beside the board speaks of."""
    refusal: Refusal | None = None
    """The move just refused, whose cells show why."""
