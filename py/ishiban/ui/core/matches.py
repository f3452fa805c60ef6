"""Taking up and changing the game in hand."""

from collections.abc import Sequence
from dataclasses import replace

from ishiban.games.refusal import Reason
from ishiban.records.model.clock import Clock
from ishiban.records.model.edits import edited
from ishiban.records.model.match import Match, Origin, may_be_rated
from ishiban.records.model.players import Kind, Player
from ishiban.records.model.record import ROOT, Record
from ishiban.ui.core.state import State

_EDITORS = 2**21


class BadMoment(Reason):
    NOT_YOUR_TURN = "it is the computer's turn"
    FRIENDS_TURN = "it is the other player's turn"
    NOT_LATEST = "an earlier position is shown"
    NOT_YOUR_SEAT = "that colour is not yours to resign"
    NO_CLOCK = "this game has no clock"
    GAME_PAUSED = "the game is paused"
    GAME_STOPPED = "the game has stopped at a warning"
    RATED_GAME = "a rated game has no undo and no hints"


def new_id(state: State) -> tuple[State, str]:
    state = replace(state, serial=state.serial + 1)
    return state, f"{int(state.now):x}-{state.device.seed:x}-{state.serial:x}"


def begun(
    state: State,
    record: Record,
    players: Sequence[Player] = (),
    *,
    clock: Clock | None = None,
    study: bool = False,
    name: str = "",
    rated: bool = False,
    warn: bool = False,
) -> State:
    """Take up a new game, by default among people at this device. The old one stays saved."""
    state, match_id = new_id(state)
    fresh = not (study or record.setup or record[ROOT].children)
    origin = Origin.PLAYED if fresh else Origin.PLAYED_ON
    seated = tuple(players or [Player()] * len(record.game.start.colours))
    match = Match(match_id, record, seated, state.now, state.now, name, clock, study, origin)
    rated = rated and may_be_rated(record, seated)
    return replace(state, match=replace(match, rated=rated, warn=warn and not rated))


def in_hand(state: State) -> Match:
    """Return the game in hand, on a screen that cannot be open without one."""
    assert state.match is not None
    return state.match


def revised(state: State, match: Match) -> State:
    """Take a change to the game in hand."""
    old, edits = state.match, match.edits
    if old and old.id == match.id and match.study and match.record is not old.record:
        edits = edited(edits, old.record, match.record, state.device.seed % _EDITORS)
    match = replace(match, updated=state.now, revision=match.revision + 1, edits=edits)
    return replace(state, match=match)


def renamed(match: Match, now: float) -> Match:
    """Note that a game has new names. They outrank the old ones, and its date stays."""
    return replace(match, named=max(now, int(match.named) + 1))


def local_seats(match: Match) -> list[int]:
    return [seat for seat, player in enumerate(match.players) if player.kind is Kind.LOCAL]


def own_seat(match: Match) -> int | None:
    """Return the seat of the person at this device, if there is just one."""
    seats = local_seats(match)
    return seats[0] if len(seats) == 1 else None


def line_to(record: Record, node: int) -> Record:
    """Return a record of nothing but the moves that lead to a node."""
    return Record.new(record.game, record[ROOT].position).extended(ROOT, record.moves_to(node))[0]
