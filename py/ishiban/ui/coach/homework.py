"""Reviewing the user's games while the device is idle, and noting what each review teaches."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ishiban.engine.messages import Answer
from ishiban.games.refusal import Refusal
from ishiban.records.formats.saves import Summary
from ishiban.records.model.match import Match, is_disputed
from ishiban.study.coach.cards import cards_from
from ishiban.study.coach.claims import Claims, is_claimable, names_in, shown_seat
from ishiban.study.coach.facts import Reviewed
from ishiban.study.coach.form import Form
from ishiban.study.review.inquiry import Inquiry
from ishiban.ui.coach.api import HOMEWORK, dossier, noted
from ishiban.ui.core.effects import Effect, Wake, World, carries_out
from ishiban.ui.core.events import News
from ishiban.ui.core.jobs import Job, Priority
from ishiban.ui.core.keeping import Listed, Results
from ishiban.ui.core.matches import own_seat
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.playing import in_play
from ishiban.ui.core.routes import HOME
from ishiban.ui.core.state import Part, State
from ishiban.ui.review.api import Reviews, furthered, sought

_REST_SECONDS = 1.5
_LATEST = 20
"""How many of the games that were played here are caught up on."""


@dataclass(frozen=True, slots=True)
class Homework(Part):
    games: tuple[Match, ...] = ()
    """Those that were in hand when they ended, the latest first."""
    older: Match | None = None
    """One that ended before this page was loaded, or elsewhere."""
    tried: frozenset[str] = frozenset()
    """The ids that are done with, or that the library could not give."""
    backlog: tuple[str, ...] = ()
    """The ids of the user's games in `listed` that have no review, the latest first."""
    listed: Listed | None = None
    taking: bool = False
    resting: float = 0.0
    """Until when, if it is."""

    def game(self, state: State) -> Match | None:
        return self.games[0] if self.games else self.older if state.settings.catch_up else None

    def inquiry(self, state: State) -> Inquiry | None:
        game = self.game(state)
        return state[Reviews].of(game.record) if game else None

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
            state = learned(state)
        work = state[Homework]
        # Home shows no backlog, so it is drawn first.
        if work.listed is not state[Listed] and not (work.resting and _is_home(state)):
            work = replace(work, backlog=_backlog(state), listed=state[Listed])
            state = state.keeping(work)
        if work.resting or work.taking or not _idle(state):
            return state
        if state.match and not work.older and _wants_review(state, state.match):
            state = state.keeping(work := replace(work, older=state.match))
        if game := work.game(state):
            inquiry = work.inquiry(state)
            if inquiry and inquiry.requests:
                return state
            return learned(state if inquiry else sought(state, game.record)[0])
        if not (work.backlog and state.settings.catch_up):
            return state
        return state.keeping(replace(work, taking=True)).asking(Take(work.backlog[0]))

    def without(self, *ids: str) -> "Homework":
        backlog = tuple(name for name in self.backlog if name not in ids)
        return replace(self, tried=self.tried.union(ids), backlog=backlog)


@dataclass(frozen=True, slots=True)
class Take(Effect):
    match_id: str


@carries_out(Take)
def _take(effect: Take, world: World) -> Results:
    try:
        yield Taken(effect.match_id, world.store.games.peek(effect.match_id))
    except Refusal:  # The library says what is wrong with it.
        yield Taken(effect.match_id, None)


@dataclass(frozen=True, slots=True)
class Taken(News):
    match_id: str
    match: Match | None

    def applied(self, state: State) -> State:
        work = replace(state[Homework], older=self.match, taking=False)
        return state.keeping(work if self.match else work.without(self.match_id))


