"""The buttons of the play screen."""

from dataclasses import dataclass, replace
from typing import ClassVar

from ishiban.games.catalogue import game_named
from ishiban.games.game import mover, resignation
from ishiban.games.position import TIMEOUT
from ishiban.games.refusal import Refusal
from ishiban.records.model.clock import Clock
from ishiban.records.model.match import Match
from ishiban.records.model.players import Kind, Player
from ishiban.records.model.record import ROOT, Record
from ishiban.ui.board.descriptor import descriptor_of
from ishiban.ui.coach.api import OUTCLASSED, STRONGER
from ishiban.ui.core import playing
from ishiban.ui.core.actions import Act, Action, Field
from ishiban.ui.core.effects import Focus
from ishiban.ui.core.matches import (
    BadMoment,
    begun,
    in_hand,
    local_seats,
    own_seat,
    renamed,
    revised,
)
from ishiban.ui.core.names import time_label
from ishiban.ui.core.narration import standing
from ishiban.ui.core.phrase import Colour, phrase
from ishiban.ui.core.playing import TO_REST, hides
from ishiban.ui.core.routes import (
    ANALYSE,
    FRIEND_REMATCH,
    GOTO,
    HINT,
    PLAY,
    PLAY_ON,
    REMATCH,
    RESIGN_FIRST,
    RETRACT,
    TAKE_BACK,
    TAKE_OVER,
    UNDO,
)
from ishiban.ui.core.state import Dialog, State
from ishiban.ui.lineup.api import MATCHED, PLAYERS, Lineup, fitted, lined_up
from ishiban.ui.play.state import Play, Resigning, is_stopped, kind_on_turn, resigners
from ishiban.ui.tutor.api import NEXT_HINT, Advised

REDO = Action("redo", None)
RESIGN = Action("resign", "")
"""Ask; or answer `no`, or with the seat that resigns."""
PAUSE = Action("pause", None)
HURRY = Action("hurry", None)
STEP_UP = Action("step-up", None)
MENU = Action("menu", None)
NAMES = Action("names", None)
NAME = Action("name", Field())

_TO_BOARD = Focus(".board-surface")


@dataclass(frozen=True, slots=True)
class Menu(Dialog):
    is_menu: ClassVar[bool] = True


@dataclass(frozen=True, slots=True)
class Names(Dialog):
    pass


@PLAY.anywhere
def _play(state: State, _: None) -> State:
    """A study may stand in for a game that the history names and the library no longer has."""
    if state.match and state.match.study:
        return state.then(ANALYSE())
    return state.showing(Play()).asking(_TO_BOARD) if state.match else state


def undo_target(match: Match) -> int | None:
    """Return the node of the last decision made here; between computers, that before the end."""
    record, seats = match.record, local_seats(match)
    node = record.end()
    while node != ROOT:
        move, node = record[node].move, record[node].parent
        if not seats or mover(record[node].position, move) in seats:
            return node
    return None


@UNDO.on(Play)
def _undo(state: State, _: Play, __: None) -> State:
    match = in_hand(state)
    if match.has(Kind.REMOTE):
        return state.then(TAKE_BACK())
    if match.rated:
        raise Refusal(BadMoment.RATED_GAME)
    target = undo_target(match)
    if target is None:
        return state.telling(phrase("play.nothing_to_undo"))
    position = match.record[target].position
    match = playing.taken_back(match, target, state.elapsed)
    clock, seat = match.clock, position.seat or 0
    state = state.saying(
        phrase("told.undone"), phrase("told.standing", standing=standing(position))
    )
    if clock and match.undone[-1].moves[0] == TIMEOUT:
        # Version 1 of saves did not keep the time that the turn began with.
        left = clock.left[seat] or clock.start / 10
        clock = replace(clock, left=(*clock.left[:seat], left, *clock.left[seat + 1 :]))
        colour = Colour(position.colours[seat])
        state = state.telling(phrase("play.time_back", colour=colour, time=time_label(left)))
    match = replace(match, clock=clock, paused=hides(match) or not playing.people_left(match))
    return revised(state, match).showing(Play())


@REDO.on(Play)
def _redo(state: State, _: Play, __: None) -> State:
    if not in_hand(state).undone:
        return state
    match = playing.put_back(in_hand(state), state.elapsed)
    state = state.saying(phrase("told.standing", standing=standing(match.position)))
    state = revised(state, replace(match, paused=match.paused and not match.position.over))
    return state.showing(Play()).asking(*[TO_REST] * (not match.undone))


@GOTO.on(Play)
def _goto(state: State, screen: Play, ply: int) -> State:
    match = in_hand(state)
    return screen.stepped(state, ply - match.record[screen.node(match)].ply)


@HINT.on(Play)
def _hint(state: State, _: Play, __: None) -> State:
    match = in_hand(state)
    if kind_on_turn(match) is not Kind.LOCAL or hides(match) or not playing.may_be_helped(match):
        return state
    return NEXT_HINT.call(state.showing(Play()))


