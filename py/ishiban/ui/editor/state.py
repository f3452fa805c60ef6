"""The position editor. It holds any arrangement of stones, and says why one cannot be played."""

import json
from dataclasses import dataclass, replace

from ishiban.games.catalogue import game_named
from ishiban.games.game import Game
from ishiban.games.position import EMPTY, WHITE, Position
from ishiban.games.refusal import Refusal
from ishiban.games.setup import checked_setup, read_setup
from ishiban.records.formats.characters import fold
from ishiban.records.formats.text.markup import lift
from ishiban.records.formats.text.pgn import own_headers
from ishiban.records.model.record import Record
from ishiban.ui.common.picking import picked_by_name
from ishiban.ui.core.actions import Act, Action, Field
from ishiban.ui.core.effects import Speak
from ishiban.ui.core.matches import begun
from ishiban.ui.core.phrase import Colour, phrase
from ishiban.ui.core.routes import (
    ANALYSE,
    EDIT,
    OFFER,
    PLAY_ON,
    RULES,
    UNDO,
)
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.state import Screen, State
from ishiban.ui.lineup.api import rules_chosen

BRUSH = Action("brush", Field())
TURN = Action("turn", Field())
OUT = Action("out", Field())
SWAPPED = Action("swapped", Field())
RESET = Action("reset", None)
SETUP = Action("setup", "")
ANALYSE_SETUP = Action("analyse-setup", None)


@dataclass(frozen=True, slots=True)
class Editor(Screen):
    game: Game
    position: Position
    """Someone is always on turn in it."""
    brush: int = WHITE
    earlier: tuple[tuple[Game, Position], ...] = ()

    def route(self) -> Act:
        position = self.position
        fields = self.game.name, position.stones.hex(), position.seat, position.colours
        return EDIT(json.dumps([*fields, position.out]))

    @property
    def brushes(self) -> tuple[int, ...]:
        """None where the board is always full, as a stone there can only be turned over."""
        start = self.game.start
        return (*start.colours, EMPTY) if EMPTY in start.stones else ()

    @property
    def problem(self) -> Refusal | None:
        try:
            checked_setup(self.game, self.position)
        except Refusal as refusal:
            return refusal
        return None

    @property
    def counts_fit(self) -> bool:
        """Say whether taking turns could have put this many stones of each colour on the board."""
        position, order = self.position, self.game.start.colours
        if not self.brushes or position.out:
            return True
        moved = order.index(position.colours[position.seat or 0])
        rounds = {position.stones.count(c) - (turn < moved) for turn, c in enumerate(order)}
        return len(rounds) == 1

    @property
    def record(self) -> Record:
        """A game that starts here. Raises Refusal if none can."""
        return Record.new(self.game, checked_setup(self.game, self.position))

    def scene(self, state: State) -> Scene:
        problem = self.problem
        return Scene(
            self.game, self.position, editing=True, spotlight=problem.cells if problem else ()
        )

    def picked(self, state: State, cell: int) -> State:
        stones = self.position.stones
        if self.brushes:
            colour = EMPTY if stones[cell] == self.brush else self.brush
        else:
            colour = next(other for other in self.position.colours if other != stones[cell])
        state = state.saying(
            phrase("editor.told_cell", cell=self.game.cell_name(cell), colour=Colour(colour))
        )
        stones = stones[:cell] + bytes([colour]) + stones[cell + 1 :]
        return self.changed(state, replace(self.position, stones=stones))

    def typed(self, state: State, text: str) -> State:
        return picked_by_name(state, self.game, text)

    def changed(self, state: State, position: Position, game: Game | None = None) -> State:
        game = game or self.game
        if (game, position) == (self.game, self.position):
            return state
        earlier = (*self.earlier, (self.game, self.position))
        return _shown(state, replace(self, game=game, position=position, earlier=earlier))


def _shown(state: State, editor: Editor) -> State:
    if problem := editor.problem:
        state = state.asking(Speak((problem,)))
    return state.showing(editor if editor.brush in editor.brushes else replace(editor, brush=WHITE))


@EDIT.anywhere
def _edit(state: State, draft: str) -> State:
    """Reopen a draft, or start from the position shown."""
    if draft:
        rules, stones, seat, colours, out = json.loads(draft)
        position = Position(bytes.fromhex(stones), seat, tuple(colours), tuple(out))
        return state.showing(Editor(game_named(rules), position))
    scene = state.scene
    if scene is None:
        return state
    shown = scene.position
    out = () if len(shown.live) < 2 else shown.out
    seat = shown.live[0] if shown.seat is None else shown.seat
    return state.showing(Editor(scene.game, Position(shown.stones, seat, shown.colours, out)))


@BRUSH.on(Editor)
def _brush(state: State, editor: Editor, field: Field) -> State:
    return state.showing(replace(editor, brush=int(field.value)))


@TURN.on(Editor)
def _turn(state: State, editor: Editor, field: Field) -> State:
    seat = editor.position.colours.index(int(field.value))
    return editor.changed(state, replace(editor.position, seat=seat))


@OUT.on(Editor)
def _out(state: State, editor: Editor, field: Field) -> State:
    seat, on = field
    out = {*editor.position.out, int(seat)} - (set() if on else {int(seat)})
    return editor.changed(state, replace(editor.position, out=tuple(sorted(out))))


@SWAPPED.on(Editor)
def _swapped(state: State, editor: Editor, _: Field) -> State:
    """The seats exchange colours, and the same colour stays on turn."""
    position = editor.position
    seat = position.seat_after(position.seat or 0)
    return editor.changed(state, replace(position, seat=seat, colours=position.colours[::-1]))


@RULES.on(Editor)
def _rules(state: State, editor: Editor, field: Field) -> State:
    """The stones stay if the new rules have the same board, except those of a colour not in it."""
    game = rules_chosen(state, editor.game, field)
    old, start = editor.position, game.start
    if game.rows != editor.game.rows:
        return editor.changed(state, start, game)
    stones = bytes(colour if colour in start.colours else EMPTY for colour in old.stones)
    on_turn = old.colours[old.seat or 0]
    seat = start.colours.index(on_turn) if on_turn in start.colours else 0
    return editor.changed(state, Position(stones, seat, start.colours), game)


@RESET.on(Editor)
def _reset(state: State, editor: Editor, _: None) -> State:
    return editor.changed(state.saying(phrase("told.start")), editor.game.start)


@SETUP.on(Editor)
def _setup(state: State, editor: Editor, text: str) -> State:
    """Take a set-up alone, or the header that holds one. A `Rules` header may stand beside it."""
    parts = lift(text)
    own = own_headers(parts.headers, fold(parts.rest))[0]
    game = game_named(own["Rules"]) if "Rules" in own else editor.game
    return editor.changed(state, read_setup(game, own.get("Setup", fold(text))), game)


@UNDO.on(Editor)
def _undo(state: State, editor: Editor, _: None) -> State:
    if not editor.earlier:
        return state.telling(phrase("study.nothing_to_undo"))
    game, position = editor.earlier[-1]
    state = state.saying(phrase("study.undone"))
    return _shown(state, replace(editor, game=game, position=position, earlier=editor.earlier[:-1]))


@ANALYSE_SETUP.on(Editor)
def _analyse(state: State, editor: Editor, _: None) -> State:
    return begun(state, editor.record, study=True).then(ANALYSE())


@PLAY_ON.on(Editor)
def _play_on(state: State, editor: Editor, _: None) -> State:
    return state.then(OFFER(editor.record))
