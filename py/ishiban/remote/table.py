"""What a device keeps about a game with friends, beside its moves."""

import re
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from ishiban.records.model.match import Match
from ishiban.records.model.players import Kind

_KEY = re.compile("(?:[0-9a-f]{64})?")
_BYTES = re.compile("(?:[0-9a-f]{2})*")


class Ask(NamedTuple):
    """A wish to take moves back. Of two that cross, the greater stands."""

    serial: int
    by: int
    at: int
    """How long the game was when it was asked."""
    to: int
    agreed: tuple[int, ...]
    declined: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    """`Match.remote`, typed. This device's seat is the match's local player; a watcher has none."""

    host: int
    """The seat that invited. Its word settles who holds a seat that two have claimed."""
    joined: tuple[int, ...]
    """The seats that someone is known to have taken."""
    names: tuple[str, ...]
    """What each friend last called themselves. A name edited here stays until that changes."""
    first: int = 0
    """How many moves the game had when this device took its seat."""
    backs: int = 0
    """How many take-backs were agreed. A line outranks every line from before the last."""
    ask: Ask | None = None
    sent: int = 0
    """How many of the moves others may know."""
    news: bool = False
    """Something other than a move waits to be sent."""
    spoken: bool = False
    """Something has been sent, so others may know of this seat."""
    started: bool = False
    """The clocks have begun to run."""
    secret: str = ""
    """What a live game is encrypted with. This and the keys are in hexadecimal."""
    private: str = ""
    public: str = ""
    """This device's keys for the game. Three who play by link have a short token as the public."""
    keys: tuple[str, ...] = ()
    """The public key that holds each seat, where that is known."""
    signed: bool = False
    """Links must be signed. Those of the first version were not."""
    delivered: int = 0
    """How many of the moves a relay or a friend is known to have."""
    cuts: int = 0
    """How often a live game's line was rewritten. Of two copies, that with more is the later."""
    claims: tuple[int, ...] = ()
    """The seats whose timeout their own device has not confirmed."""
    ended: tuple[int, ...] = ()
    """The other seats that are known to have the same finished game."""
    words: tuple[str, ...] = ()
    """The others' latest signed messages in a live game of three, to pass on."""
    rival: tuple[int, ...] = ()
    """A game that cannot be joined to this one: its sender's seat, its take-backs, its moves."""
    score: tuple[int, ...] = ()
    """Each seat's wins in the earlier games of a series of rematches."""
    own_name: str = ""
    """What the user is called, while they have no seat."""
    answered: bool = False
    """The user has accepted or declined a rematch."""

    def on(self, match: Match) -> Match:
        if isinstance(match.remote, _Kept) and match.remote.table == self:
            return match
        kept = _Kept({name: _listed(getattr(self, name)) for name in _FIELDS})
        kept.table = self
        return match if kept == match.remote else replace(match, remote=kept)


class _Kept(dict[str, object]):
    """A table as JSON that need not be checked again."""

    table: Table


_FIELDS = [field.name for field in fields(Table)]


def table_of(match: Match) -> Table:
    """Return a game's table. One whose table is missing or damaged goes on by link."""
    if isinstance(match.remote, _Kept):
        return match.remote.table
    seats = len(match.players)
    try:
        kept: dict[str, Any] = {name: _tupled(value) for name, value in match.remote.items()}
        table = Table(**{**kept, "ask": kept["ask"] and Ask(*kept["ask"])})
        if _is_sound(table, seats):
            return replace(table, started=bool(table.started))
    except (KeyError, TypeError):
        pass
    seat = seat_of(match) or 0
    return Table(seat, (seat,), ("",) * seats, news=True)


def tabled(match: Match, **changes: Any) -> Match:
    """Return the game with these fields of its table changed; the same object if none is."""
    table = table_of(match)
    same = all(getattr(table, name) == value for name, value in changes.items())
    return match if same else replace(table, **changes).on(match)


def is_live(match: Match) -> bool:
    return bool(match.remote.get("secret") and table_of(match).secret)


def is_remote(match: Match) -> bool:
    return match.has(Kind.REMOTE)


def seat_of(match: Match) -> int | None:
    for seat, player in enumerate(match.players):
        if player.kind is Kind.LOCAL:
            return seat
    return None


def seated_at(match: Match, seat: int | None) -> Match:
    kinds = (Kind.LOCAL if at == seat else Kind.REMOTE for at in range(len(match.players)))
    pairs = zip(match.players, kinds, strict=True)
    return match.seated(replace(player, kind=kind, level=0, rating=0) for player, kind in pairs)


def numbered(identity: str) -> tuple[str, int]:
    """Return the first game of a series of rematches, and this one's number in it.

    >>> numbered("4f-1"), numbered(in_series("4f-1", 2)), in_series("4f-1-r1", -1)
    (('4f-1', 0), ('4f-1', 2), '4f-1')
    """
    found = re.fullmatch(r"(.+)-r([1-9][0-9]{0,5})", identity)
    return (found[1], int(found[2])) if found else (identity, 0)


def in_series(identity: str, step: int) -> str:
    """Name a later or earlier game. Friends who both ask for a rematch so begin the same one."""
    first, number = numbered(identity)
    return f"{first}-r{number + step}" if number + step > 0 else first


def _listed(value: object) -> object:
    return [_listed(item) for item in value] if isinstance(value, tuple) else value


def _tupled(value: object) -> object:
    return tuple(map(_tupled, value)) if isinstance(value, list) else value


def _is_sound(table: Table, seats: int) -> bool:
    ask = table.ask or Ask(0, 0, 0, 0, ())
    counts = (table.first, table.backs, table.sent, table.delivered, table.cuts, *table.score)
    places = (table.host, *table.joined, *table.claims, *table.ended, *table.rival[:1])
    places += (ask.by, *ask.agreed)
    lists = (table.joined, table.names, table.keys, table.claims, table.ended, table.words)
    key = _KEY if table.secret else _BYTES
    return (
        all(type(number) is int and number >= 0 for number in (*counts, *places, *ask[:4]))
        and max(places) < seats
        and type(ask.declined) is bool
        and isinstance(table.ask, Ask | None)
        and all(isinstance(each, tuple) for each in (*lists, table.rival, table.score))
        and len(table.rival) != 1
        and all(type(number) is int for number in table.rival)
        and [type(name) for name in (*table.names, table.own_name)] == [str] * (seats + 1)
        and all(map(key.fullmatch, (table.public, *table.keys)))
        and all(map(_KEY.fullmatch, (table.secret, table.private)))
        and all(map(_BYTES.fullmatch, table.words))
        and len(table.keys) in (seats, seats * bool(table.secret))
        and len(table.score) in (0, seats)
        and bool(table.private) == bool(table.secret)
    )
