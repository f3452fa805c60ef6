"""What the relays' traffic means for a live game."""

from dataclasses import dataclass
from enum import Enum
from zlib import crc32

from ishiban.games.position import TIMEOUT
from ishiban.records.model.match import Match
from ishiban.remote.line import line_of
from ishiban.remote.message import Message, Post
from ishiban.remote.receiving import from_relays, marked_sent
from ishiban.remote.relay import Trouble
from ishiban.remote.table import seat_of, table_of, tabled
from ishiban.remote.timing import GRACE, claimed, kept_in_time, may_claim, set_to


class Reach(Enum):
    CONNECTING = "connecting"
    UP = "up"
    """At least one relay works."""
    DOWN = "down"


@dataclass(frozen=True, slots=True)
class Status:
    reach: Reach = Reach.CONNECTING
    trouble: Trouble | None = None
    """Why no relay works, or that one asks for patience."""
    present: frozenset[str] = frozenset()
    """The keys of the others who have the game in hand."""
    together: bool = False
    """All the players have."""
    rematch: frozenset[str] = frozenset()
    """The keys of the others who have begun the next game."""
    said: int | None = None
    """The stance last handed to a relay."""
    delivered: int | None = None
    """The stance that a relay holds."""
    behind: bool = False
    """The game has gone too far for this device to catch up with it."""


@dataclass(frozen=True, slots=True)
class Heard:
    match_id: str
    status: Status
    messages: tuple[Message, ...] = ()
    """All that the relays hold, the oldest first, whenever that may be of use."""
    posts: tuple[tuple[Post, bool], ...] = ()
    """Those that are new, each with whether it was published just now."""
    away: float = 0.0
    """For how long the page was closed or asleep, if this seat's turn may have come meanwhile."""
    awake: float = 0.0
    """The seconds since then."""
    sure: bool = False
    """A steady relay that has this device's move has just handed over all that it holds."""


def stance_of(match: Match) -> int | None:
    """Return a checksum of what this seat has to tell, but for its name.

    The others' moves are no news, unless they end the game.
    """
    table, seat, line = table_of(match), seat_of(match), line_of(match.record)
    if seat is None:
        return None
    own = (at for at in reversed(range(len(line))) if seat == line[at][0] or line[at][1] == TIMEOUT)
    told = len(line) if match.position.over else next(own, -1) + 1
    stance = seat, table.keys, table.backs, table.ask, match.record.main_line[:told]
    return crc32(repr(stance).encode())


def after_hearing(match: Match, heard: Heard, elapsed: float, now: float) -> Match:
    """`elapsed` is the time that clocks run by, and `now` the date."""
    status, stance = heard.status, stance_of(match)
    if stance is not None and stance in (status.said, status.delivered):
        match = marked_sent(match)
    if stance is not None and stance == status.delivered:
        match = tabled(match, delivered=len(line_of(match.record)))
    if heard.messages:
        match = from_relays(match, heard.messages, now)
    match = kept_in_time(match, elapsed, status.together)
    for post, fresh in heard.posts if match.clock else ():
        match = _with_reading(match, post, fresh, heard, elapsed)
    if heard.sure and may_claim(match, elapsed):
        match = claimed(match)
    return kept_in_time(match, elapsed)


def _with_reading(match: Match, post: Post, fresh: bool, heard: Heard, elapsed: float) -> Match:
    """Heed what another device says of the present turn's time."""
    message, moves, table = post.messages[0], match.record.main_line, table_of(match)
    seat, used = match.position.seat, post.used if message.moves == moves else None
    if seat is None or not match.clock or message.backs != table.backs:
        return match
    if message.moves[: len(moves) + 1] == (*moves, TIMEOUT):
        used = match.clock.left[seat] + GRACE
    if used is None or message.key != table.keys[message.seat]:
        return match
    if seat == seat_of(match):  # a page that was awake would have shown the move, had it come
        return set_to(match, min(heard.away, used - heard.awake), elapsed)
    return set_to(match, used, elapsed, lower=fresh and message.seat == seat)
