"""The analysis board: any side moves anywhere in a tree of variations, and the engine looks on."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from ishiban.engine.messages import Answer, Request
from ishiban.records.model import marks as drawn
from ishiban.records.model.places import node_at, place_of
from ishiban.records.model.record import ROOT, Record
from ishiban.ui.analysis.pen import Pen
from ishiban.ui.board.sketch import marks_told
from ishiban.ui.common.appraisal import appraised, label
from ishiban.ui.common.fight import Fight, fight_found, fight_jobs
from ishiban.ui.common.picking import picked_by_name
from ishiban.ui.core.actions import Act, Action, Field
from ishiban.ui.core.effects import Wake
from ishiban.ui.core.jobs import Job, Priority
from ishiban.ui.core.matches import begun, in_hand, line_to, revised
from ishiban.ui.core.narration import announced, arrival, move_named
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.routes import (
    ANALYSE,
    EXPLORE,
    GOTO,
    NEW_ANALYSIS,
    OFFER,
    PLAY_ON,
    RULES,
    UNDO,
)
from ishiban.ui.core.scene import Mark, MarkKind, Scene
from ishiban.ui.core.state import Screen, State
from ishiban.ui.lineup.api import rules_chosen, usual_lineup

COMMENT = Action("comment", Field())
PROMOTE = Action("promote", None)
PRUNE = Action("prune", None)
ENGINE = Action("engine", None)
DEEPER = Action("deeper", None)

LINES = 3
_SECONDS = 15.0
_DEEPER_SECONDS = 120.0
_BOOKMARK_SECONDS = 0.4
_UNDO_DEPTH = 100


@dataclass(frozen=True, slots=True)
class Explorer(Screen):
    studies: ClassVar[bool] = True
    node: int = ROOT
    bookmark: str = "0"
    """The node as `place_of` writes it. It lags while the user steps quickly through the moves,
    as browsers refuse a flood of changes to their history."""
    earlier: tuple[tuple[Record, int], ...] = ()
    """The record and the node shown before each edit, the latest last."""
    typing: int | None = None
    """The node whose comment was the last edit."""
    engine: bool = True
    seconds: float = _SECONDS
    answer: Answer | None = None
    reading: bool = False
    """The record had comments when it was opened, so they come before the engine's lines."""
    pen: Pen | None = None
    """While there is one, choosing a cell marks it."""
    unfinished: drawn.Mark | None = None
    """The mark that a pointer is still drawing."""

    def route(self) -> Act:
        return ANALYSE(self.bookmark)

    def scene(self, state: State) -> Scene:
        record = in_hand(state).record
        position = record[self.node].position
        marks: tuple[Mark, ...] = ()
        if self.answer and position.seat is not None:
            marks = tuple(
                Mark(
                    MarkKind.CANDIDATE if rank else MarkKind.BEST,
                    line.moves[0],
                    label(position.seat, line.chances, line.proof),
                )
                for rank, line in enumerate(self.answer.lines)
            )
        moves, aids = record.moves_to(self.node), state.settings.study_aids
        sketch = drawn.tidied([*record[self.node].marks, *filter(None, [self.unfinished])])
        if self.pen:
            tail = () if self.pen.tail is None else (self.pen.tail,)
            return Scene(record.game, position, moves, editing=True, spotlight=tail, sketch=sketch)
        # The engine's moves would crowd what the author drew. They are still in its lines.
        playable, marks = not position.over, () if record[self.node].marks else marks
        mapped = self.engine and not record[self.node].marks
        fight = state[Fight].on(record.game, position, moves) if mapped else None
        return Scene(
            record.game,
            position,
            moves,
            playable,
            aids=aids,
            marks=marks,
            sketch=sketch,
            fight=fight,
        )

    def picked(self, state: State, cell: int) -> State:
        pen, marks = (self.pen or Pen()).used(in_hand(state).record, self.node, cell)
        if pen.tail is not None:
            state = state.saying(phrase("marks.how.head"))
        return marked(state, replace(self, pen=pen), marks)

    def typed(self, state: State, text: str) -> State | None:
        return picked_by_name(state, in_hand(state).record.game, text) if self.pen else None

    def at(self, node: int) -> "Explorer":
        if node == self.node:
            return self
        pen = self.pen and replace(self.pen, tail=None)
        return replace(self, node=node, seconds=_SECONDS, answer=None, pen=pen, unfinished=None)

    def moved(self, state: State, move: int) -> State:
        old = in_hand(state).record
        record, node = old.extended(self.node, [move])
        state = announced(state, record.game, old[self.node].position, move, record[node].position)
        if node < len(old.nodes):
            return _bookmarked(state, self.at(node))
        return _edited(state, self, record, node)

    def stepped(self, state: State, steps: int) -> State:
        record = in_hand(state).record
        line = record.path_to(record.end(self.node))
        return _visited(
            state, self, line[max(0, min(record[self.node].ply + steps, len(line) - 1))]
        )

    def question(self, state: State) -> Request | None:
        record = in_hand(state).record
        done = record[self.node].position.over or (self.answer and self.answer.final)
        if done or not self.engine or not state.visible:
            return None
        moves = record.moves_to(self.node)
        return Request(0, record.game.name, record.setup, moves, seconds=self.seconds, lines=LINES)

    def jobs(self, state: State) -> Iterable[Job]:
        return [*fight_jobs(state), *Screen.jobs(self, state)]

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        """Speak once: when a proof turns up, or else when the search ends."""
        if job.priority is Priority.GLANCE:
            return fight_found(state, job, answer)
        if not answer.lines or not (answer.nodes or answer.proof or answer.final):
            return state
        if (answer.proof or answer.final) and not (self.answer and self.answer.proof):
            record = in_hand(state).record
            worth = appraised(record.game, record[self.node].position, answer)
            best = move_named(record.game, answer.lines[0].moves[0])
            state = state.saying(phrase("study.told_best", worth=worth, move=best))
        return state.showing(replace(self, answer=answer))

    def ticked(self, state: State) -> State:
        return _bookmarked(state, self)

    def caught_up(self, state: State) -> State:
        node = node_at(in_hand(state).record, self.bookmark)
        return _bookmarked(state, Explorer(node, engine=self.engine, reading=self.reading))


