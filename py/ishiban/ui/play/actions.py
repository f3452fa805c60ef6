"""The buttons of the play screen."""

from dataclasses import dataclass, replace
from typing import ClassVar

from ishiban.games.catalogue import game_named
from ishiban.games.game import LEVELS, mover, resignation
from ishiban.games.position import TIMEOUT
from ishiban.records.model.clock import Clock
from ishiban.records.model.match import Help, Match
from ishiban.records.model.players import Kind, Player, levels_of
from ishiban.records.model.record import ROOT, Record
from ishiban.ui.board.descriptor import descriptor_of
from ishiban.ui.coach.api import OUTCLASSED
from ishiban.ui.core import playing
from ishiban.ui.core.actions import Action, Field
from ishiban.ui.core.effects import Focus
from ishiban.ui.core.matches import begun, helped, in_hand, local_seats, own_seat, revised
from ishiban.ui.core.names import player_name, time_label
from ishiban.ui.core.narration import standing
from ishiban.ui.core.phrase import Colour, phrase
from ishiban.ui.core.routes import (
    ANALYSE,
    FRIEND_REMATCH,
    GOTO,
    GUIDE,
    HINT,
    PLAY,
    REMATCH,
    TAKE_BACK,
    TAKE_OVER,
    UNDO,
)
from ishiban.ui.core.state import Dialog, State
from ishiban.ui.core.words import words_for
from ishiban.ui.lineup.api import MATCHED, PLAYERS, Lineup, fitted, lined_up
from ishiban.ui.play.hints import Hinting
from ishiban.ui.play.state import Play, hides, kind_on_turn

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


@GUIDE.anywhere
def _guide(state: State, _: None) -> State:
    return _play(state, None).showing(Play(guided=True))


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
def _undo(state: State, screen: Play, _: None) -> State:
    match = in_hand(state)
    if match.has(Kind.REMOTE):
        return state.then(TAKE_BACK())
    target = undo_target(match)
    if target is None:
        return state.telling(phrase("play.nothing_to_undo"))
    position, match = match.record[target].position, playing.taken_back(match, target)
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
    match = replace(match, clock=clock, paused=not playing.people_left(match))
    return helped(revised(state, match), Help.UNDO).showing(Play(guided=screen.guided))


@REDO.on(Play)
def _redo(state: State, _: Play, __: None) -> State:
    if not in_hand(state).undone:
        return state
    match = playing.put_back(in_hand(state))
    state = state.saying(phrase("told.standing", standing=standing(match.position)))
    return revised(state, match).showing(Play())


@GOTO.on(Play)
def _goto(state: State, screen: Play, ply: int) -> State:
    match = in_hand(state)
    return screen.stepped(state, ply - match.record[screen.node(match)].ply)


@HINT.on(Play)
def _hint(state: State, screen: Play, _: None) -> State:
    match = in_hand(state)
    if kind_on_turn(match) is not Kind.LOCAL or hides(match) or not playing.may_be_helped(match):
        return state
    screen = replace(screen, viewing=None)
    hinting = screen.hint(match) or Hinting(match.record.end())
    if hinting.hint:
        hinting = replace(hinting, revealed=True)
        state = state.saying(*hinting.spoken(match.record.game))
    return state.showing(replace(screen, hinting=hinting))


def resigners(match: Match) -> list[int]:
    position = match.position
    return [] if position.over else [s for s in local_seats(match) if s in position.live]


@RESIGN.on(Play)
def _resign(state: State, screen: Play, answer: str) -> State:
    match = in_hand(state)
    if answer == "no" or not resigners(match):
        return state.showing(replace(screen, resigning=False)).asking(Focus('[data-action="menu"]'))
    if answer:
        return screen.moved(state, resignation(match.position, int(answer)))
    screen = replace(screen, viewing=None, resigning=True)
    return state.showing(screen).asking(Focus('[data-value="no"]'))


@PAUSE.on(Play)
def _pause(state: State, _: Play, __: None) -> State:
    match = in_hand(state)
    match = replace(match, paused=False) if match.paused else playing.paused(match, state.elapsed)
    return revised(state, match).showing(Play())


@HURRY.on(Play)
def _hurry(state: State, _: Play, __: None) -> State:
    match = in_hand(state)
    state = state.keeping(replace(state[playing.Playing], hurried=match.id))
    return revised(state, replace(match, paused=False))


@REMATCH.on(Play)
def _rematch(state: State, _: Play, __: None) -> State:
    """Everyone moves up one seat, so that someone else starts, and is still called the same."""
    match, words = in_hand(state), words_for(state.language)
    if match.has(Kind.REMOTE):
        return state.then(FRIEND_REMATCH())
    numbered = [] if own_seat(match) is not None else local_seats(match)
    first, *others = (
        replace(player, name=player.name or player_name(match.players, seat, words))
        if seat in numbered
        else player
        for seat, player in enumerate(match.players)
    )
    record = Record.new(match.record.game, match.record[ROOT].position)
    clock = match.clock and Clock.wound(
        match.clock.start, match.clock.increment, len(match.players)
    )
    players = fitted(state, record.game, (*others, first))
    return begun(state, record, players, clock=clock).then(PLAY())


def step_up(state: State, match: Match) -> Lineup | None:
    """Return the challenge after a win over the computer: a larger board, or the next level.

    After a run of defeats it is the opponent that fits. That one follows the rating by itself.
    """
    game, level, seat = match.record.game, max(levels_of(match.players)), own_seat(match)
    if not level or seat is None or match.position.winner is None:
        return None
    clock = match.clock
    control = (round(clock.start), round(clock.increment)) if clock else None
    matched = any(player.rating for player in match.players)
    if match.position.winner != seat:
        fitting = tuple(PLAYERS[MATCHED] if p.level else p for p in match.players)
        outclassed = not matched and OUTCLASSED.call(state, match)
        return Lineup(game, fitting, control) if outclassed else None
    ladder = descriptor_of(game.family).ladder
    if game.name in ladder[:-1]:
        return Lineup(game_named(ladder[ladder.index(game.name) + 1]), match.players, control)
    players = (Player.of(level + 1) if p.kind is Kind.COMPUTER else p for p in match.players)
    return Lineup(game, tuple(players), control) if level < LEVELS[-1] and not matched else None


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
    match, name = replace(in_hand(state), named=state.now), field.value.strip()
    if field.name == "game":
        return revised(state, replace(match, name=name))
    players = (
        replace(player, name=name) if str(seat) == field.name else player
        for seat, player in enumerate(match.players)
    )
    return revised(state, match.seated(players))
