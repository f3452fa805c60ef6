"""The review screen: the engine goes through a game, and then shows where it was lost."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from ishiban.engine.messages import Answer, Request
from ishiban.records.model.players import HUMAN, levels_of
from ishiban.study.review.grades import Judgement
from ishiban.study.review.inquiry import Inquiry
from ishiban.ui.core.actions import Act, Action
from ishiban.ui.core.effects import Wake
from ishiban.ui.core.jobs import Job, Priority
from ishiban.ui.core.matches import in_hand, line_to
from ishiban.ui.core.narration import arrival
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.routes import (
    EXPLORE,
    GOTO,
    OFFER,
    RESUME,
    RETRY,
    REVIEW,
)
from ishiban.ui.core.scene import Mark, MarkKind, Scene
from ishiban.ui.core.state import Part, Screen, State
from ishiban.ui.review.api import Reviews, furthered, sought
from ishiban.ui.review.commentary import (
    blameless_defeat,
    crux_at,
    kind_of,
    outlook,
    remarks,
    step_told,
)
from ishiban.ui.review.reason import crux_cells, crux_marks, crux_told
from ishiban.ui.review.replay import Replay

CANCEL_REVIEW = Action("cancel-review", None)
REPLAY = Action("replay", "")
REPLAY_STEP = Action("replay-step", 0)
ANALYSE_HERE = Action("analyse-here", None)

GLYPHS = {"decisive": "??", "blunder": "??", "mistake": "?", "inaccuracy": "?!"}
_STEP_SECONDS = 1.1
_JOBS_AT_ONCE = 8
"""Enough to keep every worker busy."""


@dataclass(frozen=True, slots=True)
class Reviewing(Part):
    """The latest review. It goes on when its screen is left, and coming back costs no search."""

    inquiry: Inquiry | None = None
    cancelled: bool = False

    def jobs(self, state: State) -> Iterable[Job]:
        requests = self.inquiry.requests if self.inquiry and not self.cancelled else ()
        return [Job(request, Priority.REVIEW) for request in requests[:_JOBS_AT_ONCE]]

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        if not answer.final:
            return state
        state = state.keeping(Reviewing(inquiry_of(state).answered(answer, job.request)))
        return self._told(furthered(state, inquiry_of(state)))

    def settled(self, before: State, state: State) -> State:
        """The kept review may have come from the database, or the coach may have gone on."""
        own = state[Reviewing].inquiry
        known = own and own.requests and state[Reviews].of(own.record)
        if not known or known is own:
            return state
        return self._told(state.keeping(replace(state[Reviewing], inquiry=known)))

    def _told(self, state: State) -> State:
        if inquiry_of(state).report is None or not isinstance(state.screen, Review):
            return state
        browsed, state = state.screen.browsed, state.saying(phrase("review.done"))
        return state if browsed else _concluded(state)


@dataclass(frozen=True, slots=True)
class Review(Screen):
    studies: ClassVar[bool] = True
    ply: int
    """How many of the game's moves are on the board."""
    browsed: bool = False
    """The user has chosen a move, so the end of the search leaves the board alone."""
    replay: Replay | None = None

    def route(self) -> Act:
        return REVIEW()

    def judgement(self, state: State) -> Judgement | None:
        report = inquiry_of(state).report
        return report.judgements[self.ply - 1] if report and self.ply else None

    def kind(self, state: State) -> str:
        report, judgement = inquiry_of(state).report, self.judgement(state)
        return kind_of(report, judgement) if report and judgement else ""

    def line(self, state: State, kind: str) -> tuple[int, ...]:
        """Return the line that a replay of this kind would show, if there is one."""
        if kind == "why":
            found = inquiry_of(state).findings[self.ply]
            return found.line if found and inquiry_of(state).report else ()
        judgement = self.judgement(state)
        return judgement.better if judgement else ()

    def scene(self, state: State) -> Scene:
        record, node = inquiry_of(state).record, self.ply
        marks: tuple[Mark, ...] = ()
        lit: tuple[int, ...] = ()
        if self.replay:
            record, node, marks = self.replay.record, self.replay.node, self.replay.marks
        elif kind := self.kind(state):
            better = (Mark(MarkKind.BEST, move, "!") for move in self.line(state, "better")[:1])
            marks = (Mark(MarkKind.MISTAKE, record[node].move, GLYPHS[kind]), *better)
            if found := crux_at(inquiry_of(state), node):
                marks, lit = (
                    (*marks, *crux_marks(record.game, found[0], marks)),
                    crux_cells(found[0]),
                )
        position, aids = record[node].position, state.settings.study_aids
        moves = record.moves_to(node)
        return Scene(
            record.game, position, moves, not position.over, aids=aids, marks=marks, spotlight=lit
        )

    def moved(self, state: State, move: int) -> State:
        """The game's own move steps on. Any other is tried on the analysis board."""
        if not self.replay and inquiry_of(state).moves[self.ply : self.ply + 1] == (move,):
            return _visited(state, self.ply + 1)
        start = self.replay.start if self.replay else self.ply
        moves = (*self.scene(state).moves[start:], move)
        return state.then(EXPLORE((game_node(state, start), moves)))

    def stepped(self, state: State, steps: int) -> State:
        replay = self.replay
        if replay is None:
            return _visited(state, max(0, min(self.ply + steps, len(inquiry_of(state).moves))))
        node = min(replay.node + steps, replay.record.end())
        if node <= replay.start:
            return _visited(state, self.ply)
        return self.replaying(state, replace(replay, node=node, due=None))

    def replaying(self, state: State, replay: Replay) -> State:
        state = state.saying(*step_told(replay.record, replay.node))
        if replay.due is not None:
            state = state.asking(Wake(_STEP_SECONDS))
        return state.showing(replace(self, replay=replay))

    def ticked(self, state: State) -> State:
        replay = self.replay
        if replay is None or replay.due is None or state.elapsed < replay.due or replay.at_end:
            return state
        return self.replaying(state, replace(replay, node=replay.node + 1, due=_due(state)))

    def question(self, state: State) -> Request | None:
        return self.replay.request(inquiry_of(state).nodes) if self.replay else None

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        if not (answer.final and self.replay):
            return state
        state = state.asking(Wake(_STEP_SECONDS))
        return state.showing(replace(self, replay=self.replay.answered(answer)))

    def caught_up(self, state: State) -> State:
        return _review(state, None)