@HOMEWORK.provide
def _attend(state: State, match: Match | None) -> State:
    """Whoever finishes a game here against the computer has played it, wherever it came from."""
    work = state[Homework]
    if match is None or is_disputed(match.remote) or all(it.level for it in match.players):
        return state if Homework in state.parts else _resting(state, work)
    claims, seat = dossier(state)[Claims], own_seat(match)
    if seat is not None and claims.is_open(match):
        state = noted(state, replace(claims.answer(match, seat), names=()))
    return _resting(state, replace(work, games=(match, *work.games)[:_LATEST]))


def _resting(state: State, work: Homework) -> State:
    state = state.keeping(replace(work, resting=state.elapsed + _REST_SECONDS))
    return state.asking(Wake(_REST_SECONDS + 0.1, "homework"))


def _is_home(state: State) -> bool:
    return state.screen.route() == HOME()


def _idle(state: State) -> bool:
    """No game is on the board, and the engine has nothing to do that the user asked for."""
    if not state.visible or (state.screen.plays and in_play(state)):
        return False
    open_jobs = (job for (_, job), search in state.searches.items() if not search.done)
    reviewing = any(job.priority is Priority.REVIEW for job in open_jobs)
    return not (reviewing or any(state.screen.jobs(state)))


def _own_seat(claims: Claims, game: Match | Summary) -> int | None:
    """Return the user's seat in a game that is ready to be learned from."""
    ready = (game.position.over or is_claimable(game)) and not is_disputed(game.remote)
    return claims.seat_in(game) if ready else None


def _wants_review(state: State, match: Match) -> bool:
    known = match.identity, match.record[match.record.end()].ply
    own = _own_seat(dossier(state)[Claims], match) is not None
    fresh = own and match.id not in state[Homework].tried
    return fresh and known not in dossier(state)[Form].reviews


def _backlog(state: State) -> tuple[str, ...]:
    claims, reviews = dossier(state)[Claims], dossier(state)[Form].reviews
    own = [game for game in state[Listed].games if _own_seat(claims, game) is not None]
    stale = [game.id for game in own if shown_seat(game) is not None][_LATEST:]
    skipped = state[Homework].tried.union(stale)
    fresh = (game.id for game in own if (game.identity, game.moves) not in reviews)
    return tuple(name for name in fresh if name not in skipped)


def learned(state: State) -> State:
    """Take the lessons from each review that is whole, whoever asked for it."""
    work, done = state[Homework], {}
    for match in filter(None, (*work.games, work.older, state.match)):
        if (inquiry := state[Reviews].of(match.record)) and not inquiry.requests:
            state = _noted(state, match, inquiry)
            done[id(match)] = match.id
    games = tuple(match for match in work.games if id(match) not in done)
    older = None if id(work.older) in done else work.older
    if len(games) == len(work.games) and older is work.older:
        return state
    return _resting(state, replace(work, games=games, older=older).without(*done.values()))


def _noted(state: State, match: Match, inquiry: Inquiry) -> State:
    seat, report = _own_seat(dossier(state)[Claims], match), inquiry.report
    if seat is None or report is None:
        return state
    game, begun, accuracy = match.record.game, int(match.created), report.accuracy(seat)
    name = "" if shown_seat(match) is not None else names_in(match)[seat]
    faults = [fault for fault in report.faults if fault.seat == seat]
    review = Reviewed(
        match.identity,
        game.name,
        len(inquiry.moves),
        begun,
        None if accuracy is None else round(100 * accuracy),
        tuple(fault.lapse.value for fault in faults),
        tuple(round(100 * max(0, fault.cost)) for fault in faults),
        seat,
        name,
    )
    made = zip(report.lessons(seat), cards_from(game, inquiry.positions, report, seat), strict=True)
    cards = [
        replace(card, made=begun, source=match.identity, seat=seat, player=name)
        for _, card in sorted(made, key=lambda pair: not report.is_decisive(pair[0]))
    ]
    after = noted(state, review, *cards)
    on_show = state.screen.plays and state.match and state.match.id == match.id
    news = cards and on_show and after is not state
    return after.telling(phrase("who.cards", n=len(cards))) if news else after
