"""Copying a game from another screen, tap by tap, on a board that turns to match it."""

import re
from dataclasses import dataclass, replace

from ishiban.games.catalogue import FORMS, game_named
from ishiban.games.game import move_name, read_move, resignation
from ishiban.records.model.match import Origin
from ishiban.records.model.players import Player
from ishiban.records.model.record import ROOT, Record
from ishiban.ui.board.descriptor import descriptor_of
from ishiban.ui.common.layout import declarations, move_box, status, table
from ishiban.ui.core import routes
from ishiban.ui.core.actions import Act, Action, Field
from ishiban.ui.core.controls import button
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.matches import begun, in_hand, line_to, local_seats, revised
from ishiban.ui.core.narration import arrival, standing
from ishiban.ui.core.scene import Scene, View
from ishiban.ui.core.state import Screen, State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.lineup.api import rules_chosen, rules_fields, usual_lineup

TURN_BOARD = Action("turn-board", None)
MIRROR_BOARD = Action("mirror-board", None)


@dataclass(frozen=True, slots=True)
class Facing:
    """How the board was last set to match the other screen. The settings keep one for each game."""

    turns: int = 0
    mirrored: bool = False

    @staticmethod
    def of(state: State) -> "Facing":
        family = in_hand(state).record.game.family
        kept = re.search(rf"(?m)^{family} ([0-9]{{1,2}}) ([01])$", "\n".join(state.settings.facing))
        return Facing(int(kept[1]), kept[2] == "1") if kept else Facing()

    def kept(self, state: State) -> State:
        family = in_hand(state).record.game.family
        others = (each for each in state.settings.facing if not each.startswith(f"{family} "))
        facing = (f"{family} {self.turns} {self.mirrored:d}", *others)
        return replace(state, settings=replace(state.settings, facing=facing))


@dataclass(frozen=True, slots=True)
class Entry(Screen):
    """The moves go straight into the game in hand, so a reload loses none."""

    def route(self) -> Act:
        return routes.ENTER()

    def scene(self, state: State) -> Scene:
        match, facing = in_hand(state), Facing.of(state)
        record, step = match.record, descriptor_of(match.record.game.family).turn
        # Half the turns of a hexagon change its outline, which the painter sees to.
        turns = facing.turns - 3 * (step == 30 and state.settings.turned)
        half = turns % 2 if step == 30 else 0
        degrees = (turns + 3 * half) * step % 360
        moves, view = record.main_line, View(degrees, facing.mirrored, bool(half))
        return Scene(record.game, match.position, moves, not match.position.over, view=view)

    def moved(self, state: State, move: int) -> State:
        record = in_hand(state).record
        record, node = record.extended(record.end(), [move])
        state = _with(state, record).saying(*arrival(record, node)[1:])
        return state.then(routes.REVIEW()) if record[node].position.over else state


def _with(state: State, record: Record) -> State:
    return revised(state, replace(in_hand(state), record=record))


def _begun(state: State, record: Record) -> State:
    state = begun(state, record)
    return replace(state, match=replace(in_hand(state), origin=Origin.IMPORT)).showing(Entry())


@routes.ENTER.anywhere
def _enter(state: State, new: str) -> State:
    match = state.match
    copied = match and match.origin is Origin.IMPORT and not (match.study or match.clock)
    if match and copied and not new and len(local_seats(match)) == len(match.players):
        return state.showing(Entry())
    rules = state.screen.usual_rules(state)
    game = game_named(rules) if rules else usual_lineup(state, next(iter(FORMS))).game
    return _begun(state, Record.new(game))


@routes.RULES.on(Entry)
def _rules(state: State, _: Entry, field: Field) -> State:
    """The moves so far stay, by their names. If they do not fit the rules, nothing changes."""
    record = in_hand(state).record
    game = rules_chosen(state, record.game, field)
    names = [move_name(record.game, move) for move in record.main_line]
    again, _end = Record.new(game).extended(ROOT, [read_move(game, name) for name in names])
    seats = [Player()] * len(game.start.colours)
    return revised(state, replace(in_hand(state).seated(seats), record=again))


@routes.UNDO.on(Entry)
def _undo(state: State, _: Entry, __: None) -> State:
    record = in_hand(state).record
    if record.end() == ROOT:
        return state
    shorter = line_to(record, record[record.end()].parent)
    return _with(state, shorter).saying(*arrival(shorter, shorter.end()))


@TURN_BOARD.on(Entry)
def _turn(state: State, _: Entry, __: None) -> State:
    """It turns clockwise on the screen, whether or not it is mirrored."""
    facing = Facing.of(state)
    return replace(facing, turns=(facing.turns + 1 - 2 * facing.mirrored) % 12).kept(state)


@MIRROR_BOARD.on(Entry)
def _mirror(state: State, _: Entry, __: None) -> State:
    facing = Facing.of(state)
    return replace(facing, mirrored=not facing.mirrored).kept(state)


@view_of(Entry)
def _entry_view(state: State, _: Entry, words: Words) -> Element:
    match = in_hand(state)
    game, position, count = match.record.game, match.position, match.record[match.record.end()].ply
    told = status(
        words.of(standing(position)),
        words("entry.count", n=count) if count else words("entry.start"),
        colour=None if position.seat is None else position.colours[position.seat],
        aside=declarations(state.scene, words),
    )
    mirrored = Facing.of(state).mirrored
    tools = (
        button(words("study.undo"), routes.UNDO(), symbol="undo", look="tool", off=not count),
        button(words("entry.turn"), TURN_BOARD(), symbol="rematch", look="tool"),
        button(
            words("entry.mirror"), MIRROR_BOARD(), symbol="mirror", look="tool", pressed=mirrored
        ),
        button(
            words("play.review"),
            routes.REVIEW(),
            symbol="review",
            look="tool.primary",
            off=not count,
        ),
    )
    resignations = [
        button(
            words("play.resigns", colour=words.colour(position.colours[seat])),
            routes.MOVE(move_name(game, resignation(position, seat))),
            symbol="flag",
        )
        for seat in (position.live if count and not position.over else ())
    ]
    panel = (
        h("div.row.even", resignations) if resignations else None,
        h(
            "section.card.study-rules",
            rules_fields(game, routes.RULES, words),
            aria_label=words("common.rules"),
        ),
        move_box(game.family, words),
    )
    return table(state, words, title=words("entry.title"), status=told, tools=tools, panel=panel)
