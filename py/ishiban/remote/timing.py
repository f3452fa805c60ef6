"""Clocks that no server keeps. Each device times its own player, and estimates the others."""

from collections.abc import Mapping
from dataclasses import replace

from ishiban.games.position import TIMEOUT
from ishiban.records.model.match import Match
from ishiban.records.model.record import Record
from ishiban.remote.line import Step, fork, laid, line_of
from ishiban.remote.table import is_live, seat_of, table_of, tabled

GRACE = 10.0
"""Seconds that a friend's clock must have shown zero before this device claims their timeout."""
_DRIFT = 1.0


def credited(at: int, step: Step) -> bool:
    """The first move, which is not timed, and a concession earn no increment."""
    return at > 0 and step.move >= 0


def is_delivered(match: Match) -> bool:
    """Say whether a relay or a friend is known to have all this seat's moves."""
    seat = seat_of(match)
    return all(step.seat != seat for step in line_of(match.record)[table_of(match).delivered :])


def relaid(match: Match, record: Record, times: Mapping[int, float] | None = None) -> Match:
    """Give a game another main line, with the clock to match. `times` are by the moves' places."""
    clock, before, table = match.clock, match.position, table_of(match)
    old, new = line_of(match.record), line_of(record)
    shared = fork(old, new)
    after = tabled(
        replace(match, record=record, undone=()),
        delivered=min(table.delivered, shared),
        claims=tuple(seat for seat in table.claims if Step(seat, TIMEOUT) in new),
        ended=(),
    )
    if clock is None:
        return after
    for at in reversed(range(shared, len(old))):
        clock = clock.taken_back(old[at].seat, credited(at, old[at]))
    for at, (seat, move) in enumerate(new[shared:], shared):
        seconds = clock.left[seat] if move == TIMEOUT else (times or {}).get(at, 0.0) * (move >= 0)
        clock = clock.charged(seat, seconds, credited(at, new[at]))
    if match.clock and (before.seat, before.stones) == (after.position.seat, after.position.stones):
        clock = replace(clock, used=match.clock.used, since=match.clock.since)
    return replace(after, clock=clock)


def kept_in_time(match: Match, now: float, together: bool = False) -> Match:
    """Run the clock of a game with friends as it should run now. Call this after each event.

    Live clocks first run when all are `together` at the board, and those by link when each has
    moved. A friend's runs only in a live game, once this seat's last move has been delivered.
    """
    if match.clock is None:
        return match
    if _overdue(match, now) >= 0 and match.position.seat == seat_of(match):
        match = _timed_out(match)
    clock, position, table = match.clock, match.position, table_of(match)
    assert clock is not None
    moves, live = len(line_of(match.record)), is_live(match)
    ready = together if live else min(moves, len(table.joined)) >= len(match.players)
    if ready and not position.over:
        match = tabled(match, started=True)
    counting = position.seat == seat_of(match) or (live and is_delivered(match))
    running = (table.started or ready) and moves and not position.over and counting
    after = clock.started(now) if running else clock.stopped(now)
    return match if after is clock else replace(match, clock=after)


def set_to(match: Match, used: float, now: float, lower: bool = False) -> Match:
    """Take another device's word on how long this turn has lasted, by default only for longer."""
    clock = match.clock
    if clock is None or clock.since is None:
        return match
    gain = used - clock.turn_time(now)
    if (abs(gain) if lower else gain) <= _DRIFT:
        return match
    return replace(match, clock=replace(clock, used=round(used, 2), since=now))


def may_claim(match: Match, now: float) -> bool:
    """Say whether a friend's clock has shown zero for long enough."""
    position, seat = match.position, seat_of(match)
    waiting = seat in position.live and seat != position.seat and not table_of(match).rival
    return waiting and _overdue(match, now) >= GRACE


def claimed(match: Match) -> Match:
    """Put the friend on turn out, until their device confirms that or brings a move."""
    claims = tuple(sorted({*table_of(match).claims, match.position.seat or 0}))
    return tabled(_timed_out(match), claims=claims)


def _overdue(match: Match, now: float) -> float:
    clock, seat = match.clock, match.position.seat
    if clock is None or seat is None or clock.since is None:
        return -1.0
    return clock.turn_time(now) - clock.left[seat]


def _timed_out(match: Match) -> Match:
    line = (*line_of(match.record), Step(match.position.seat or 0, TIMEOUT))
    return tabled(relaid(match, laid(match.record, line)), news=True)
