"""Taking moves back: alone while they are unsent, and after that by everyone's agreement."""

from dataclasses import replace

from ishiban.games.position import TIMEOUT
from ishiban.records.model.match import Match
from ishiban.remote.line import Line, laid, line_of, resigned
from ishiban.remote.table import Ask, seat_of, table_of
from ishiban.remote.timing import relaid


def has_unsent_move(match: Match) -> bool:
    """Say whether the last move is this seat's, and unknown to others. Concessions are final."""
    line = line_of(match.record)
    unsent = line[table_of(match).sent :]
    return bool(unsent) and unsent[-1].seat == seat_of(match) and unsent[-1].move >= 0


def unplayed(match: Match) -> Match:
    """Take back the unsent move. The time that it took stays spent."""
    after = relaid(match, laid(match.record, line_of(match.record)[:-1]))
    used = sum(match.clock.spent[-1:]) if match.clock else 0.0
    return replace(after, clock=after.clock and replace(after.clock, used=used))


def binds(ask: Ask | None, line: Line) -> bool:
    """Say whether a wish can come true. To play on or resign without agreeing declines."""
    if ask is None or ask.declined or resigned(line[ask.to :]) - set(ask.agreed):
        return False
    return all(step.seat in ask.agreed or step.move < 0 for step in line[ask.at :])


def open_ask(match: Match) -> Ask | None:
    """Return the wish that waits for answers."""
    ask, end = table_of(match).ask, match.record[match.record.end()]
    return ask if ask and not ask.declined and ask.at == end.ply and not end.position.over else None


def possible_ask(match: Match) -> Ask | None:
    """Return the wish to go back to before this seat's last move, if it may be asked now."""
    table, seat, line = table_of(match), seat_of(match), line_of(match.record)
    own = [at for at, step in enumerate(line) if step.seat == seat and at >= table.first]
    if seat is None or not own or own[-1] >= table.sent or binds(table.ask, line):
        return None
    if match.position.over or seat in match.position.out or table.claims:
        return None
    if any(step.move < 0 for step in line[own[-1] :]):
        return None
    return Ask(table.ask.serial + 1 if table.ask else 1, seat, len(line), own[-1], (seat,))


def asked(match: Match) -> Match:
    ask = possible_ask(match)
    return replace(table_of(match), ask=ask, news=True).on(match) if ask else match


def answered(match: Match, agreeing: bool) -> Match:
    ask, seat = open_ask(match), seat_of(match)
    if ask is None or seat is None or seat in (*ask.agreed, *match.position.out):
        return match
    agreed = tuple(sorted({*ask.agreed, seat})) if agreeing else ask.agreed
    ask = ask._replace(agreed=agreed, declined=not agreeing)
    return settled(replace(table_of(match), ask=ask, news=True).on(match))


def settled(match: Match) -> Match:
    """Take the moves back if all who are still in have agreed."""
    ask, position = table_of(match).ask, match.position
    if ask is None or seat_of(match) not in ask.agreed:
        return match
    if position.over or not set(position.live) <= set(ask.agreed):
        return match
    line = line_of(match.record)
    if not binds(ask, line) or len(line) < ask.at:
        return match
    if any(step.move == TIMEOUT for step in line[ask.to :]):
        return match
    match = gone_back(match, ask.to, table_of(match).backs + 1)
    return replace(table_of(match), news=True).on(match)


def gone_back(match: Match, length: int, backs: int) -> Match:
    """Cut the game short. Resignations stand."""
    table, line = table_of(match), line_of(match.record)
    match = relaid(match, laid(match.record, line[:length], resigned(line)))
    return replace(table, backs=backs, ask=None, sent=min(table.sent, length)).on(match)
