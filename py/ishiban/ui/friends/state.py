"""What the page keeps about games with friends, and asks of the browser."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ishiban.records.model.match import Match
from ishiban.remote.hub import Following
from ishiban.remote.live import Reach, Status, stance_of
from ishiban.remote.receiving import owes
from ishiban.remote.seating import free_seats
from ishiban.remote.signing import Crypto
from ishiban.remote.table import is_live, seat_of, table_of
from ishiban.remote.timing import is_delivered
from ishiban.ui.core.actions import Act
from ishiban.ui.core.effects import Effect
from ishiban.ui.core.events import News
from ishiban.ui.core.state import Part, State


@dataclass(frozen=True, slots=True)
class Friends(Part):
    """About the game in hand."""

    match_id: str = ""
    asking: bool = False
    """The user has pressed Take back, and has yet to confirm."""
    linked: bool = False
    """A link has been shown since the last move."""
    exporting: bool = False
    """The usual share panel is open, for the record and pictures."""
    code: tuple[str, tuple[str, ...]] = ("", ())
    """A link, and the rows of its QR code in `0` and `1`."""


@dataclass(frozen=True, slots=True)
class Live(Part):
    """About all the live games."""

    games: Mapping[str, Match] = field(default_factory=dict)
    """Those that are followed, by id."""
    statuses: Mapping[str, Status] = field(default_factory=dict)
    overdue: frozenset[str] = frozenset()
    crypto: Crypto | None = None
    in_room: bool = False
    """The page came from `ishiban --lan`."""


@dataclass(frozen=True, slots=True)
class LoadCrypto(Effect):
    """Fetch the library that live games need, and then go on with these."""

    then: tuple[Act | News | Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class Follow(Effect):
    following: Following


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


def status_of(state: State, match: Match) -> Status | None:
    """Return None unless the game is live and the site has relays."""
    relayed = is_live(match) and state.device.has_relays
    return state[Live].statuses.get(match.id, Status()) if relayed else None


def is_carried(state: State, match: Match) -> bool:
    """Say whether moves go by themselves, or are about to."""
    status = status_of(state, match)
    return status is not None and status.reach is not Reach.DOWN


def is_inviting(match: Match) -> bool:
    return bool(free_seats(match)) and seat_of(match) == table_of(match).host


def needs_link(state: State, match: Match) -> bool:
    """Say whether the next thing to do is to send a link."""
    status, table = status_of(state, match), table_of(match)
    if seat_of(match) is None:
        return False
    if is_carried(state, match):
        return is_inviting(match)
    # What a relay was handed before it failed may never have arrived.
    asks = table.ask and seat_of(match) in table.ask.agreed and status
    unsure = not is_delivered(match) or (asks and status and status.delivered != stance_of(match))
    return owes(match) or bool(status and unsure and not state[Friends].linked)


def can_send(state: State, match: Match) -> bool:
    keyed = not is_live(match) or (state[Live].crypto and table_of(match).public)
    return seat_of(match) is not None and bool(keyed)


def is_offered_rematch(state: State, match: Match) -> bool:
    status = status_of(state, match)
    return bool(status and status.rematch and match.position.over and not table_of(match).answered)
