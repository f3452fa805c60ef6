"""Taking a seat: as the host, from an invitation, or in a rematch."""

from collections.abc import Iterable
from dataclasses import replace

from ishiban.games.refusal import Refusal
from ishiban.records.model.clock import Clock
from ishiban.records.model.match import Match, Origin
from ishiban.records.model.players import Kind
from ishiban.records.model.record import Record
from ishiban.remote.line import laid, line_of
from ishiban.remote.message import Message
from ishiban.remote.reasons import BadMessage
from ishiban.remote.table import Table, in_series, seat_of, seated_at, table_of
from ishiban.remote.timing import relaid


def hosted(match: Match, secret: str = "", private: str = "") -> Match:
    """Lay the table for a new game, which is live if it is given two random keys."""
    seat, seats = seat_of(match), len(match.players)
    if seat is None or sum(player.kind is Kind.REMOTE for player in match.players) != seats - 1:
        raise Refusal(BadMessage.REMOTE_PEOPLE_ONLY)
    keys = ("",) * seats if secret else ()
    length = len(line_of(match.record))
    table = Table(seat, (seat,), ("",) * seats, length, sent=length, news=True)
    return replace(table, secret=secret, private=private, keys=keys).on(match)


def invited(match: Match, message: Message, private: str, name: str) -> Match:
    """Join the game in a link, which this device did not hold. `private` is random.

    The guest takes the first free seat in playing order. With none, a live game is watched, and a
    game by link is taken to be the reader's own, come to a new device.
    """
    table = Table(
        message.host,
        message.joined,
        message.names,
        len(message.moves),
        message.backs,
        message.ask,
        len(message.moves),
        secret=message.secret,
        private=private if message.secret else "",
        keys=message.keys,
    )
    seat = _free_seat(match, _taken(table))
    if seat is None and not message.secret and not match.position.over:
        seat = _free_seat(match, [message.seat])
        name = message.names[seat or 0] or name
    clock = match.clock and replace(match.clock, spent=message.spent[: len(message.moves)])
    fresh = len(message.moves) < len(match.players) and not match.record.setup
    origin = Origin.PLAYED if fresh and seat is not None else Origin.LINK
    return _sat(
        replace(match, clock=clock, created=match.updated, origin=origin), table, seat, name
    )


def keyed(match: Match, public: str) -> Match:
    """Note the public key that goes with the table's private one."""
    table, seat = table_of(match), seat_of(match)
    own = table.host if seat == table.host else None
    keys = tuple(key or public * (at == own) for at, key in enumerate(table.keys))
    return replace(table, public=public, keys=keys).on(match)


def moved_over(match: Match, taken: Iterable[int]) -> Match:
    """Give up a seat that another took first, with its moves, for the next free one or none."""
    table, seat, line = table_of(match), seat_of(match), line_of(match.record)
    assert seat is not None
    own = (at for at, step in enumerate(line) if step.seat == seat and at >= table.first)
    kept = next(own, len(line))
    players, name = list(match.players), match.players[seat].name
    players[seat] = replace(players[seat], name=table.names[seat])
    match = relaid(match.seated(players), laid(match.record, line[:kept]))
    table = replace(table, sent=kept, ask=None, news=False, spoken=False)
    return _sat(match, table, _free_seat(match, {seat, *taken, *_taken(table)}), name)


def rematch(match: Match, now: float) -> Match:
    """Return the next game, in which everyone moves up one seat and keeps their keys."""
    table, seat, clock = table_of(match), seat_of(match), match.clock
    seats = len(match.players)

    def turned(values: tuple[str, ...]) -> tuple[str, ...]:
        return (*values[1:], *values[:1])

    after = Match(
        in_series(match.identity, 1),
        Record.new(match.record.game, match.record.nodes[0].position),
        (*match.players[1:], match.players[0]),
        now,
        now,
        clock=clock and Clock.wound(clock.start, clock.increment, seats),
        origin=Origin.PLAYED,
    )
    joined = () if seat is None else ((seat - 1) % seats,)
    fresh = Table((table.host - 1) % seats, joined, turned(table.names), news=bool(joined))
    keys = turned(table.keys)
    return replace(
        fresh, secret=table.secret, private=table.private, public=table.public, keys=keys
    ).on(after)


def _taken(table: Table) -> set[int]:
    if table.secret:
        return {seat for seat, key in enumerate(table.keys) if key}
    return set(table.joined)


def _free_seat(match: Match, taken: Iterable[int]) -> int | None:
    position = match.position
    free = set(position.live) - set(taken)
    if position.seat is None:
        return None
    return min(
        free, key=lambda seat: (seat - (position.seat or 0)) % len(match.players), default=None
    )


def _sat(match: Match, table: Table, seat: int | None, name: str) -> Match:
    match = seated_at(match, seat)
    if seat is None:
        return table.on(match)
    players = list(match.players)
    players[seat] = replace(players[seat], name=name or players[seat].name)
    table = replace(table, joined=tuple(sorted({*table.joined, seat})))
    return table.on(match.seated(players))
