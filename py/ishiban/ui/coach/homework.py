"""Reviewing finished games while the device is idle, and noting what each review teaches."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from ishiban.engine.messages import Answer
from ishiban.games.refusal import Refusal
from ishiban.records.formats.saves import Summary
from ishiban.records.model.match import Match, Origin
from ishiban.records.model.players import Kind
from ishiban.study.coach.cards import cards_from
from ishiban.study.coach.facts import Reviewed
from ishiban.study.coach.form import Form
from ishiban.study.review.inquiry import Inquiry
from ishiban.ui.coach.api import HOMEWORK, dossier, noted
from ishiban.ui.core.effects import Effect, Wake, World, carries_out
from ishiban.ui.core.events import News
from ishiban.ui.core.jobs import Job, Priority
from ishiban.ui.core.keeping import Listed, Results
from ishiban.ui.core.matches import own_seat
from ishiban.ui.core.playing import in_play
from ishiban.ui.core.state import Part, State
from ishiban.ui.review.api import Reviews, furthered, sought

_REST_SECONDS = 1.5
_BACKLOG = 20
"""How many of the library's latest games are reviewed unasked."""


@dataclass(frozen=True, slots=True)
class Homework(Part):
    games: tuple[Match, ...] = ()
    """Those that wait, the one under review first."""
    taken: frozenset[str] = frozenset()
    """The ids already taken from the library."""
    resting: float = 0.0
    """Until when, if it is."""

    def inquiry(self, state: State) -> Inquiry | None:
        return state[Reviews].of(self.games[0].record) if self.games else None

    def jobs(self, state: State) -> Iterator[Job]:
        """One search at a time, so that no further worker is started for it."""
        inquiry = None if self.resting or not _idle(state) else self.inquiry(state)
        if inquiry and inquiry.request:
            yield Job(inquiry.request, Priority.IDLE)

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        inquiry = self.inquiry(state)
        if not (inquiry and answer.final):
            return state
        return furthered(state, inquiry.answered(answer, job.request))

    def ticked(self, state: State) -> State:
        if not self.resting:
            return state
        if state.elapsed < self.resting:
            return state.asking(Wake(self.resting - state.elapsed + 0.1, "homework"))
        return state.keeping(replace(self, resting=0.0))

    def settled(self, before: State, state: State) -> State:
        if state[Reviews] is not before[Reviews]:
            state = _learned(state)
        work = state[Homework]
        if work.resting or not _idle(state):
            return state
        if work.games:
            inquiry = work.inquiry(state)
            if inquiry and not inquiry.requests:
                return _learned(state)
            return state if inquiry else sought(state, work.games[0].record)[0]
        game = _unreviewed(state, work)
        if game is None:
            return state
        return state.keeping(replace(work, taken=work.taken | {game})).asking(Take(game))


@dataclass(frozen=True, slots=True)
class Take(Effect):
    match_id: str


@carries_out(Take)
def _take(effect: Take, world: World) -> Results:
    with suppress(Refusal):  # The library says what is wrong with it.
        yield Taken(world.store.games.peek(effect.match_id))


@dataclass(frozen=True, slots=True)
class Taken(News):
    match: Match

    def applied(self, state: State) -> State:
        work = state[Homework]
        return state.keeping(replace(work, games=(*work.games, self.match)))


@HOMEWORK.provide
def _attend(state: State, match: Match | None) -> State:
    work = state[Homework]
    if match and all(player.kind is Kind.COMPUTER for player in match.players):
        return state
    if match is None and Homework in state.parts:
        return state
    games = (match, *work.games) if match else work.games
    return _resting(state, replace(work, games=games[:_BACKLOG]))


def _resting(state: State, work: Homework) -> State:
    state = state.keeping(replace(work, resting=state.elapsed + _REST_SECONDS))
    return state.asking(Wake(_REST_SECONDS + 0.1, "homework"))


def _idle(state: State) -> bool:
    """No game is on the board, and the engine has nothing to do that the user asked for."""
    if not state.visible or (state.screen.plays and in_play(state)):
        return False
    open_jobs = (job for (_, job), search in state.searches.items() if not search.done)
    reviewing = any(job.priority is Priority.REVIEW for job in open_jobs)
    return not (reviewing or any(state.screen.jobs(state)))


def _is_own(game: Match | Summary) -> bool:
    """A game from a link or a file may be anyone's, unless it ended here or the user has said."""
    alone = sum(player.kind is Kind.LOCAL for player in game.players) == 1
    here = game.origin not in (Origin.LINK, Origin.IMPORT) and not game.study
    return game.position.over and (game.me is not None or (alone and here))


def _unreviewed(state: State, work: Homework) -> str | None:
    """Return the id of the game in hand, or else of the library's latest, that has no review."""
    listed = state[Listed].games if state.screen.lists else ()
    games = [(it.id, it.identity, it.moves) for it in islice(filter(_is_own, listed), _BACKLOG)]
    if (held := state.match) and _is_own(held):
        games.insert(0, (held.id, held.identity, held.record[held.record.end()].ply))
    reviews = dossier(state)[Form].reviews
    fresh = (name for name, identity, plies in games if (identity, plies) not in reviews)
    return next((name for name in fresh if name not in work.taken), None)


def _learned(state: State) -> State:
    """Take the lessons from each review that is whole, whoever asked for it."""
    work, held = state[Homework], state.match
    done: set[int] = set()
    for index, match in enumerate((*work.games, *([held] if held and _is_own(held) else []))):
        if (inquiry := state[Reviews].of(match.record)) and not inquiry.requests:
            state = _noted(state, match, inquiry)
            done.add(index)
    games = tuple(match for index, match in enumerate(work.games) if index not in done)
    return state if len(games) == len(work.games) else _resting(state, replace(work, games=games))


def _noted(state: State, match: Match, inquiry: Inquiry) -> State:
    seat, report = own_seat(match) if match.me is None else match.me, inquiry.report
    if seat is None or report is None:
        return state
    game, begun, accuracy = match.record.game, int(match.created), report.accuracy(seat)
    percent = None if accuracy is None else round(100 * accuracy)
    lapses = tuple(sorted(lapse.value for lapse in report.lapses(seat).elements()))
    review = Reviewed(match.identity, game.name, len(report.judgements), begun, percent, lapses)
    cards = cards_from(game, inquiry.positions, report, seat)
    return noted(state, review, *(replace(it, made=begun, source=match.identity) for it in cards))
