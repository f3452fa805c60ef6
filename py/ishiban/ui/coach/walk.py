"""Find the better move: one player's key moments in the game in hand, one after another."""

from dataclasses import dataclass

from ishiban.study.coach.judging import Task
from ishiban.study.coach.turning import turns_of
from ishiban.ui.coach.mending import Mending
from ishiban.ui.common.exercise import TO_BOARD
from ishiban.ui.core.actions import Act
from ishiban.ui.core.matches import line_to
from ishiban.ui.core.narration import move_named
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.routes import FIND_BETTER, REVIEW
from ishiban.ui.core.scene import Mark, MarkKind
from ishiban.ui.core.state import State
from ishiban.ui.review.api import Reviews


@dataclass(frozen=True, slots=True, kw_only=True)
class Walk(Mending):
    """The review has just shown the answers, so these are no answers to the cards."""

    numbers: tuple[int, ...]
    """Of the moves at all the player's key moments."""

    @property
    def number(self) -> int:
        return self.record[self.start].ply + 1

    @property
    def story(self) -> Phrase:
        return phrase("walk.story", n=self.number, move=move_named(self.game, self.mistake))

    def route(self) -> Act:
        return FIND_BETTER(self.number)

    def marks(self) -> tuple[Mark, ...]:
        return Mending.marks(self) if self.line else (Mark(MarkKind.MISTAKE, self.mistake, "?"),)


@FIND_BETTER.anywhere
def _find_better(state: State, number: int) -> State:
    """After a reload the review has to be fetched first, and the game may have changed."""
    inquiry = state.match and state[Reviews].of(state.match.record)
    if not (inquiry and (report := inquiry.report) and 0 < number <= len(report.judgements)):
        return state.then(REVIEW())
    moment = report.judgements[number - 1]
    numbers = tuple(each.ply for each in report.lessons(moment.seat))
    if number not in numbers:
        return state.then(REVIEW())
    record, node = line_to(inquiry.record, number - 1), number - 1
    task, turn = Task.of_moment(record, node, moment), turns_of(record.game)[0]
    screen = Walk(record=record, start=node, node=node, task=task, turn=turn, numbers=numbers)
    return screen.shown(state).asking(TO_BOARD)
