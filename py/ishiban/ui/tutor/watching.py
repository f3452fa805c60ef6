"""A teaching game: each move of a person is judged before the computer's reply is played.

The reply is searched meanwhile, and nothing of this is saved: after a reload, the same searches
come to the same verdict.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ishiban.engine.messages import Answer, Request
from ishiban.records.model.match import Match
from ishiban.records.model.players import Kind
from ishiban.study.teaching.blunders import blunder, groundwork
from ishiban.ui.core.jobs import Job, Priority
from ishiban.ui.core.matches import in_hand, revised
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.playing import TO_REST, awaits_verdict, may_stop, replied
from ishiban.ui.core.state import Part, State
from ishiban.ui.review.api import searched, with_answer
from ishiban.ui.tutor.api import WARN, WATCH, Advised, Spot, spot_of
from ishiban.ui.tutor.warning import warning_of


@dataclass(frozen=True, slots=True)
class Watch(Part):
    spot: Spot | None = None
    judging: bool = False
    """The last move has had no verdict yet."""
    wanted: Request | None = None

    def jobs(self, state: State) -> Iterator[Job]:
        match = state.match if state.screen.plays else None
        if self.wanted and match and may_stop(match) and self.spot == spot_of(match):
            yield Job(self.wanted, Priority.GLANCE if self.judging else Priority.REVIEW)

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        return with_answer(state, job, answer)


@WATCH.provide
def _watched(before: State, state: State) -> State:
    match, watch = in_hand(state), state[Watch]
    if watch.spot != spot_of(match):
        # A game that was over when it was opened is left in peace.
        news = before.match and before.match.id == match.id and match is not state.stored
        judging = awaits_verdict(match) and bool(news or not match.position.over)
        state = state.keeping(Advised()) if state[Advised].spot != spot_of(match) else state
        state = _furthered(state, Watch(spot_of(match), judging))
    elif watch.wanted in searched(state):
        state = _furthered(state, watch)
    advice = state[Advised].of(match)
    if state[Watch].judging or (advice and advice.stops):
        return state
    after = replied(state)
    return state if after is state else _watched(state, after)


def _furthered(state: State, watch: Watch) -> State:
    match = in_hand(state)
    record, end = match.record, match.record.end()
    verdict = blunder(record, end, searched(state)) if watch.judging else ()
    if not isinstance(verdict, tuple):
        warning = warning_of(record, end, verdict)
        state = state.keeping(Advised(watch.spot, warning))
        state = state.saying(*warning.spoken)
    elif verdict:
        return state.keeping(replace(watch, wanted=verdict[0]))
    ahead = groundwork(record, end, searched(state)) if _person_to_move(match) else ()
    return state.keeping(Watch(watch.spot, wanted=next(iter(ahead), None)))


def _person_to_move(match: Match) -> bool:
    return match.on_turn is not None and match.on_turn.kind is Kind.LOCAL


@WARN.anywhere
def _warn(state: State, on: str) -> State:
    state = revised(state, replace(in_hand(state), warn=bool(on)))
    state = replace(state, settings=replace(state.settings, warn=bool(on)))
    return state.telling(phrase("tutor.on" if on else "tutor.off")).asking(TO_REST)
