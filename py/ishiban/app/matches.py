"""Taking up and changing the game in hand."""

from dataclasses import replace

from ishiban.app.state import State
from ishiban.records.match import HUMAN, Clock, Match
from ishiban.records.record import Record


def new_id(state: State) -> tuple[State, str]:
    state = replace(state, serial=state.serial + 1)
    return state, f"{int(state.now):x}-{state.device.seed:x}-{state.serial:x}"


def begun(
    state: State,
    record: Record,
    seats: tuple[int, ...] | None = None,
    *,
    clock: Clock | None = None,
    study: bool = False,
    name: str = "",
) -> State:
    """Take up a new game, all human unless `seats` says otherwise. The old one stays saved."""
    state, match_id = new_id(state)
    seats = seats or (HUMAN,) * len(record.game.start.colours)
    match = Match(match_id, record, seats, state.now, state.now, name, clock, study)
    return replace(state, match=match)


def in_hand(state: State) -> Match:
    """Return the game in hand, on a screen that cannot be open without one."""
    assert state.match is not None
    return state.match


def revised(state: State, match: Match) -> State:
    return replace(state, match=replace(match, updated=state.now))
