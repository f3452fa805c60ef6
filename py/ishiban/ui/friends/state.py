"""What the page keeps about the game in hand when it is with friends, and asks of the browser."""

from dataclasses import dataclass, replace

from ishiban.records.model.match import Match
from ishiban.remote.line import line_of
from ishiban.remote.live import Reach, Status
from ishiban.remote.receiving import owes
from ishiban.remote.table import seat_of, table_of
from ishiban.ui.core.effects import Effect
from ishiban.ui.core.state import Part, State


@dataclass(frozen=True, slots=True)
class Friends(Part):
    match_id: str = ""
    status: Status | None = None
    """None unless the game is live and the site has relays."""
    asking: bool = False
    """The user has pressed Take back, and has yet to confirm."""
    linked: bool = False
    """A link has been shown since the last move."""
    exporting: bool = False
    """The usual share panel is open, for the record and pictures."""
    code: tuple[str, tuple[str, ...]] = ("", ())
    """A link, and the rows of its QR code in `0` and `1`."""

    def ticked(self, state: State) -> State:
        return replace(state) if self.match_id else state  # which has the clock seen to


@dataclass(frozen=True, slots=True)
class Follow(Effect):
    """Keep the relays in step with a live game, or with None leave them."""

    match: Match | None
    now: float


@dataclass(frozen=True, slots=True)
class Offer(Effect):
    """Hand a link to the device's share sheet, or else to the clipboard."""

    text: str
    url: str
    reachable: bool


@dataclass(frozen=True, slots=True)
class Encode(Effect):
    url: str


@dataclass(frozen=True, slots=True)
class ShowBoard(Effect):
    """Scroll back from the link, which on a phone lies below the board."""


def is_carried(state: State) -> bool:
    """Say whether moves go by themselves, or are about to."""
    status = state[Friends].status
    return status is not None and status.reach is not Reach.DOWN


def is_inviting(match: Match) -> bool:
    table = table_of(match)
    empty = not all(table.keys) if table.secret else len(table.joined) < len(match.players)
    return empty and seat_of(match) == table.host and not match.position.over


def needs_link(state: State, match: Match) -> bool:
    """Say whether the next thing to do is to send a link."""
    seat = seat_of(match)
    if seat is None:
        return False
    if is_carried(state):
        return is_inviting(match)
    # What a relay was handed before it failed may never have arrived.
    friends, line = state[Friends], line_of(match.record)
    unsure = friends.status and not friends.linked and line and line[-1].seat == seat
    return owes(match) or bool(unsure)


def can_send(match: Match) -> bool:
    table = table_of(match)
    return seat_of(match) is not None and bool(table.public or not table.secret)
