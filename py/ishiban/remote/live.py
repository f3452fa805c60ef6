"""What the relays' traffic means for a live game."""

from dataclasses import dataclass
from enum import Enum

from ishiban.games.position import TIMEOUT
from ishiban.records.model.match import Match
from ishiban.remote.line import line_of
from ishiban.remote.message import Message
from ishiban.remote.receiving import from_relays, marked_sent
from ishiban.remote.table import seat_of, table_of
from ishiban.remote.timing import flagged, timed


class Reach(Enum):
    CONNECTING = "connecting"
    UP = "up"
    """At least one relay works."""
    DOWN = "down"


@dataclass(frozen=True, slots=True)
class Status:
    reach: Reach = Reach.CONNECTING
    present: frozenset[str] = frozenset()
    """The keys of the others who have the game open."""
    rematch: frozenset[str] = frozenset()
    """The keys of those who have begun the next game."""
    said: object = None
    """The stance last handed to a relay."""
    delivered: object = None
    """The stance that a working relay has accepted."""

    def here(self, match: Match) -> set[int]:
        keys = table_of(match).keys
        return {seat for seat, key in enumerate(keys) if key in self.present}

    def reaches(self, match: Match) -> bool:
        """Say whether a relay has all that this device has to tell."""
        return self.reach is Reach.UP and self.delivered == stance_of(match)


@dataclass(frozen=True, slots=True)
class Heard:
    match_id: str
    status: Status
    messages: tuple[Message, ...] = ()
    sure: bool = False
    """A steady relay that has this device's move has just handed over all that it holds."""


def stance_of(match: Match) -> tuple[object, ...] | None:
    """Return all that this device has to tell, to compare. The others' moves are no news."""
    table, seat, line = table_of(match), seat_of(match), line_of(match.record)
    if seat is None:
        return None
    own = (at for at in reversed(range(len(line))) if seat == line[at][0] or line[at][1] == TIMEOUT)
    told = line[: next(own, -1) + 1]
    return match.players[seat].name, seat, table.keys, table.backs, table.ask, told


def after_hearing(match: Match, heard: Heard, now: float) -> Match:
    if heard.status.said is not None and heard.status.said == stance_of(match):
        match = marked_sent(match)
    if heard.messages:
        match = from_relays(match, heard.messages, now)
    sure = heard.sure and heard.status.reaches(match)
    return kept_in_time(flagged(match, now, sure), heard.status, now)


def kept_in_time(match: Match, status: Status | None, now: float) -> Match:
    """Run the clock of any game with friends as it should run now. Call this after each event."""
    if match.clock is None:
        return match
    others = set(range(len(match.players))) - {seat_of(match)}
    together = bool(status and others <= status.here(match) and all(table_of(match).keys))
    return timed(flagged(match, now), now, together, bool(status and status.reaches(match)))
