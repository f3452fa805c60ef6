"""What a screen wants its board to show. The board draws it and knows nothing of screens."""

from dataclasses import dataclass
from enum import Enum

from ishiban.games.game import Game
from ishiban.games.position import Position
from ishiban.games.refusal import Refusal
from ishiban.records.model.marks import Marks

Window = tuple[float, float, float]
"""Left, top and width, in cells."""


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
class Tint:
    """A move's worth in the opening guide: proven `win`, `loss` or `draw`, or else `open`."""

    move: int
    verdict: str
    percent: int | None
    label: str


SHADES = 5


def shade_range(tints: tuple[Tint, ...]) -> tuple[int, int]:
    """Return the least and the greatest estimate."""
    percents = [tint.percent for tint in tints if tint.percent is not None] or [50]
    return min(percents), max(percents)


@dataclass(frozen=True, slots=True)
class Targets:
    """The legal moves as sets of cells, in bits, so that the board need not ask the rules.

    >>> targets = Targets(pairs=((1, 0b001), (2, 0b001)))
    >>> bin(targets.cells), targets.partners(0), targets.allows((1, 2))
    ('0b111', (1, 2), False)
    """

    singles: int = 0
    """The cells that are a move by themselves."""
    pairs: tuple[tuple[int, int], ...] = ()
    """A distance, and the cells that make a move with the cell that much further on."""

    @property
    def cells(self) -> int:
        cells = self.singles
        for distance, firsts in self.pairs:
            cells |= firsts | firsts << distance
        return cells

    def partners(self, cell: int) -> tuple[int, ...]:
        onward = [cell + far for far, firsts in self.pairs if firsts >> cell & 1]
        back = [cell - far for far, firsts in self.pairs if firsts << far >> cell & 1]
        return tuple(sorted(onward + back))

    def allows(self, cells: tuple[int, ...]) -> bool:
        first, *rest = cells
        return rest[0] in self.partners(first) if rest else bool(self.singles >> first & 1)


@dataclass(frozen=True, slots=True)
class View:
    """How a board is set to match one on another screen: turned, rotated, and then mirrored."""

    degrees: int = 0
    mirrored: bool = False
    turned: bool = False
    """As the setting of that name."""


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
    fight: tuple[int, ...] | None = None
    """Where the game is being decided, as far as is known yet. None if no map is wanted."""
    refusal: Refusal | None = None
    """The move just refused, whose cells show why."""
    sketch: Marks = ()
    """What the user has drawn on the position."""
    window: Window | None = None
    """The part of a board that zooms which a still picture shows."""
    covered: bool = False
    """The position is hidden, as a timed game is paused."""
    view: View | None = None
    tints: tuple[Tint, ...] = ()
    targets: Targets = Targets()
    """Filled in by `board.staged`."""
