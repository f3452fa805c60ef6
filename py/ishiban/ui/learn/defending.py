"""A puzzle in which one move defends. Any other is answered with the opponent's whole win."""

from dataclasses import dataclass, replace

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import move_name
from ishiban.ui.core.jobs import Job
from ishiban.ui.core.narration import verdict
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.state import State
from ishiban.ui.learn.attempt import Stage
from ishiban.ui.learn.exercise import Coaching, Exercise
from ishiban.ui.learn.solving import Solving

_EXACT_SECONDS = 4.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Defending(Solving):
    @property
    def horizon(self) -> int:
        return self.puzzle.horizon if self.puzzle else 0

    @property
    def solved(self) -> bool:
        return self.stage is Stage.SOLVING and self.node != self.start

    @property
    def page_to_move(self) -> bool:
        if self.stage is Stage.SHOWING:
            return self.node == self.start
        return self.stage is Stage.REFUTING

    @property
    def last_try(self) -> int:
        return self.line[1]

    @property
    def goal(self) -> Phrase:
        return phrase("puzzle.goal_defence", colour=Colour(self.colour))

    def shown(self, state: State) -> State:
        ended = self.stage is Stage.REFUTING and self.position.over
        return Exercise.shown(replace(self, stage=Stage.REFUTED) if ended else self, state)

    def question(self, state: State) -> Request | None:
        if not self.needs_engine:
            return None
        moves, rival = self.record.moves_to(self.node), 1 - self.seat
        request = Request(0, self.game.name, moves=moves, book=False, seconds=_EXACT_SECONDS)
        return replace(request, within=self.horizon, attacker=rival)

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        """The move is known to lose, so a search that runs out of time only leaves out how."""
        if not answer.final:
            return state
        plan = answer.lines[0].moves if answer.proof and answer.lines else ()
        record, end = self.record.extended(self.node, plan)
        if not record[end].position.over:
            return replace(self, stage=Stage.REFUTED).shown(state)
        return replace(self, plan=plan).shown(state)

    def coaching(self, state: State) -> Coaching:
        rival = Colour(self.rival_colour)
        if self.failed:
            tried = move_name(self.game, self.record[self.last_try].move)
            told = phrase("puzzle.falls", move=tried, colour=rival), verdict(self.position)
            return Coaching(phrase("puzzle.wrong"), tuple(filter(None, told)), "bad")
        if self.node == self.start and not self.hinting:
            return Coaching(self.goal, (phrase("puzzle.defend", colour=rival), *self.reminders))
        if self.node == self.start:
            return Solving.coaching(self, state)
        move = move_name(self.game, self.solution[0])
        holds = phrase("puzzle.holds", move=move, colour=rival, n=self.horizon)
        if self.solved:
            return Coaching(self.praise, (holds,), "good")
        return Coaching(phrase("puzzle.solution"), (holds,))
