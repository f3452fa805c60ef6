"""The review screen: the engine goes through a game, and then shows where it was lost."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from ishiban.engine.messages import Answer, Request
from ishiban.records.model.players import Kind
from ishiban.study.review.grades import Judgement
from ishiban.study.review.inquiry import Inquiry
from ishiban.study.review.reasons import Crux, reason_for
from ishiban.ui.coach.api import seat_of_me
from ishiban.ui.common.fight import Fight, fight_found, fight_jobs, followed
from ishiban.ui.core.actions import Act, Action
from ishiban.ui.core.effects import Focus, Wake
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
    SHARE,
)
from ishiban.ui.core.scene import Mark, Scene
from ishiban.ui.core.state import Part, Screen, State
from ishiban.ui.review.api import Reviews, furthered, sought
from ishiban.ui.review.commentary import (
    GLYPHS,
    defeat_told,
    grade_name,
    kind_of,
    outlook,
    remarks,
    step_told,
)
from ishiban.ui.review.reason import crux_cells, crux_told, fault_marks
from ishiban.ui.review.replay import Replay
from ishiban.ui.sharing.api import Sharing

CANCEL_REVIEW = Action("cancel-review", None)
MOMENT = Action("key-moment", 0)
REPLAY = Action("replay", "")
REPLAY_STEP = Action("replay-step", 0)
ANALYSE_HERE = Action("analyse-here", None)
SHARE_LINE = Action("share-line", None)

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
        screen, state = state.screen, state.saying(phrase("review.done"))
        return _visited(state, screen.ply) if screen.browsed else _concluded(state)


@dataclass(frozen=True, slots=True)
class Review(Screen):
    studies: ClassVar[bool] = True
    ply: int
    """How many of the game's moves are on the board."""
    browsed: bool = False
    """The user has chosen a move, so the end of the search leaves the board alone."""
    replay: Replay | None = None
    crux: Crux | None = None
    """Why the move shown was a mistake, if that can be said."""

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
            return inquiry_of(state).findings[self.ply].line if inquiry_of(state).report else ()
        judgement = self.judgement(state)
        return judgement.better if judgement else ()

    def scene(self, state: State) -> Scene:
        inquiry, fault = inquiry_of(state), self.judgement(state)
        record, node = inquiry.record, self.ply
        marks: tuple[Mark, ...] = ()
        if self.replay:
            record, node, marks = self.replay.record, self.replay.node, self.replay.marks
        elif inquiry.report and fault and (grade := grade_name(inquiry.report, fault)):
            marks = fault_marks(record.game, fault, GLYPHS[grade], self.crux)
        position, moves = record[node].position, record.moves_to(node)
        return Scene(
            record.game,
            position,
            moves,
            not position.over,
            aids=state.settings.study_aids,
            marks=marks,
            spotlight=() if self.replay else crux_cells(self.crux),
            fight=state[Fight].on(record.game, position, moves),
        )

    def explored(self, state: State, *more: int) -> State:
        """Open the position on show on the analysis board, with any replayed line that led here."""
        start = self.replay.start if self.replay else self.ply
        moves = (*self.scene(state).moves[start:], *more)
        return state.then(EXPLORE((game_node(state, start), moves)))

    def moved(self, state: State, move: int) -> State:
        """The game's own move steps on. Any other is tried on the analysis board."""
        if not self.replay and inquiry_of(state).moves[self.ply : self.ply + 1] == (move,):
            return _visited(state, self.ply + 1)
        return self.explored(state, move)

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
        return followed(state.showing(replace(self, replay=replay)))

    def ticked(self, state: State) -> State:
        replay = self.replay
        if replay is None or replay.due is None or state.elapsed < replay.due or replay.at_end:
            return state
        return self.replaying(state, replace(replay, node=replay.node + 1, due=_due(state)))

    def question(self, state: State) -> Request | None:
        return self.replay.request(inquiry_of(state).nodes) if self.replay else None

    def jobs(self, state: State) -> Iterable[Job]:
        """The draft comes before the map."""
        mapping = fight_jobs(state) if inquiry_of(state).findings else ()
        return [*mapping, *Screen.jobs(self, state)]

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        if job.priority is Priority.GLANCE:
            return fight_found(state, job, answer)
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
    state = followed(state.saying(*arrival(inquiry.record, ply)).showing(screen))
    judgement, kind = screen.judgement(state), screen.kind(state)
    if judgement is None:
        return state
    if not kind:
        return state.saying(outlook(inquiry, ply))
    crux = reason_for(inquiry.record.game, inquiry.positions[ply - 1], judgement)
    screen = replace(screen, crux=crux)
    grade = phrase("told.standing", standing=phrase(f"review.kind.{kind}"))
    return state.showing(screen).saying(
        grade, *remarks(inquiry, judgement), *reasons(state, screen)
    )


