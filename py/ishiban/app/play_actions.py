"""The buttons of the play screen."""

from dataclasses import replace

from ishiban.app.actions import Actions
from ishiban.app.clocks import charged
from ishiban.app.effects import Focus
from ishiban.app.matches import begun, in_hand, revised
from ishiban.app.narration import standing
from ishiban.app.phrase import phrase
from ishiban.app.play import Asking, Play, level_on_turn, resumed
from ishiban.app.state import State
from ishiban.games.position import RESIGN
from ishiban.records.match import HUMAN, Match
from ishiban.records.record import ROOT, Record

actions = Actions()


@actions.anywhere("play")
def _play(state: State, _: str) -> State:
    return resumed(state, Play()) if state.match else state


def undo_target(match: Match) -> int | None:
    """Return the node of the last human decision; between computers, the node before the end."""
    record = match.record
    node = record.end()
    while node != ROOT:
        node = record[node].parent
        seat = record[node].position.seat
        if HUMAN not in match.seats or (seat is not None and match.seats[seat] == HUMAN):
            return node
    return None


@actions.on(Play, "undo")
def _undo(state: State, screen: Play, _: str) -> State:
    match = in_hand(state)
    target = undo_target(match)
    if target is None:
        return state.telling(phrase("play.nothing_to_undo"))
    record, clock = match.record, screen.clock(state)
    taken = record.moves_to(record.end())[record[target].ply :]
    position = record[target].position
    if clock and position.seat is not None and clock.left[position.seat] == 0:
        clock = charged(clock, position.seat, -clock.start / 10)
    match = replace(match, record=record.pruned(record[target].children[0]), clock=clock)
    state = revised(state, match).saying(
        phrase("told.undone"), phrase("told.standing", standing=standing(position))
    )
    return resumed(state, Play(redo=(*screen.redo, taken), paused=HUMAN not in match.seats))


@actions.on(Play, "redo")
def _redo(state: State, screen: Play, _: str) -> State:
    if not screen.redo:
        return state
    match = in_hand(state)
    record, node = match.record.extended(match.record.end(), screen.redo[-1])
    state = revised(state, replace(match, record=record, clock=screen.clock(state)))
    state = state.saying(phrase("told.standing", standing=standing(record[node].position)))
    return resumed(state, Play(redo=screen.redo[:-1], paused=screen.paused))


@actions.on(Play, "goto")
def _goto(state: State, screen: Play, ply: str) -> State:
    match = in_hand(state)
    return screen.stepped(state, int(ply) - match.record[screen.node(match)].ply)


@actions.on(Play, "hint")
def _hint(state: State, screen: Play, _: str) -> State:
    if level_on_turn(in_hand(state)) != HUMAN:
        return state
    return state.showing(replace(screen, viewing=None, asking=Asking.HINT, hint=None))


@actions.on(Play, "resign")
def _resign(state: State, screen: Play, answer: str) -> State:
    if answer == "no" or level_on_turn(in_hand(state)) != HUMAN:
        return state.showing(replace(screen, asking=None)).asking(Focus('[data-action="resign"]'))
    screen = replace(screen, viewing=None)
    if answer == "yes":
        return screen.moved(state, RESIGN)
    return state.showing(replace(screen, asking=Asking.RESIGN)).asking(Focus('[data-value="no"]'))


@actions.on(Play, "pause")
def _pause(state: State, screen: Play, _: str) -> State:
    return state.showing(replace(screen, paused=not screen.paused, thought=0.0))


@actions.on(Play, "rematch")
def _rematch(state: State, _: Play, __: str) -> State:
    """Everyone moves up one seat, so that someone else starts."""
    match = in_hand(state)
    record = Record.new(match.record.game, match.record[ROOT].position)
    clock = match.clock and replace(match.clock, left=(match.clock.start,) * len(match.seats))
    return resumed(begun(state, record, (*match.seats[1:], match.seats[0]), clock=clock), Play())


@actions.on(Play, "take-over")
def _take_over(state: State, _: Play, __: str) -> State:
    """Humans play on in a copy, so that the game against the computer can still be finished."""
    match = in_hand(state)
    return resumed(begun(state, match.record, name=match.name), Play())
