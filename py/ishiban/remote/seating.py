"""Who sits where: the host, those who are invited, and everyone in a rematch."""

from dataclasses import replace

from ishiban.games.refusal import Refusal
from ishiban.records.model.clock import Clock
from ishiban.records.model.match import Match, Origin
from ishiban.records.model.players import Kind
from ishiban.records.model.record import Record
from ishiban.remote.line import laid, line_of, resigned
from ishiban.remote.message import Letter, Message
from ishiban.remote.reasons import BadMessage
from ishiban.remote.table import Table, in_series, seat_of, seated_at, table_of, tabled
from ishiban.remote.timing import relaid

_TOKEN_DIGITS = 8


def hosted(match: Match, private: str, public: str = "", secret: str = "") -> Match:
    """Lay the table for a new game, which is live if it has a secret. `private` is random."""
    seat, seats = seat_of(match), len(match.players)
    if seat is None or sum(player.kind is Kind.REMOTE for player in match.players) != seats - 1:
        raise Refusal(BadMessage.REMOTE_PEOPLE_ONLY)
    length, blank = len(line_of(match.record)), ("",) * seats
    keys = blank if secret or seats > 2 else ()
    table = Table(seat, (seat,), blank, length, sent=length, news=True, secret=secret, keys=keys)
    return seated(
        _with_own_keys(replace(table, signed=bool(secret)), private, public).on(match), seat
    )


def invited(match: Match, letter: Letter, private: str, public: str, name: str) -> Match:
    """Join the game in a link, which this device did not hold, in the seat that the link names.

    With none named, a live game is watched, and a game by link is taken to be the reader's own,
    come to a new device.
    """
    message, length = letter.message, len(letter.message.moves)
    table = Table(
        message.host,
        message.joined,
        tuple(player.name for player in match.players),
        length,
        message.backs,
        message.ask,
        length,
        started=message.started,
        secret=letter.secret,
        keys=message.keys,
        signed=bool(message.signature),
        delivered=length,
        claims=message.claims,
    )
    clock = match.clock and replace(match.clock, spent=message.spent[:length])
    match = seated_at(replace(match, clock=clock, created=match.updated), None)
    match = _with_own_keys(table, private, public).on(match)
    seat = seat_offered(match, letter)
    if seat is None and not letter.secret and not match.position.over:
        seat = _in_turn(match, set(match.position.live) - {message.seat})[0]
        name = table.names[seat] or name
        match = tabled(match, public=table.keys[seat] if table.keys else "")
    fresh = seat is not None and length < len(match.players) and not match.record.setup
    match = replace(match, origin=Origin.PLAYED if fresh else Origin.LINK)
    match = tabled(match, own_name=name)
    return match if seat is None else seated(match, seat)


def free_seats(match: Match) -> list[int]:
    """Return the seats that nobody is known to have taken, in playing order from now."""
    table = table_of(match)
    taken = [seat for seat, key in enumerate(table.keys) if key] if table.keys else table.joined
    return [] if match.position.over else _in_turn(match, set(match.position.live) - set(taken))


def seat_offered(match: Match, letter: Letter) -> int | None:
    free = free_seats(match)
    return next((seat for seat in free if letter.first_version or seat == letter.invited), None)


def seated(match: Match, seat: int) -> Match:
    """Take a seat that is free, or note this device's key in the seat that it has."""
    table, players = table_of(match), list(seated_at(match, seat).players)
    players[seat] = replace(players[seat], name=table.own_name or players[seat].name)
    keys = tuple(key or table.public * (at == seat) for at, key in enumerate(table.keys))
    joined = tuple(sorted({*table.joined, seat}))
    return tabled(match.seated(players), keys=keys, joined=joined, own_name="")


