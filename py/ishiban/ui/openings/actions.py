"""The ways into the guide, and its buttons."""

import re
from dataclasses import replace
from functools import partial, reduce

from ishiban.games.catalogue import FORMS, game_named
from ishiban.games.game import read_move
from ishiban.games.refusal import Reason, Refusal
from ishiban.records.model.record import ROOT, Record
from ishiban.study.openings.data import board_of, files_of, pie_name, stored_entry
from ishiban.study.openings.values import LOSS, WIN
from ishiban.study.teaching.syllabus import syllabus_of
from ishiban.ui.common.exercise import TO_BOARD
from ishiban.ui.common.loading import fetching
from ishiban.ui.core import routes
from ishiban.ui.core.actions import Action, Field
from ishiban.ui.core.matches import begun
from ishiban.ui.core.state import State
from ishiban.ui.openings.drill import Drill
from ishiban.ui.openings.guide import Guide
from ishiban.ui.openings.line import followed

DRILL = Action("drill", 0)
"""Drill from the position on show, in a seat."""
END_DRILL = Action("end-drill", None)
ANALYSE_OPENING = Action("analyse-opening", None)
PLAY_OPENING = Action("play-opening", None)

_DRILLED = re.compile(r"([01]),([0-9]{1,3}),([0-9]{1,6}),([0-9]{1,6})")


class BadOpening(Reason):
    NO_GUIDE = "these rules have no opening guide"


@routes.OPENINGS.anywhere
def _openings(state: State, value: str) -> State:
    """Slashes part a rules name or a game's, any moves, and the state of any drill."""
    name, line, drilled = [*value.split("/"), "", ""][:3]
    name = name or next(iter(FORMS))
    game = game_named((name in FORMS and syllabus_of(name).openings) or name)
    if len(game.start.colours) != 2 or not syllabus_of(game.family).openings:
        raise Refusal(BadOpening.NO_GUIDE)
    moves = tuple(read_move(game, text) for text in line.split(",") if text)
    reduce(partial(followed, game), moves, game.start)  # a bad line is refused before any wait
    if waiting := fetching(state, files_of(game), routes.OPENINGS(value)):
        return waiting
    screen, state = Guide.at(game, moves), replace(state, dialog=None)
    numbers = _DRILLED.fullmatch(drilled)
    if not numbers or not screen.weighs_all:
        return screen.shown(state)
    seat, start, slips, hints = map(int, numbers.groups())
    state, drill = _drawn(state, screen, seat)
    return replace(drill, start=min(start, screen.ply), slips=slips, hints=hints).shown(state)


def can_drill(screen: Guide) -> bool:
    here = screen.here
    known = here.value in (WIN, LOSS) or stored_entry(screen.game, here.position) is not None
    return screen.weighs_all and known and not here.position.over


def _drawn(state: State, screen: Guide, seat: int) -> tuple[State, Drill]:
    """Begin a drill at the position on show, on a line drawn afresh."""
    state, ply = replace(state, serial=state.serial + 1), screen.ply
    seed = state.device.seed + 1000 * state.serial
    drill = Drill(screen.game, screen.moves, screen.stops, ply, seat=seat, start=ply, seed=seed)
    return state, drill.back_to(ply)


@DRILL.on(Guide)
def _drill(state: State, screen: Guide, seat: int) -> State:
    """Pressed during a drill, it starts that one again."""
    screen = screen.viewed(screen.start) if isinstance(screen, Drill) else screen
    if not can_drill(screen):
        return state
    state, drill = _drawn(state, screen, seat % 2)
    return drill.shown(state).asking(TO_BOARD)


@routes.RETRY.on(Drill)
def _retry(state: State, screen: Drill, _: None) -> State:
    if screen.slip is None:
        return state
    return screen.back_to(screen.slip).shown(state).asking(TO_BOARD)


@routes.HINT.on(Drill)
def _hint(state: State, screen: Drill, _: None) -> State:
    if not screen.user_to_move:
        return state
    return replace(screen, hinting=True, hints=screen.hints + (not screen.hinting)).shown(state)


@END_DRILL.on(Drill)
def _end_drill(state: State, screen: Drill, _: None) -> State:
    """After a slip, the map shows what should have been played, and the refutation lies ahead."""
    return screen.viewed(screen.ply if screen.slip is None else screen.slip).shown(state)


@routes.RULES.on(Guide)
def _rules(state: State, screen: Guide, field: Field) -> State:
    """Another board starts afresh, and keeps the pie rule if it has one."""
    board = board_of(screen.game.name)
    pie = board != screen.game.name
    board, pie = (board, bool(field.value)) if field.name == "pie" else (field.value, pie)
    return _openings(state, (pie and pie_name(game_named(board))) or board)


@routes.GOTO.on(Guide)
def _goto(state: State, screen: Guide, ply: int) -> State:
    return screen.viewed(ply).shown(state)


def _record(screen: Guide) -> Record:
    return Record.new(screen.game).extended(ROOT, screen.played)[0]


@ANALYSE_OPENING.on(Guide)
def _analyse(state: State, screen: Guide, _: None) -> State:
    return begun(state, _record(screen), study=True).then(routes.ANALYSE())


@PLAY_OPENING.on(Guide)
def _play(state: State, screen: Guide, _: None) -> State:
    return state if screen.here.position.over else state.then(routes.OFFER(_record(screen)))
