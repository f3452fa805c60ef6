"""A rated game that is left, or helped, is a loss until the engine finds that it was not lost."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ishiban.engine.messages import Answer, Request
from ishiban.records.model.match import Match
from ishiban.study.coach.results import DRAWN, HELPED, LOST, WON, rated_seat, stake_key
from ishiban.study.review.inquiry import Inquiry
from ishiban.ui.coach.api import APPEAL, credited
from ishiban.ui.coach.dossier import Dossier
from ishiban.ui.core.jobs import Job, Priority
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.playing import request_for
from ishiban.ui.core.state import Part, State

_BEHIND = 0.7
"""A player is behind with less than this part of an even chance."""


@dataclass(frozen=True, slots=True)
class Appeal:
    key: str
    stake: int
    request: Request
    seat: int
    least: float


@dataclass(frozen=True, slots=True)
class Appeals(Part):
    waiting: tuple[Appeal, ...] = ()

    def jobs(self, state: State) -> Iterator[Job]:
        return (Job(appeal.request, Priority.REVIEW) for appeal in self.waiting[:1])

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        if not answer.final:
            return state
        appeal, state = self.waiting[0], state.keeping(Appeals(self.waiting[1:]))
        excused = bool(answer.chances) and answer.chances[appeal.seat] >= appeal.least
        state = credited(state, {appeal.key: appeal.stake + excused})
        # Someone who has yet to finish a rated game is not troubled with it.
        if not any(result.stake in (WON, DRAWN, LOST) for result in Dossier.of(state).results):
            return state
        if appeal.stake == HELPED:
            return state.telling(phrase("coach.helped.excused" if excused else "coach.helped.lost"))
        return state if excused else state.telling(phrase("coach.left.lost"))

    def settled(self, before: State, state: State) -> State:
        """A game that is taken up again has not been left."""
        if not self.waiting or state.match is None:
            return state
        key = stake_key(state.match)
        waiting = tuple(a for a in state[Appeals].waiting if a.key != key or a.stake == HELPED)
        return state.keeping(Appeals(waiting))


@APPEAL.provide
def _appeal(state: State, match: Match) -> State:
    key, seat = stake_key(match), rated_seat(match) or 0
    request = replace(request_for(match), nodes=Inquiry.of(match.record).nodes, book=False)
    appeal = Appeal(key, state.progress[key], request, seat, _BEHIND / len(match.position.live))
    waiting = state[Appeals].waiting
    return state if appeal in waiting else state.keeping(Appeals((*waiting, appeal)))