def with_keys(match: Match, message: Message) -> Match:
    """Learn who holds which seat, or raise Refusal if the sender does not hold theirs.

    A seat is the first's to claim it, unless the host says otherwise.
    """
    table = table_of(match)
    if not (table.keys and message.keys):
        return match
    holder = table.keys[message.seat]
    # By link, once all are seated, another token is a friend's other browser.
    strict = table.secret or not all(map(any, zip(table.keys, message.keys, strict=True)))
    if strict and holder not in ("", message.key):
        if message.seat != seat_of(match) or message.seat == table.host or table.spoken:
            raise Refusal(BadMessage.REMOTE_SEAT_TAKEN)
        match = _vacated(match, message.seat)
    if strict and message.seat == table.host != seat_of(match):
        for seat, (ours, given) in enumerate(zip(table.keys, message.keys, strict=True)):
            match = _vacated(match, seat) if ours and given not in ("", ours) else match
    trusted = message.seat == table.host or not (table.secret and table.signed)
    told = (key * (trusted or seat == message.seat) for seat, key in enumerate(message.keys))
    keys = zip(table_of(match).keys, told, strict=True)
    return tabled(match, keys=tuple(ours or theirs for ours, theirs in keys))


def shares_seats(match: Match, message: Message) -> bool:
    """Say whether a message of a live game has the same people in the seats."""
    pairs = zip(table_of(match).keys, message.keys, strict=True)
    return all(ours == theirs for ours, theirs in pairs if ours and theirs)


def rematch(match: Match, now: float) -> Match:
    """Return the next game, in which everyone moves up one seat and keeps their keys."""
    table, seat, clock = table_of(match), seat_of(match), match.clock
    seats = len(match.players)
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
    fresh = Table(
        (table.host - 1) % seats,
        joined,
        (*table.names[1:], *table.names[:1]),
        news=bool(joined),
        spoken=bool(joined),
        secret=table.secret,
        private=table.private,
        public=table.public,
        keys=(*table.keys[1:], *table.keys[:1]),
        signed=table.signed,
    )
    return scored(fresh.on(after), match)


def score_of(match: Match) -> tuple[int, ...]:
    """Return each seat's wins in the series, with this game's if it has an agreed winner."""
    table = table_of(match)
    winner = None if table.rival else match.position.winner
    earlier = table.score or (0,) * len(match.players)
    return tuple(wins + (seat == winner) for seat, wins in enumerate(earlier))


def scored(match: Match, earlier: Match) -> Match:
    """Carry the score over from the game before."""
    first, *others = score_of(earlier)
    return tabled(match, score=(*others, first))


def _with_own_keys(table: Table, private: str, public: str) -> Table:
    if table.secret:
        return replace(table, private=private, public=public)
    return replace(table, public=private[:_TOKEN_DIGITS]) if table.keys else table


def _in_turn(match: Match, seats: set[int]) -> list[int]:
    return sorted(seats, key=lambda seat: (seat - (match.position.seat or 0)) % len(match.players))


def _vacated(match: Match, seat: int) -> Match:
    """Put out whoever sat in a seat that is another's, with all that followed their first move."""
    table, line = table_of(match), line_of(match.record)
    # Only the last round can have been played without the host's word, which a concession is not.
    hosts = (at for at, step in enumerate(line) if step.seat == table.host and step.move >= 0)
    since = max(hosts, default=-1) + 1
    kept = next((at for at in range(since, len(line)) if line[at].seat == seat), len(line))
    if seat == seat_of(match):
        name = match.players[seat].name
        match = tabled(seated_at(match, None), news=False, spoken=False, own_name=name)
    players = (replace(p, name="") if at == seat else p for at, p in enumerate(match.players))
    record = laid(match.record, line[:kept], resigned(line) - {seat})
    return tabled(
        relaid(match.seated(players), record),
        keys=tuple(key * (at != seat) for at, key in enumerate(table.keys)),
        names=tuple(name * (at != seat) for at, name in enumerate(table.names)),
        sent=min(table.sent, kept),
        first=min(table.first, kept),
        backs=0,
        cuts=table.cuts + table.backs + 1,
        ask=None,
        words=(),
    )
