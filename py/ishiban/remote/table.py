"""What a device keeps about a game with friends, beside its moves."""

import re
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from ishiban.records.model.match import Match
from ishiban.records.model.players import Kind

_KEY = re.compile("(?:[0-9a-f]{64})?")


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
    """The seat that invited, and that gives out the others in a live game."""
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
    started: float = 0.0
    """When the clocks first ran."""
    secret: str = ""
    """What a live game is encrypted with. This and the keys are in hexadecimal."""
    private: str = ""
    public: str = ""
    """This device's keys for the game. The public one is derived soon after the game begins."""
    keys: tuple[str, ...] = ()
    """The public key that holds each seat, where the host has given it out."""

    def on(self, match: Match) -> Match:
        kept = {field.name: _listed(getattr(self, field.name)) for field in fields(self)}
        return match if kept == match.remote else replace(match, remote=kept)


def table_of(match: Match) -> Table:
    """Return a game's table. One whose table is missing or damaged goes on by link."""
    seats = len(match.players)
    try:
        kept: dict[str, Any] = {name: _tupled(value) for name, value in match.remote.items()}
        table = Table(**{**kept, "ask": kept["ask"] and Ask(*kept["ask"])})
        if _is_sound(table, seats):
            return table
    except (KeyError, TypeError):
        pass
    seat = seat_of(match) or 0
    return Table(seat, (seat,), ("",) * seats, news=True)


def is_remote(match: Match) -> bool:
    return match.has(Kind.REMOTE)


def seat_of(match: Match) -> int | None:
    kinds = [player.kind for player in match.players]
    return kinds.index(Kind.LOCAL) if Kind.LOCAL in kinds else None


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
    counts = (table.first, table.backs, table.sent, ask.serial, ask.at, ask.to)
    places = (table.host, *table.joined, ask.by, *ask.agreed)
    return (
        all(type(number) is int and number >= 0 for number in (*counts, *places))
        and max(places) < seats
        and type(ask.declined) is bool
        and isinstance(table.ask, Ask | None)
        and isinstance(table.keys, tuple)
        and type(table.started) in (int, float)
        and [type(name) for name in table.names] == [str] * seats
        and all(map(_KEY.fullmatch, (table.secret, table.private, table.public, *table.keys)))
        and len(table.keys) == seats * bool(table.secret)
        and bool(table.private) == bool(table.secret)
    )