@RETRACT.on(Play)
def _retract(state: State, _: Play, __: None) -> State:
    return state.then(UNDO()).asking(TO_REST) if is_stopped(state) else state


@PLAY_ON.on(Play)
def _play_on(state: State, _: Play, __: None) -> State:
    return state.keeping(Advised()).asking(TO_REST) if is_stopped(state) else state


@RESIGN.on(Play)
def _resign(state: State, screen: Play, answer: str) -> State:
    match, asked = in_hand(state), state.dialog
    state = replace(state, dialog=None)
    if answer == "no" or not resigners(match):
        return state
    if not answer:
        return _asked(state.showing(replace(screen, viewing=None)), None)
    state = screen.moved(state, resignation(match.position, int(answer)))
    onward = asked.onward if isinstance(asked, Resigning) else None
    return state.then(onward) if onward else state


@RESIGN_FIRST.anywhere
def _asked(state: State, onward: Act | None) -> State:
    state = state if state.screen.plays else state.showing(Play())
    state = replace(state, dialog=Resigning(resigners(in_hand(state)), onward))
    return state.asking(Focus('dialog [data-value="no"]'))


@PAUSE.on(Play)
def _pause(state: State, _: Play, __: None) -> State:
    match = in_hand(state)
    match = replace(playing.halted(match, state.elapsed), paused=not match.paused)
    return revised(state, match).showing(Play())


@HURRY.on(Play)
def _hurry(state: State, _: Play, __: None) -> State:
    match = in_hand(state)
    state = state.keeping(replace(state[playing.Playing], hurried=match.id))
    return revised(state, replace(match, paused=False))


@REMATCH.on(Play)
def _rematch(state: State, _: Play, __: None) -> State:
    """Everyone moves up one seat, so that someone else starts, and is still called the same."""
    match = in_hand(state)
    if match.has(Kind.REMOTE):
        return state.then(FRIEND_REMATCH())
    numbered = [] if own_seat(match) is not None else local_seats(match)
    first, *others = (
        replace(player, number=player.number or seat + 1) if seat in numbered else player
        for seat, player in enumerate(match.players)
    )
    record = Record.new(match.record.game, match.record[ROOT].position)
    clock = match.clock and Clock.wound(
        match.clock.start, match.clock.increment, len(match.players)
    )
    players = fitted(state, record.game, (*others, first))
    return begun(state, record, players, clock=clock, rated=match.rated, warn=match.warn).then(
        PLAY()
    )


def step_up(state: State, match: Match) -> Lineup | None:
    """Return the challenge after a win over the computer: a larger board, or the next level.

    After a run of defeats it is the opponent that fits. That one follows the rating by itself.
    """
    game, seat, lineup = match.record.game, own_seat(match), Lineup.after(match)
    if not match.has(Kind.COMPUTER) or seat is None or match.position.winner is None:
        return None
    matched = any(player.follows for player in match.players)
    boards = descriptor_of(game.family).ladder
    if match.position.winner != seat:
        outclassed = match.rated and not matched and OUTCLASSED.call(state, match)
        computer = PLAYERS[MATCHED] if outclassed else None
    elif game.name in boards[:-1]:
        players = (Player.of(p.level) if p.level and not p.follows else p for p in match.players)
        larger = game_named(boards[boards.index(game.name) + 1])
        return replace(lineup, game=larger, players=tuple(players))
    else:
        computer = None if matched else STRONGER.call(match)
    if computer is None:
        return None
    return replace(lineup, players=tuple(computer if p.level else p for p in match.players))


@STEP_UP.on(Play)
def _step_up(state: State, _: Play, __: None) -> State:
    lineup = step_up(state, in_hand(state))
    return lined_up(state, lineup).then(PLAY()) if lineup else state


@TAKE_OVER.on(Play)
def _take_over(state: State, _: Play, __: None) -> State:
    """People play on in a copy, so that the game against the computer can still be finished."""
    match = in_hand(state)
    return begun(state, match.record, name=match.name).then(PLAY())


@MENU.on(Play)
def _menu(state: State, _: Play, __: None) -> State:
    return replace(state, dialog=Menu())


@NAMES.on(Play)
def _names(state: State, _: Play, __: None) -> State:
    return replace(state, dialog=Names()).asking(Focus("dialog input"))


@NAME.on(Names)
def _name(state: State, _: Names, field: Field) -> State:
    """The field is named `game`, or by a seat."""
    match, name = renamed(in_hand(state), state.now), field.value.strip()
    if field.name == "game":
        return replace(state, match=replace(match, name=name))
    players = (
        replace(player, name=name) if str(seat) == field.name else player
        for seat, player in enumerate(match.players)
    )
    return replace(state, match=match.seated(players))
