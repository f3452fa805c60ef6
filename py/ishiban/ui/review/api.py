"""The reviews that are known, whole or in part. A whole one is kept in the browser's database.

The database may be slow or blocked, so nothing waits for it: a search starts at once, and is
dropped if the kept review comes first.
"""

import json
from contextlib import suppress
from dataclasses import dataclass
from zlib import crc32

from ishiban.engine.messages import Answer
from ishiban.records.model.record import Record
from ishiban.study.review.course import Searched
from ishiban.study.review.inquiry import Inquiry
from ishiban.ui.core.effects import Effect
from ishiban.ui.core.events import News
from ishiban.ui.core.jobs import Job
from ishiban.ui.core.matches import line_to
from ishiban.ui.core.state import Part, State
from ishiban.ui.review.ahead import Ahead

_IN_MEMORY = 4


@dataclass(frozen=True, slots=True)
class Reviews(Part):
    inquiries: tuple[Inquiry, ...] = ()
    """The latest first."""

    def of(self, record: Record) -> Inquiry | None:
        return next((inquiry for inquiry in self.inquiries if inquiry.covers(record)), None)


@dataclass(frozen=True, slots=True)
class FetchReview(Effect):
    key: str


@dataclass(frozen=True, slots=True)
class KeepReview(Effect):
    key: str
    text: str


@dataclass(frozen=True, slots=True)
class ReviewFetched(News):
    key: str
    text: str

    def applied(self, state: State) -> State:
        for inquiry in state[Reviews].inquiries:
            if inquiry.requests and _key(inquiry) == self.key:
                with suppress(ValueError, RecursionError):
                    if whole := Inquiry.from_data(inquiry.record, json.loads(self.text)):
                        return _noted(state, whole)
        return state


def searched(state: State) -> Searched:
    """Return the review's searches that were made during play."""
    return state[Ahead].searched


def with_answer(state: State, job: Job, answer: Answer) -> State:
    """Add one that was made for another purpose."""
    return state[Ahead].answered(state, job, answer)


def sought(state: State, record: Record) -> tuple[State, Inquiry]:
    """Return what is known of a game's review, and ask the database for the rest."""
    if inquiry := state[Reviews].of(record):
        state = _noted(state, inquiry)
    else:
        inquiry = Inquiry.of(line_to(record, record.end()), state[Ahead].searched)
        state = furthered(state, inquiry)
    return state.asking(FetchReview(_key(inquiry))) if inquiry.requests else state, inquiry


def furthered(state: State, inquiry: Inquiry) -> State:
    """Note a review that has taken an answer."""
    state = _noted(state, inquiry)
    if inquiry.requests:
        return state
    text = json.dumps(inquiry.to_data(), separators=(",", ":"))
    return state.asking(KeepReview(_key(inquiry), text))


def _noted(state: State, inquiry: Inquiry) -> State:
    others = (other for other in state[Reviews].inquiries if not other.covers(inquiry.record))
    return state.keeping(Reviews((inquiry, *others)[:_IN_MEMORY]))


def _key(inquiry: Inquiry) -> str:
    record = inquiry.record
    line = crc32(f"{record.setup} {inquiry.moves}".encode())
    return f"{record.game.name} {len(inquiry.moves)} {line:08x}"
