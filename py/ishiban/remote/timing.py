"""Clocks that no server keeps. Each device times its own player, and estimates the others."""

from collections.abc import Mapping
from dataclasses import replace

from ishiban.games.position import TIMEOUT
from ishiban.records.model.match import Match
from ishiban.records.model.record import Record
from ishiban.remote.line import Line, Step, fork, laid, line_of
from ishiban.remote.table import seat_of, table_of

GRACE = 10.0
"""Seconds that a friend's clock must have shown zero before this device ends their game."""
_DRIFT = 1.0


def credited(at: int, step: Step) -> bool:
    """The first move, which is not timed, and a concession earn no increment."""
    return at > 0 and step.move >= 0


def relaid(match: Match, record: Record, times: Mapping[int, float] | None = None) -> Match:
    """Give a game another main line, with the clock to match. `times` are by the moves' places."""
    clock, before = match.clock, match.position
    after = replace(match, record=record, undone=())
    if clock is None:
        return after
    old, new = line_of(match.record), line_of(record)
    shared = fork(old, new)
    for at in reversed(range(shared, len(old))):
        clock = clock.taken_back(old[at].seat, credited(at, old[at]))
    for at, (seat, move) in enumerate(new[shared:], shared):
        seconds = clock.left[seat] if move == TIMEOUT else (times or {}).get(at, 0.0) * (move >= 0)
        clock = clock.charged(seat, seconds, credited(at, new[at]))
    if match.clock and (before.seat, before.stones) == (after.position.seat, after.position.stones):
        clock = replace(clock, used=match.clock.used, since=match.clock.since)
    return replace(after, clock=clock)


def timed(match: Match, now: float, together: bool = False, reaching: bool = False) -> Match:
    """Start or stop the clock.

    Clocks first run when all are `together` at the board, or have each moved. A friend's runs only
    while this device is `reaching` a relay that has its latest move: an outage costs them nothing.
    """
    clock, position = match.clock, match.position
    if clock is None:
        return match
    table = table_of(match)
    moves = match.record[match.record.end()].ply
    opened = min(moves, len(table.joined)) >= len(match.players)
    if not table.started and (together or opened) and not position.over:
        table = replace(table, started=now)
        match = table.on(match)
    counting = position.seat == seat_of(match) or (reaching and all(table.keys))
    running = table.started and moves and not position.over and counting
    after = clock.started(now) if running else clock.stopped(now)
    return match if after is clock else replace(match, clock=after)


def caught_up(match: Match, used: float, now: float) -> Match:
    """Take another device's word that this turn has lasted longer, as after a sleep here."""
    clock = match.clock
    if clock is None or match.position.over:
        return match
    used = min(used, _unspent(match, len(line_of(match.record)), now))
    if used <= clock.turn_time(now) + _DRIFT:
        return match
    since = None if clock.since is None else now
    return replace(match, clock=replace(clock, used=round(used, 2), since=since))


def flagged(match: Match, now: float, sure: bool = False) -> Match:
    """End this seat's play if its time is up; or a friend's, if it is `sure` that no move waits."""
    clock, position, seat = match.clock, match.position, seat_of(match)
    if clock is None or position.seat is None or clock.since is None or seat not in position.live:
        return match
    overdue = clock.turn_time(now) - clock.left[position.seat]
    if overdue < 0 or (position.seat != seat and not (sure and overdue >= GRACE)):
        return match
    line = (*line_of(match.record), Step(position.seat, TIMEOUT))
    match = relaid(match, laid(match.record, line))
    return replace(table_of(match), news=True).on(match)


def could_have_run_out(match: Match, line: Line, at: int, now: float) -> bool:
    """Say whether the game has lasted long enough for the timeout at this place in a new line."""
    before = relaid(match, laid(match.record, line[:at]))
    return bool(before.clock and _unspent(before, at, now) >= before.clock.left[line[at].seat])


def _unspent(match: Match, moves: int, now: float) -> float:
    """Return the most that the present turn can have taken: the game's time less its moves'."""
    spent = sum(match.clock.spent[-moves:]) if match.clock and moves else 0.0
    return now - (table_of(match).started or match.created) - spent
