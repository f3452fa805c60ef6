"""The game in play: its moves, its clock and its computers, whichever screen is on show."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from zlib import crc32

from ishiban.engine.messages import Answer, Request
from ishiban.games.position import TIMEOUT
from ishiban.records.formats.saves import Summary
from ishiban.records.model.clock import Clock
from ishiban.records.model.match import Match, Undone
from ishiban.records.model.players import Kind
from ishiban.records.model.record import ROOT, Node
from ishiban.ui.core.effects import Focus, Wake
from ishiban.ui.core.jobs import Job, Priority
from ishiban.ui.core.matches import in_hand, own_seat, revised
from ishiban.ui.core.narration import announced, verdict
from ishiban.ui.core.routes import RESIGN_FIRST
from ishiban.ui.core.state import Part, Screen, State

TO_REST = Focus("main")
"""For when the button that was pressed has gone: here another Enter does nothing."""
_DEFER_SECONDS = 5.0
_AHEAD_SECONDS = 5.0


@dataclass(frozen=True, slots=True)
class Playing(Part):
    deferring: float = 0.0
    """Until when this tab leaves the computer's moves to the tab that made the last change."""
    hurried: str = ""
    """The id of a game whose computers need not wait for the eye."""
    reply: tuple[Job, int] | None = None
    """A computer's move that waits for the verdict on the move before it."""

    def jobs(self, state: State) -> Iterator[Job]:
        match = in_play(state)
        player = match and match.on_turn
        if not match or not player or player.kind is not Kind.COMPUTER:
            return
        watched = not people_left(match)
        if not (match.paused or self.deferring or (watched and not state.screen.plays)):
            request = replace(request_for(match), level=player.level, seconds=_budget(match))
            pace = 0.0 if self.hurried == match.id else 0.4 if watched else 0.25
            yield Job(replace(request, rating=player.rating), Priority.MOVE, pace)

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        if not answer.final or answer.move is None:
            return state
        moved = advanced(state, answer.move)
        waiting = replace(self, reply=(job, answer.move))
        return state.keeping(waiting) if awaits_verdict(in_hand(state)) else moved

    def ticked(self, state: State) -> State:
        if self.deferring and state.elapsed >= self.deferring:
            state = state.keeping(replace(self, deferring=0.0))
        match = in_play(state)
        if match is None or match.clock is None or match.clock.since is None:
            return state
        return advanced(state, TIMEOUT) if flag_fell(match, state.elapsed) else replace(state)

    def settled(self, before: State, state: State) -> State:
        """Keep a rated game from the engine, and start the clock once the game is on the board."""
        match = in_play(state)
        if match and match.at_stake and state.screen.studies:
            untouched = replace(before, match=match, stored=state.stored, screen=Screen())
            state = untouched.then(RESIGN_FIRST(state.screen.route()))
        if match is None or match.clock is None or match.position.seat is None:
            return state
        clock = match.clock
        if not match.has(Kind.REMOTE):
            begins = state.screen.plays and not match.paused and match.record.end() != ROOT
            # A clock from another device may have been started at a time that has not come here.
            if begins if clock.since is None else clock.since > state.elapsed + _AHEAD_SECONDS:
                match = replace(match, clock=replace(clock, since=state.elapsed))
                state = replace(state, match=match)
        if not is_running(match):
            return state
        left = readings(match, state.elapsed)[match.position.seat or 0]
        return state.asking(Wake(left % 1 + 0.02, "clock"))


def in_play(state: State) -> Match | None:
    match = state.match
    return match if match and not match.study and not match.position.over else None


def is_running(match: Match | Summary | None) -> bool:
    return bool(match and match.clock and match.clock.since is not None)


def hides(match: Match | Summary) -> bool:
    """A pause that stops a clock hides the position."""
    return match.paused and match.clock is not None


def is_under_way(state: State, match: Match) -> bool:
    """Code that the first moves can do without is loaded only once they and the engine are in."""
    return state.engine == "compiled" and len(match.record.nodes) > 2


def people_left(match: Match) -> bool:
    return any(match.players[seat].kind is not Kind.COMPUTER for seat in match.position.live)


def may_be_helped(match: Match) -> bool:
    """Hints, aids and the engine stay out of a rated game, or one with friends, until it ends."""
    return match.position.over or not (match.at_stake or match.has(Kind.REMOTE))


def may_stop(match: Match) -> bool:
    """Say whether a game stops at a blunder. A rated one, or one with friends, never does."""
    return match.warn and not (match.rated or match.has(Kind.REMOTE))


def awaits_verdict(match: Match) -> bool:
    """Say whether a person has just moved in such a game. The opening move is free."""
    record, last = match.record, match.record[match.record.end()]
    if not may_stop(match) or match.undone or last.ply <= (not record.setup) or last.move < 0:
        return False
    return match.players[record[last.parent].position.seat or 0].kind is Kind.LOCAL


