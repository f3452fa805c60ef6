"""The one message, which is the whole game so far, and its forms in a link and on a relay."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from ishiban.games.position import CONCESSIONS
from ishiban.games.refusal import Refusal
from ishiban.records.formats.links.fragments import match_fragment
from ishiban.records.formats.opened import Opened
from ishiban.records.model.match import Match
from ishiban.remote.reasons import BadMessage
from ishiban.remote.table import Ask, seat_of, table_of

_VERSION = 1
_TIMES = 6
"""How many of the last moves' times are told: more than can be made between one seat's turns."""
_LOWEST_MOVE = min(CONCESSIONS.values())
_KEY_BYTES = 32
_LONGEST_NAME = 40


@dataclass(frozen=True, slots=True)
class Message:
    """Fields named as in `Table` and `Clock` mean the same, as the sender sees them."""

    seat: int
    host: int
    joined: tuple[int, ...]
    backs: int
    ask: Ask | None
    keys: tuple[str, ...]
    """Empty unless the game is live. The sender's is there even before the host has agreed."""
    spent: tuple[float, ...]
    # A link tells these three in its own way.
    moves: tuple[int, ...] = ()
    names: tuple[str, ...] = ()
    left: tuple[float, ...] = ()
    # Only a link tells this.
    secret: str = ""
    # Only a relay is told these.
    used: float = 0.0
    """What the present turn has taken."""
    sees: tuple[int, ...] = ()
    """The seats that the sender knows to be there, its own too unless it is leaving."""

    @property
    def key(self) -> str:
        return self.keys[self.seat] if self.keys else ""


def message_of(match: Match, now: float) -> Message:
    table, seat, clock = table_of(match), seat_of(match), match.clock
    assert seat is not None, "a watcher says nothing"
    return Message(
        seat,
        table.host,
        tuple(sorted({*table.joined, seat})),
        table.backs,
        table.ask,
        tuple(table.public if at == seat else key for at, key in enumerate(table.keys)),
        clock.spent[-_TIMES:] if clock else (),
        match.record.moves_to(match.record.end()),
        tuple(player.name[:_LONGEST_NAME] for player in match.players),
        clock.left if clock else (),
        table.secret,
        clock.turn_time(now) if clock else 0.0,
    )


def link_fragment(match: Match) -> str:
    """Return what follows the `#` in the link that this device's player sends."""
    message = message_of(match, 0.0)
    note = _note(message) + _blob(bytes.fromhex(message.secret))
    return match_fragment(match, match.record.end(), note)


def read_link(opened: Opened) -> Message:
    """Return the message in a link that has `extra`, or raise Refusal."""
    reader = _Reader(opened.extra, len(opened.players))
    message = replace(
        reader.note(),
        secret=reader.key(),
        moves=opened.record.moves_to(opened.record.end()),
        names=tuple(_name(player.name) for player in opened.players),
        left=opened.clock.left if opened.clock else (),
    )
    _require(bool(message.secret) == bool(message.keys) and bool(opened.identity))
    return reader.checked(message)


def packed(message: Message) -> bytes:
    """Return what is encrypted for a relay. Whoever can read it knows the rules already."""
    return (
        _note(message)
        + _list(move - _LOWEST_MOVE for move in message.moves)
        + b"".join(_blob(name.encode(errors="replace")) for name in message.names)
        + _times(message.left)
        + _times([message.used])
        + _list(message.sees)
    )


def unpacked(data: bytes, seats: int) -> Message:
    """Undo `packed`, or raise Refusal."""
    reader = _Reader(data, seats)
    message = replace(
        reader.note(),
        moves=tuple(number + _LOWEST_MOVE for number in reader.list()),
        names=tuple(_name(reader.blob().decode(errors="replace")) for _ in range(seats)),
        left=reader.times(),
        used=sum(reader.times()),
        sees=reader.places(),
    )
    return reader.checked(message)


def _note(message: Message) -> bytes:
    ask = message.ask
    return (
        _list([_VERSION, message.seat, message.host, message.backs])
        + _list(message.joined)
        + _list([*ask[:4], ask.declined] if ask else [])
        + _list(ask.agreed if ask else [])
        + _number(len(message.keys))
        + b"".join(_blob(bytes.fromhex(key)) for key in message.keys)
        + _times(message.spent)
    )


def _number(number: int) -> bytes:
    """Seven bits a byte, the lowest first, with the top bit set on all bytes but the last."""
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _number(number >> 7)


def _list(numbers: Iterable[int]) -> bytes:
    written = list(map(_number, numbers))
    return _number(len(written)) + b"".join(written)


def _times(seconds: Iterable[float]) -> bytes:
    return _list(round(100 * time) for time in seconds)


def _blob(data: bytes) -> bytes:
    return _number(len(data)) + data


def _name(text: str) -> str:
    return "".join(char for char in text if char.isprintable() or char in "\u200d\u3000")[
        :_LONGEST_NAME
    ]


def _require(sound: bool) -> None:
    if not sound:
        raise Refusal(BadMessage.REMOTE_GARBLED)


class _Reader:
    def __init__(self, data: bytes, seats: int) -> None:
        self._bytes: Iterator[int] = iter(data)
        self._seats = seats

    def note(self) -> Message:
        head = self.list()
        if head and head[0] > _VERSION:
            raise Refusal(BadMessage.REMOTE_NEWER)
        _require(len(head) == 4 and head[0] == _VERSION)
        joined, wish, agreed = self.places(), self.list(), self.places()
        ask = None
        if wish:
            _require(len(wish) == 5 and wish[1] in agreed and wish[3] < wish[2])
            ask = Ask(wish[0], wish[1], wish[2], wish[3], agreed, bool(wish[4]))
        keys = tuple(self.key() for _ in range(self.number()))
        return Message(head[1], head[2], joined, head[3], ask, keys, self.times())

    def checked(self, message: Message) -> Message:
        seats = self._seats
        _require(message.seat in message.joined and message.host < seats)
        _require(len(message.names) == seats and len(message.left) in (0, seats))
        _require(not message.keys or (len(message.keys) == seats and bool(message.key)))
        return message

    def number(self) -> int:
        number = 0
        for place, byte in enumerate(islice(self._bytes, 5)):
            number |= (byte & 127) << 7 * place
            if byte < 128:
                return number
        raise Refusal(BadMessage.REMOTE_GARBLED)

    def list(self) -> tuple[int, ...]:
        return tuple(self.number() for _ in range(self.number()))

    def places(self) -> tuple[int, ...]:
        places = tuple(sorted(set(self.list())))
        _require(all(place < self._seats for place in places))
        return places

    def times(self) -> tuple[float, ...]:
        return tuple(number / 100 for number in self.list())

    def blob(self) -> bytes:
        size = self.number()
        data = bytes(islice(self._bytes, min(size, 2**16)))
        _require(len(data) == size)
        return data

    def key(self) -> str:
        data = self.blob()
        _require(len(data) in (0, _KEY_BYTES))
        return data.hex()
