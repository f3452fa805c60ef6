"""The ways into the guide, and its buttons."""

from dataclasses import dataclass, replace

from ishiban.games.catalogue import game_named
from ishiban.games.game import read_move
from ishiban.games.refusal import Refusal
from ishiban.records.model.record import ROOT, Record
from ishiban.study.openings.data import files_of
from ishiban.ui.core import routes
from ishiban.ui.core.actions import Action, Field
from ishiban.ui.core.effects import Effect, Focus
from ishiban.ui.core.events import News
from ishiban.ui.core.matches import begun
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.state import State
from ishiban.ui.openings.guide import BadOpening, Drill, Guide

DRILL = Action("drill", 0)
"""Drill from the position on show, in a seat."""
END_DRILL = Action("end-drill", None)
ANALYSE_OPENING = Action("analyse-opening", None)
PLAY_OPENING = Action("play-opening", None)

_USUAL = {"": "yavalath", "edgecut": "edgecut-26"}


@dataclass(frozen=True, slots=True)
class Fetch(Effect):
    paths: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Fetched(News):
    paths: tuple[str, ...]
    arrived: bool

    def applied(self, state: State) -> State:
        screen = state.screen
        if not isinstance(screen, Guide) or screen.loaded or files_of(screen.game) != self.paths:
            return state
        if not self.arrived:
            return replace(state, alert=phrase("openings.not_loaded"))
        return replace(Guide.at(screen.game, screen.moves), ply=screen.ply).shown(state)


@routes.OPENINGS.anywhere
def _openings(state: State, value: str) -> State:
    """The value is a rules name or a game's, and after a slash any moves, parted by commas."""
    name, _, line = value.partition("/")
    game = game_named(_USUAL.get(name, name))
    if len(game.start.colours) != 2:
        raise Refusal(BadOpening.NO_GUIDE)
    screen = Guide.at(game, tuple(read_move(game, text) for text in line.split(",") if text))
    state = screen.shown(replace(state, dialog=None))
    return state if screen.loaded else state.asking(Fetch(files_of(game)))


@routes.RULES.on(Guide)
def _rules(state: State, screen: Guide, field: Field) -> State:
    """Another board starts afresh, and keeps the pie rule if it has one."""
    board, pie = screen.game.name.removesuffix("-swap"), screen.game.name.endswith("-swap")
    board, pie = (board, bool(field.value)) if field.name == "pie" else (field.value, pie)
    return _openings(state, board + "-swap" * (pie and board.startswith("yavalath")))


@routes.GOTO.on(Guide)
def _goto(state: State, screen: Guide, ply: int) -> State:
    return replace(screen, drill=None, ply=max(0, min(ply, len(screen.moves)))).shown(state)


@DRILL.on(Guide)
def _drill(state: State, screen: Guide, seat: int) -> State:
    """Pressed during a drill, it starts that one again, on a line drawn afresh."""
    ply = screen.drill.start if screen.drill else screen.ply
    state = replace(state, serial=state.serial + 1)
    drill = Drill(seat % 2, ply, state.device.seed + 1000 * state.serial)
    moves, stops = screen.moves[:ply], screen.stops[: ply + 1]
    after = replace(screen, moves=moves, stops=stops, ply=ply, drill=drill)
    if not screen.loaded or after.drill_ended:
        return state
    return after.shown(state).asking(Focus(".board-surface"))


@END_DRILL.on(Guide)
def _end_drill(state: State, screen: Guide, _: None) -> State:
    return replace(screen, drill=None).shown(state)


@routes.HINT.on(Guide)
def _hint(state: State, screen: Guide, _: None) -> State:
    if screen.drill is None or screen.page_to_move or screen.drill_ended:
        return state
    return replace(screen, drill=replace(screen.drill, hinted=True, slip=None)).shown(state)


def _record(screen: Guide) -> Record:
    return Record.new(screen.game).extended(ROOT, screen.played)[0]


@ANALYSE_OPENING.on(Guide)
def _analyse(state: State, screen: Guide, _: None) -> State:
    return begun(state, _record(screen), study=True).then(routes.ANALYSE())


@PLAY_OPENING.on(Guide)
def _play(state: State, screen: Guide, _: None) -> State:
    return state if screen.here.position.over else state.then(routes.OFFER(_record(screen)))
