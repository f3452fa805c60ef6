"""The exercise of mending one's own mistake, which a card and a review's key moment share."""

from dataclasses import dataclass, replace
from typing import Self

from ishiban.engine.messages import Answer, Request
from ishiban.study.coach.judging import Ruling, Task, Worth, ruling_on
from ishiban.study.coach.turning import Turn
from ishiban.study.review.reasons import lore_of
from ishiban.ui.common.appraisal import percent
from ishiban.ui.common.exercise import Coaching, engine_wanted
from ishiban.ui.common.trial import Trial
from ishiban.ui.core.jobs import Job
from ishiban.ui.core.narration import move_named, verdict
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.state import State

_VERDICTS = {
    True: ("card.right", "good"),
    False: ("card.wrong", "bad"),
    None: ("card.again", "near"),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Mending(Trial):
    task: Task
    """As the engine sees it."""
    turn: Turn
    """How the board is turned for the user."""
    ruling: Ruling | None = None
    wanted: Request | None = None
    answers: tuple[tuple[Request, Answer], ...] = ()

    @property
    def story(self) -> Phrase:
        """What to say before a move is tried."""
        raise NotImplementedError

    @property
    def answer(self) -> tuple[int, ...]:
        return tuple(map(self.turn.move, self.task.better))

    @property
    def mistake(self) -> int:
        return self.turn.move(self.task.played[0])

    def scene(self, state: State) -> Scene:
        """A hint only says where to look."""
        scene = Trial.scene(self, state)
        if not self.hinting:
            return scene
        look = lore_of(self.game).look(self.game, self.position, self.answer[0])
        return replace(scene, marks=(), spotlight=look)

    def tried(self, state: State, move: int) -> State:
        return self.along((move,))._judged(state)

    def question(self, state: State) -> Request | None:
        return self.wanted

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        if not answer.final:
            return state
        return replace(self, answers=(*self.answers, (job.request, answer)))._judged(state)

    def _judged(self, state: State) -> State:
        """A wrong move is shown with the reply that refutes it."""
        found = ruling_on(self.task, self.turn.back().move(self.line[0]), dict(self.answers))
        if isinstance(found, Request):
            return state.showing(replace(self, wanted=found))
        right = found.worth.right is True
        screen = self.along(tuple(map(self.turn.move, found.line)), 1 if right else 2, right)
        return replace(screen, ruling=found, wanted=None).shown(state)

    def retried(self) -> Self:
        return replace(self.along(()), ruling=None, wanted=None)

    def revealing(self) -> Self:
        ruling = Ruling(Worth.BEST, self.task.better)
        return replace(self.along(self.answer), ruling=ruling, wanted=None)

    def coaching(self, state: State) -> Coaching:
        if self.ruling is None:
            goal = phrase(f"card.{self.task.goal.value}", colour=Colour(self.colour))
            if self.wanted:
                return Coaching(goal, (engine_wanted(state) or phrase("card.checking"),))
            return Coaching(goal, (phrase("card.look") if self.hinting else self.story,))
        worth, move = self.ruling.worth, move_named(self.game, self.line[0])
        if self.ruling.chances:
            own, best = map(percent, self.ruling.chances)
            ruled = phrase("card.compared", move=move, own=own, best=best)
        else:
            ruled = phrase(f"card.worth.{worth.value}", move=move)
        reply = self.told(self.shown_node) if self.shown_ply > 1 else None
        said = ruled, reply, verdict(self.record[self.shown_node].position)
        if self.revealed:
            return Coaching(phrase("card.answer"), said)
        headline, tone = _VERDICTS[worth.right]
        return Coaching(phrase(headline), said, tone)