def replied(state: State) -> State:
    """Play the computer's move that was waiting, if it is still wanted."""
    playing = state[Playing]
    if playing.reply is None:
        return state
    (job, move), state = playing.reply, state.keeping(replace(playing, reply=None))
    return advanced(state, move) if job in playing.jobs(state) else state


def is_told_to_block(match: Match) -> bool:
    """Between three, a block is a rule, so it is told even where no help is."""
    return may_be_helped(match) or len(match.position.live) > 2


def deferred(state: State) -> State:
    """Another tab is presumably playing the computer's moves, so leave it time to."""
    playing = replace(state[Playing], deferring=state.elapsed + _DEFER_SECONDS)
    return state.keeping(playing).asking(Wake(_DEFER_SECONDS + 0.1, "deferring"))


def request_for(match: Match) -> Request:
    record = match.record
    moves = record.main_line
    seed = crc32(f"{match.id} {len(moves)}".encode()) >> 1
    return Request(0, record.game.name, record.setup, moves, seed=seed)


def advanced(state: State, move: int) -> State:
    """Make a move in the game in hand, whoever holds the seat, or raise Refusal."""
    match = in_hand(state)
    before, clock = match.position, match.clock
    record, node = match.record.extended(match.record.end(), [move])
    after = record[node].position
    if clock and before.seat is not None:
        spent = clock.turn_time(_clock_time(match, state.elapsed))
        clock = clock.charged(before.seat, spent, _credited(record[node]))
        clock = clock if after.over or match.paused else clock.started(state.elapsed)
    paused = match.paused and not after.over
    state = revised(state, replace(match, record=record, clock=clock, undone=(), paused=paused))
    if move == TIMEOUT:
        state = replace(state, toast=verdict(after)).for_a_while()
    if not (state.screen.plays or move == TIMEOUT):
        return state
    lost = own_seat(match) not in (None, after.winner)
    told = is_told_to_block(in_hand(state))
    return announced(state, record.game, before, move, after, lost, told)


def taken_back(match: Match, node: int, now: float) -> Match:
    """Return to a node of the main line. Only the moves that go take their time along."""
    record, clock = match.record, _broken_off(match, now)
    line = record.path_to(record.end())[record[node].ply + 1 :]
    spent = clock.spent[-len(line) :] if clock else ()
    for step in reversed(line):
        seat = record[record[step].parent].position.seat or 0
        clock = clock and clock.taken_back(seat, _credited(record[step]))
    undone = (*match.undone, Undone(tuple(record[step].move for step in line), spent))
    return replace(match, record=record.pruned(line[0]), clock=clock, undone=undone)


def put_back(match: Match, now: float) -> Match:
    """Play again what the last undo took back, charging the time that it took."""
    *undone, last = match.undone
    record, end = match.record.extended(match.record.end(), last.moves)
    clock, line = _broken_off(match, now), record.path_to(end)
    for step, seconds in zip(line[len(line) - len(last.spent) :], last.spent, strict=True):
        seat = record[record[step].parent].position.seat or 0
        clock = clock and clock.charged(seat, seconds, _credited(record[step]))
    return replace(match, record=record, clock=clock, undone=tuple(undone))


def _broken_off(match: Match, now: float) -> Clock | None:
    return match.clock and match.clock.forfeited(match.position.seat, _clock_time(match, now))


def halted(match: Match, now: float) -> Match:
    return replace(match, clock=match.clock and match.clock.stopped(_clock_time(match, now)))


def readings(match: Match, now: float) -> tuple[float, ...]:
    """Return the seconds that each seat has left, or none in a game with no clock."""
    return match.clock.reading(match.position.seat, _clock_time(match, now)) if match.clock else ()


def flag_fell(match: Match, now: float) -> bool:
    """Only a person at this device is ruled out of time here."""
    seat, left = match.position.seat, readings(match, now)
    return seat is not None and match.players[seat].kind is Kind.LOCAL and left[seat:][:1] == (0,)


def _credited(node: Node) -> bool:
    """The first move, which is not timed, and a concession earn no increment."""
    return node.ply > 1 and node.move >= 0


def _budget(match: Match) -> float | None:
    """Return the most seconds that a computer on turn may think in a timed game."""
    clock, seat = match.clock, match.position.seat
    if clock is None or seat is None:
        return None
    return max(0.01, min(clock.left[seat] / 20 + clock.increment, clock.left[seat] / 2))


def _clock_time(match: Match, now: float) -> float:
    """A computer pays for its thinking, but not for a page that was closed or still loading."""
    clock, player = match.clock, match.on_turn
    if clock and clock.since is not None and player and player.kind is Kind.COMPUTER:
        return min(now, clock.since + max(0.0, min(_budget(match) or 0.0, 3.0) - clock.used))
    return now