def explored(state: State, node: int) -> State:
    """Open the analysis board on a node of the game in hand."""
    reading = any(it.comment for it in in_hand(state).record.nodes)
    return _bookmarked(state, Explorer(node, reading=reading))


def _bookmarked(state: State, screen: Explorer) -> State:
    return state.showing(replace(screen, bookmark=place_of(in_hand(state).record, screen.node)))


def _visited(state: State, screen: Explorer, node: int) -> State:
    record = in_hand(state).record
    state = state.saying(*arrival(record, node)).asking(Wake(_BOOKMARK_SECONDS))
    if record[node].comment:
        state = state.saying(phrase("study.told_comment", text=record[node].comment))
    if record[node].marks:
        state = state.saying(*marks_told(record.game, record[node].marks))
    return state.showing(screen.at(node))


def marked(state: State, screen: Explorer, marks: drawn.Marks) -> State:
    """Put these marks on the position shown, and say what is new."""
    record = in_hand(state).record
    old = record[screen.node].marks
    if marks == old:
        return state.showing(screen)
    new = marks_told(record.game, tuple(mark for mark in marks if mark not in old))
    state = _edited(state, screen, record.marked(screen.node, marks), screen.node)
    return state.saying(*new or [phrase("marks.removed")])


def _edited(state: State, screen: Explorer, record: Record, node: int) -> State:
    """Keep a change, in a study copy if the game in hand is one that was played."""
    match = in_hand(state)
    record = record.within_limits(match.record)
    if match.study:
        state = revised(state, replace(match, record=record))
    else:
        state = begun(state, record, match.players, study=True, name=match.name).telling(
            phrase("study.copied")
        )
    earlier = (*screen.earlier[-_UNDO_DEPTH:], (match.record, screen.node))
    return _bookmarked(state, replace(screen.at(node), earlier=earlier, typing=None))


