"""A game as the library keeps it: its record, its players, its clock, and where it came from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

from ishiban.games.position import Position
from ishiban.records.model.clock import Clock
from ishiban.records.model.edits import Edits
from ishiban.records.model.limits import LONGEST_ID
from ishiban.records.model.players import Kind, Player
from ishiban.records.model.record import ROOT, Record

SECRETS = ("secret", "private")
"""The fields of `Match.remote` with which a live game can be read and played."""


def is_identity(text: str) -> bool:
    """Say whether a text can be a game's identity, with room for a copy's number after it."""
    return 0 < len(text) <= LONGEST_ID // 2 and text.isprintable() and "~" not in text


def is_disputed(remote: Mapping[str, Any]) -> bool:
    """Say whether a friend may yet overturn how a game ended, or their devices disagree."""
    return bool(remote.get("claims") or remote.get("rival"))


def may_be_rated(record: Record, players: Iterable[Player]) -> bool:
    """Say whether a game begins at the beginning, between one person here and computers."""
    people = [player.kind for player in players if player.kind is not Kind.COMPUTER]
    return people == [Kind.LOCAL] and not (record.setup or record[ROOT].children)


class Origin(Enum):
    PLAYED = "played"
    """Played here from the usual start."""
    PLAYED_ON = "played_on"
    """Taken up from a position, or from another game's moves."""
    LINK = "link"
    IMPORT = "import"
    UNKNOWN = "unknown"
    """Version 1 of saves did not say."""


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
    players: tuple[Player, ...]
    created: float
    updated: float
    name: str = ""
    clock: Clock | None = None
    study: bool = False
    """A study belongs to the analysis board and counts in no results."""
    origin: Origin = Origin.UNKNOWN
    undone: tuple[Undone, ...] = ()
    """What Redo can put back, the latest last."""
    paused: bool = False
    """The clock and the computer wait."""
    named: float = 0.0
    """When the game or a player was last renamed. Of two copies, the later names stand."""
    remote: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """What play at a distance keeps, as JSON. It is saved, but never enters a link or a record."""
    rated: bool = False
    """It was begun as a rated game, so it has no help. Any other game is practice."""
    warn: bool = False
    """Practice stops at a blunder."""
    revision: int = 0
    """How often it was changed. Of two copies with the same moves, the higher is the later."""
    edits: Edits = ()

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

    @property
    def at_stake(self) -> bool:
        """It is rated, and its person is still playing."""
        playing = self.position.live if self.rated and not self.position.over else ()
        return any(self.players[seat].kind is Kind.LOCAL for seat in playing)

    def has(self, kind: Kind) -> bool:
        return any(player.kind is kind for player in self.players)

    def seated(self, players: Iterable[Player]) -> "Match":
        return replace(self, players=tuple(players))
