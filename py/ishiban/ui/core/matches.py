"""Taking up and changing the game in hand."""

from collections.abc import Sequence
from dataclasses import replace

from ishiban.games.refusal import Reason
from ishiban.records.model.clock import Clock
from ishiban.records.model.match import Help, Match, Origin
from ishiban.records.model.players import Kind, Player
from ishiban.records.model.record import ROOT, Record
from ishiban.ui.core.state import State


class BadMoment(Reason):
    NOT_YOUR_TURN = "it is the computer's turn"
    FRIENDS_TURN = "it is the other player's turn"
    NOT_LATEST = "an earlier position is shown"
    NOT_YOUR_SEAT = "that colour is not yours to resign"
    NO_CLOCK = "this game has no clock"
    GAME_PAUSED = "the game is paused"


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
) -> State:
    """Take up a new game, by default among people at this device. The old one stays saved."""
    state, match_id = new_id(state)
    fresh = not (study or record.setup or record[ROOT].children)
    origin = Origin.PLAYED if fresh else Origin.PLAYED_ON
    seated = tuple(players or [Player()] * len(record.game.start.colours))
    match = Match(match_id, record, seated, state.now, state.now, name, clock, study, origin)
    return replace(state, match=match)


def in_hand(state: State) -> Match:
    """Return the game in hand, on a screen that cannot be open without one."""
    assert state.match is not None
    return state.match


def revised(state: State, match: Match) -> State:
    return replace(state, match=replace(match, updated=state.now))


def helped(state: State, by: Help) -> State:
    match = in_hand(state)
    return state if by in match.help else revised(state, replace(match, help=match.help | {by}))


def local_seats(match: Match) -> list[int]:
    return [seat for seat, player in enumerate(match.players) if player.kind is Kind.LOCAL]


def own_seat(match: Match) -> int | None:
    """Return the seat of the person at this device, if there is just one."""
    seats = local_seats(match)
    return seats[0] if len(seats) == 1 else None


def line_to(record: Record, node: int) -> Record:
    """Return a record of nothing but the moves that lead to a node."""
    return Record.new(record.game, record[ROOT].position).extended(ROOT, record.moves_to(node))[0]