@ANALYSE.anywhere
def _analyse(state: State, place: str) -> State:
    match, shown = state.match, state.scene.moves if state.scene else None
    if match is None:
        return state
    record = match.record
    if place:
        return explored(state, node_at(record, place))
    line = record.path_to(record.end())
    # A study that was just pasted has taken the place of the game that was on show.
    on_line = shown is not None and record.moves_to(line[-1])[: len(shown)] == shown
    viewed = len(shown or ()) if on_line and state.screen.plays and not match.study else -1
    return explored(state, line[viewed])


@EXPLORE.anywhere
def _explore(state: State, line: tuple[int, tuple[int, ...]]) -> State:
    node, moves = line
    state = explored(state, node)
    for move in moves:
        state = state.screen.moved(state, move)
    return state


@NEW_ANALYSIS.anywhere
def _new_analysis(state: State, family: str) -> State:
    return explored(begun(state, Record.new(usual_lineup(state, family).game), study=True), ROOT)


@RULES.on(Explorer)
def _rules(state: State, screen: Explorer, field: Field) -> State:
    game = rules_chosen(state, in_hand(state).record.game, field)
    return begun(state, Record.new(game), study=True).showing(Explorer(engine=screen.engine))


@GOTO.on(Explorer)
def _goto(state: State, screen: Explorer, node: int) -> State:
    return _visited(state, screen, node)


@COMMENT.on(Explorer)
def _comment(state: State, screen: Explorer, field: Field) -> State:
    """The field reports every keystroke, and a run of them is one edit."""
    record, node, text = in_hand(state).record, int(field.name), field.value.strip()
    if text == record[node].comment:
        return state
    state = _edited(state, screen, record.commented(node, text), screen.node)
    assert isinstance(state.screen, Explorer)
    earlier = screen.earlier if screen.typing == node else state.screen.earlier
    return state.showing(replace(state.screen, earlier=earlier, typing=node))


@PROMOTE.on(Explorer)
def _promote(state: State, screen: Explorer, _: None) -> State:
    record = in_hand(state).record
    if screen.node in record.path_to(record.end()):
        return state
    state = state.saying(phrase("study.promoted"))
    return _edited(state, screen, record.promoted(screen.node), screen.node)


@PRUNE.on(Explorer)
def _prune(state: State, screen: Explorer, _: None) -> State:
    if screen.node == ROOT:
        return state
    record = in_hand(state).record
    state = _edited(state, screen, record.pruned(screen.node), record[screen.node].parent)
    return state.telling(phrase("study.pruned"))


@UNDO.on(Explorer)
def _undo(state: State, screen: Explorer, _: None) -> State:
    if not screen.earlier:
        return state.telling(phrase("study.nothing_to_undo"))
    record, node = screen.earlier[-1]
    state = revised(state, replace(in_hand(state), record=record)).saying(phrase("study.undone"))
    return _bookmarked(state, replace(screen.at(node), earlier=screen.earlier[:-1], typing=None))


@ENGINE.on(Explorer)
def _engine(state: State, screen: Explorer, _: None) -> State:
    return state.showing(replace(screen, engine=not screen.engine, seconds=_SECONDS, answer=None))


@DEEPER.on(Explorer)
def _deeper(state: State, screen: Explorer, _: None) -> State:
    answer = screen.answer and replace(screen.answer, final=False, progress=0.0)
    return state.showing(replace(screen, seconds=_DEEPER_SECONDS, answer=answer))


@PLAY_ON.on(Explorer)
def _play_on(state: State, screen: Explorer, _: None) -> State:
    record = in_hand(state).record
    if record[screen.node].position.over:
        return state
    return state.then(OFFER(line_to(record, screen.node)))