def reasons(state: State, screen: Review) -> list[Phrase]:
    inquiry, fault = inquiry_of(state), screen.judgement(state)
    if not (fault and screen.crux):
        return []
    return crux_told(inquiry.record.game, inquiry.positions[screen.ply - 1], fault, screen.crux)


def own_seats(state: State) -> list[int]:
    """Return the user's seat or, where that is not known, those of all the people."""
    match = in_hand(state)
    if (me := seat_of_me(state, match)) is not None:
        return [me]
    return [seat for seat, player in enumerate(match.players) if player.kind is not Kind.COMPUTER]


def _concluded(state: State) -> State:
    """Go to what the user most wants to see: their own defeat, anyone's, or the worst move."""
    inquiry, own = inquiry_of(state), own_seats(state)
    report = inquiry.report
    assert report is not None
    for told in filter(None, (defeat_told(inquiry, report, seat) for seat in report.losers)):
        state = state.saying(told)

    def interest(j: Judgement) -> tuple[bool, bool, bool, float]:
        lost = j.seat in report.losers
        return lost and j.seat in own, report.is_decisive(j), lost, j.weight

    if moments := report.moments or report.faults:
        return _visited(state, max(moments, key=interest).ply)
    doomed = any(report.proven_from(seat) == 0 for seat in report.losers)
    return _visited(state, 0 if doomed else len(inquiry.moves))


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


@MOMENT.on(Review)
def _moment(state: State, _: Review, ply: int) -> State:
    """On a phone the list of moments is a screen away from the board."""
    return _visited(state, ply).asking(Focus(".board-surface"))


@REPLAY.on(Review)
def _replay(state: State, screen: Review, kind: str) -> State:
    """Start a replay, or with the one that is running go back to the game."""
    line = screen.line(state, kind)
    if not line or (screen.replay and screen.replay.kind == kind):
        return _visited(state, screen.ply)
    start = screen.ply - (kind == "better")
    inquiry = inquiry_of(state)
    proof = inquiry.findings[start].proof
    proven = proof is not None and proof.winner is not None
    replay = Replay(kind, line_to(inquiry.record, start), start, start + 1, proven, due=_due(state))
    return screen.replaying(state.keeping(Sharing()), replay.continued(line))


@REPLAY_STEP.on(Review)
def _replay_step(state: State, screen: Review, node: int) -> State:
    return screen.stepped(state, node - screen.replay.node) if screen.replay else state


@RETRY.on(Review)
def _retry(state: State, screen: Review, _: None) -> State:
    """Offer a game from just before the move shown."""
    return state.then(OFFER(line_to(inquiry_of(state).record, max(0, screen.ply - 1))))


@ANALYSE_HERE.on(Review)
def _explore(state: State, screen: Review, _: None) -> State:
    return screen.explored(state)


@SHARE_LINE.on(Review)
def _share_line(state: State, screen: Review, _: None) -> State:
    """A replayed line is no part of the game, so it is shared as a study."""
    return screen.explored(state).then(SHARE())
