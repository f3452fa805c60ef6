"""A puzzle in which one move defends. Any other is answered with the opponent's whole win."""

from dataclasses import dataclass, replace

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import move_name
from ishiban.study.teaching.practice import ANY, Choice
from ishiban.study.teaching.puzzles import Puzzle
from ishiban.ui.common.exercise import Coaching
from ishiban.ui.common.trial import Trial
from ishiban.ui.core.actions import Act
from ishiban.ui.core.jobs import Job
from ishiban.ui.core.narration import verdict
from ishiban.ui.core.phrase import Colour, phrase
from ishiban.ui.core.state import State
from ishiban.ui.learn.attempt import EXACT_SECONDS
from ishiban.ui.learn.merits import merits_of, praise
from ishiban.ui.learn.solving import reminder


@dataclass(frozen=True, slots=True, kw_only=True)
class Defending(Trial):
    puzzle: Puzzle
    origin: Act
    choice: Choice = ANY
    refuted: bool = False
    """The engine has answered the wrong move."""

    @property
    def answer(self) -> tuple[int, ...]:
        return self.puzzle.solution

    def route(self) -> Act:
        return self.origin

    def merits(self, state: State) -> dict[str, int]:
        return merits_of(state, self, self.puzzle)

    def tried(self, state: State, move: int) -> State:
        return replace(self, right=move == self.answer[0], refuted=False).played(state, move)

    def question(self, state: State) -> Request | None:
        if not self.failed or self.refuted or self.position.over:
            return None
        moves, rival = self.record.moves_to(self.node), 1 - self.seat
        request = Request(0, self.game.name, moves=moves, book=False, seconds=EXACT_SECONDS)
        return replace(request, within=self.puzzle.horizon, attacker=rival)

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        """The move is known to lose, so a search that runs out of time only leaves out how."""
        if not answer.final:
            return state
        plan = answer.lines[0].moves if answer.proof and answer.lines else ()
        record, end = self.record.extended(self.node, plan)
        whole = record[end].position.over
        return replace(self, plan=plan if whole else (), refuted=True).shown(state)

    def coaching(self, state: State) -> Coaching:
        rival, move = Colour(self.rival_colour), move_name(self.game, (self.line or self.answer)[0])
        if self.failed:
            falls = phrase("puzzle.falls", move=move, colour=rival)
            return Coaching(phrase("puzzle.wrong"), (falls, verdict(self.position)), "bad")
        if self.ended:
            holds = phrase("puzzle.holds", move=move, colour=rival, n=self.puzzle.horizon)
            return Coaching(praise(self), (holds,), "good" if self.right else "")
        goal = phrase("puzzle.goal_defence", colour=Colour(self.colour))
        if self.hinting:
            return Coaching(goal, (phrase("told.hint", move=move),))
        return Coaching(goal, (phrase("puzzle.defend", colour=rival), reminder(self.game)))