def inquiry_of(state: State) -> Inquiry:
    inquiry = state[Reviewing].inquiry
    assert inquiry is not None
    return inquiry


def game_node(state: State, ply: int) -> int:
    """Return the node that the game in hand has at a ply of its main line."""
    record = in_hand(state).record
    return record.path_to(record.end())[ply]


def _due(state: State) -> float:
    """A timer may fire a little early, and must still count."""
    return state.elapsed + 0.9 * _STEP_SECONDS


def _visited(state: State, ply: int) -> State:
    inquiry, screen = inquiry_of(state), Review(ply, browsed=True)
    state = state.saying(*arrival(inquiry.record, ply)).showing(screen)
    judgement, kind = screen.judgement(state), screen.kind(state)
    if judgement is None:
        return state
    if not kind:
        return state.saying(outlook(inquiry, ply))
    grade = phrase("told.standing", standing=phrase(f"review.kind.{kind}"))
    return state.saying(grade, *remarks(inquiry, judgement), *reasons(inquiry, ply))


def reasons(inquiry: Inquiry, ply: int) -> list[Phrase]:
    found = crux_at(inquiry, ply)
    return crux_told(inquiry.record.game, inquiry.positions[-1].colours, found[0]) if found else []


def _concluded(state: State) -> State:
    """Go to what the user most wants to see: their own defeat, anyone's, or the worst move."""
    inquiry, seats = inquiry_of(state), levels_of(in_hand(state).players)
    report = inquiry.report
    assert report is not None
    for seat, decisive in report.defeats:
        if decisive is None:
            state = state.saying(blameless_defeat(inquiry, report, seat))
    if report.decisive:
        return _visited(state, min(report.decisive, key=lambda j: seats[j.seat] != HUMAN).ply)
    if any(report.lost_from_start(seat) for seat, _ in report.defeats):
        return _visited(state, 0)
    worst = max(report.faults, key=lambda judgement: judgement.drop, default=None)
    return _visited(state, worst.ply if worst else len(inquiry.moves))


@REVIEW.anywhere
def _review(state: State, _: None) -> State:
    if state.match is None:
        return state
    state, inquiry = sought(state, state.match.record)
    state = state.keeping(Reviewing(inquiry))
    if inquiry_of(state).report:
        return _concluded(state)
    return state.saying(phrase("review.working")).showing(Review(len(inquiry_of(state).moves)))


@CANCEL_REVIEW.on(Review)
def _cancel(state: State, _: Review, __: None) -> State:
    return state.keeping(Reviewing(inquiry_of(state), cancelled=True)).then(RESUME())


@GOTO.on(Review)
def _goto(state: State, _: Review, ply: int) -> State:
    return _visited(state, ply)


@REPLAY.on(Review)
def _replay(state: State, screen: Review, kind: str) -> State:
    """Start a replay, or with the one that is running go back to the game."""
    line = screen.line(state, kind)
    if not line or (screen.replay and screen.replay.kind == kind):
        return _visited(state, screen.ply)
    start = screen.ply - (kind == "better")
    inquiry = inquiry_of(state)
    found = inquiry.findings[start]
    proven = bool(found and found.proof and found.proof.winner is not None)
    replay = Replay(kind, line_to(inquiry.record, start), start, start + 1, proven, due=_due(state))
    return screen.replaying(state, replay.continued(line))


@REPLAY_STEP.on(Review)
def _replay_step(state: State, screen: Review, node: int) -> State:
    return screen.stepped(state, node - screen.replay.node) if screen.replay else state


@RETRY.on(Review)
def _retry(state: State, screen: Review, _: None) -> State:
    """Offer a game from just before the move shown."""
    return state.then(OFFER(line_to(inquiry_of(state).record, max(0, screen.ply - 1))))


@ANALYSE_HERE.on(Review)
def _explore(state: State, screen: Review, _: None) -> State:
    return state.then(EXPLORE((game_node(state, screen.ply), ())))
