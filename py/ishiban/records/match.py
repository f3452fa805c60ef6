"""A game as the library keeps it: its record, its players, its clock, and where it came from."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum

from ishiban.games.position import Position
from ishiban.records.clock import Clock
from ishiban.records.record import Record

__all__ = ["HUMAN", "Clock", "Help", "Kind", "Match", "Origin", "Player", "Undone"]

HUMAN = 0
"""A seat holds this or a level, 1 to 8."""


class Kind(Enum):
    LOCAL = "local"
    """A person at this device."""
    COMPUTER = "computer"
    REMOTE = "remote"
    """A person at another device."""


@dataclass(frozen=True, slots=True)
class Player:
    kind: Kind = Kind.LOCAL
    name: str = ""
    level: int = HUMAN
    """A computer's level. With a `rating`, the nearest level."""
    rating: int = 0
    """A computer's strength on the engine's scale; 0 leaves it to the level."""

    @staticmethod
    def of(level: int) -> "Player":
        return Player(Kind.LOCAL if level == HUMAN else Kind.COMPUTER, level=level)


class Origin(Enum):
    PLAYED = "played"
    """Played here from the usual start."""
    PLAYED_ON = "played_on"
    """Taken up from a position, or from another game's moves."""
    LINK = "link"
    IMPORT = "import"
    UNKNOWN = "unknown"
    """Version 1 of saves did not say."""


class Help(Enum):
    HINT = "hint"
    UNDO = "undo"
    AIDS = "aids"
    ANALYSIS = "analysis"


@dataclass(frozen=True, slots=True)
class Undone:
    """The moves that one undo took back, and the seconds that those with a known time took."""

    moves: tuple[int, ...]
    spent: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Match:
    """Play stands at the end of the record's main line. Times are seconds since 1970."""

    id: str
    """The game's identity, and after `~` a number if this is a copy that has diverged."""
    record: Record
    seats: tuple[int, ...]
    """Each player's `level`. Change both together, by `seated`."""
    created: float
    updated: float
    name: str = ""
    clock: Clock | None = None
    study: bool = False
    """A study belongs to the analysis board and counts in no results."""
    players: tuple[Player, ...] = ()
    """Left out, or at odds with `seats`, they are made from `seats`."""
    origin: Origin = Origin.UNKNOWN
    help: frozenset[Help] = frozenset()
    """What helped while the game was in play. It only ever grows."""
    undone: tuple[Undone, ...] = ()
    """What Redo can put back, the latest last."""
    paused: bool = False
    """The clock and the computer wait."""
    named: float = 0.0
    """When the game or a player was last renamed. Of two copies, the later names stand."""

    def __post_init__(self) -> None:
        if tuple(player.level for player in self.players) != self.seats:
            object.__setattr__(self, "players", tuple(map(Player.of, self.seats)))

    @property
    def position(self) -> Position:
        return self.record[self.record.end()].position

    @property
    def identity(self) -> str:
        return self.id.partition("~")[0]

    @property
    def on_turn(self) -> Player | None:
        seat = self.position.seat
        return None if seat is None else self.players[seat]

    def has(self, kind: Kind) -> bool:
        return any(player.kind is kind for player in self.players)

    def seated(self, players: Iterable[Player]) -> "Match":
        players = tuple(players)
        return replace(self, players=players, seats=tuple(player.level for player in players))
