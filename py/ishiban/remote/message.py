"""The one message, which is the whole game so far, and its bytes in a link and on a relay."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from ishiban.games.position import CONCESSIONS
from ishiban.games.refusal import Refusal
from ishiban.records.formats.opened import Opened
from ishiban.records.model.match import Match
from ishiban.remote.reasons import BadMessage
from ishiban.remote.table import Ask, seat_of, table_of

_VERSION = 2
_TIMES = 6
"""How many of the last moves' times are told: more than can be made between one seat's turns."""
_MOVES = 700
"""How many of the last moves a relay is told. With more, an event could pass 4,096 characters."""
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
    spent: tuple[float, ...]
    left: tuple[float, ...] = ()
    name: str = ""
    started: bool = False
    claims: tuple[int, ...] = ()
    moves: tuple[int, ...] = ()
    signature: str = ""
    """By the sender's key, of all the rest."""

    @property
    def key(self) -> str:
        return self.keys[self.seat] if self.keys else ""


@dataclass(frozen=True, slots=True)
class Letter:
    """What a link carries."""

    message: Message
    secret: str = ""
    invited: int | None = None
    """The seat that the reader is to take."""
    others: tuple[Message, ...] = ()
    """What other seats have signed."""
    names: tuple[str, ...] = ()
    """What the sender calls each player. This is not signed."""
    first_version: bool = False
    """It is unsigned, and invites to whichever seat is free."""


@dataclass(frozen=True, slots=True)
class Post:
    """What an event carries. A watcher's only asks."""

    messages: tuple[Message, ...] = ()
    """The sender's, and then what other seats have signed."""
    stance: tuple[int, ...] = ()
    """Checksums by which the sender knows, after a reload, what it has told."""
    here: bool = False
    """The sender has this game in hand."""
    asking: bool = False
    """The sender has just come, and would like to hear who is there and what the clock says."""
    used: float | None = None
    """What the present turn has taken, if the sender knows."""


def message_of(match: Match) -> Message:
    table, seat, clock = table_of(match), seat_of(match), match.clock
    assert seat is not None, "a watcher says nothing"
    return Message(
        seat,
        table.host,
        tuple(sorted({*table.joined, seat})),
        table.backs,
        table.ask,
        table.keys,
        clock.spent[-_TIMES:] if clock else (),
        clock.left if clock else (),
        _name(match.players[seat].name),
        table.started,
        table.claims,
        match.record.main_line,
    )


def signed_bytes(message: Message) -> bytes:
    return _note(message) + _moves(message.moves)


@lru_cache(maxsize=16)
def packed_message(message: Message) -> bytes:
    omitted = max(0, len(message.moves) - _MOVES)
    moves = _number(omitted) + _moves(message.moves[omitted:])
    return _note(message) + moves + _hex(message.signature)


@lru_cache(maxsize=16)
def unpacked_message(digits: str, seats: int) -> Message:
    """Undo `packed_message` from hexadecimal, or raise Refusal."""
    return _Reader(bytes.fromhex(digits), seats).message(())


def packed_letter(letter: Letter) -> bytes:
    """Return what a link holds beside the game's rules, moves and players."""
    return (
        _note(letter.message)
        + _hex(letter.secret)
        + _list([] if letter.invited is None else [letter.invited])
        + _hex(letter.message.signature)
        + _messages(letter.others)
    )


def unpacked_letter(opened: Opened) -> Letter:
    """Return the letter in a link that has `extra`, or raise Refusal. No signature is checked."""
    reader = _Reader(opened.extra, len(opened.players))
    message, secret = replace(reader.note(), moves=opened.record.main_line), reader.hex()
    _require(len(secret) in (0, 2 * _KEY_BYTES) and bool(opened.identity))
    names = tuple(_name(player.name) for player in opened.players)
    if reader.version == 1:
        left = opened.clock.left if opened.clock else ()
        message = replace(message, left=left, name=names[message.seat])
        letter = Letter(message, secret, names=names, first_version=True)
    else:
        invited = next(iter(reader.places()), None)
        message = replace(message, signature=reader.hex())
        letter = Letter(message, secret, invited, reader.messages(()), names)
    _require(not secret or all(map(_is_keyed, (letter.message, *letter.others))))
    return letter


def packed_post(post: Post) -> bytes:
    """Return what is encrypted for a relay. Whoever can read it knows the rules already."""
    used = _times([] if post.used is None else [post.used])
    return _list([post.here, post.asking, *post.stance]) + used + _messages(post.messages)


def unpacked_post(data: bytes, match: Match) -> Post:
    """Undo `packed_post`, or raise Refusal."""
    reader = _Reader(data, len(match.players))
    head, used = reader.list(), next(iter(reader.times()), None)
    messages = reader.messages(match.record.main_line)
    _require(len(head) >= 2 and all(map(_is_keyed, messages)))
    return Post(messages, head[2:], bool(head[0]), bool(head[1]), used)


def _is_keyed(message: Message) -> bool:
    return bool(message.key) and all(len(key) in (0, 2 * _KEY_BYTES) for key in message.keys)


def _note(message: Message) -> bytes:
    ask = message.ask
    return (
        _list([_VERSION, message.seat, message.host, message.backs])
        + _list(message.joined)
        + _list([*ask[:4], ask.declined] if ask else [])
        + _list(ask.agreed if ask else [])
        + _number(len(message.keys))
        + b"".join(map(_hex, message.keys))
        + _times(message.spent)
        + _times(message.left)
        + _blob(message.name.encode(errors="replace"))
        + _number(message.started)
        + _list(message.claims)
    )


def _messages(messages: tuple[Message, ...]) -> bytes:
    return _number(len(messages)) + b"".join(map(packed_message, messages))


def _moves(moves: Iterable[int]) -> bytes:
    return _list(move - _LOWEST_MOVE for move in moves)


def _hex(digits: str) -> bytes:
    return _blob(bytes.fromhex(digits))


def _number(number: int) -> bytes:
    """Seven bits a byte, the lowest first, with the top bit set on all bytes but the last."""
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _number(number >> 7)


def _list(numbers: Iterable[int]) -> bytes:
    listed = list(numbers)
    small = max(listed, default=0) < 128
    return _number(len(listed)) + (bytes(listed) if small else b"".join(map(_number, listed)))


def _times(seconds: Iterable[float]) -> bytes:
    return _list(min(max(0, round(100 * time)), 2**32) for time in seconds)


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
        self.version = 0

    def note(self) -> Message:
        head = self.list()
        if head and head[0] > _VERSION:
            raise Refusal(BadMessage.REMOTE_NEWER)
        _require(len(head) == 4 and head[0] > 0)
        self.version, seat, host, backs = head
        joined, wish, agreed = self.places(), self.list(), self.places()
        _require(seat in joined and host < self._seats)
        ask = None
        if wish:
            _require(len(wish) == 5 and wish[1] in agreed and wish[3] < wish[2])
            ask = Ask(wish[0], wish[1], wish[2], wish[3], agreed, bool(wish[4]))
        keys = tuple(self.hex() for _ in range(self.number()))
        _require(len(keys) in (0, self._seats))
        message = Message(seat, host, joined, backs, ask, keys, self.times())
        if self.version == 1:
            return message
        left, name = self.times(), _name(self.blob().decode(errors="replace"))
        _require(len(left) in (0, self._seats))
        return replace(
            message, left=left, name=name, started=bool(self.number()), claims=self.places()
        )

    def message(self, known: tuple[int, ...]) -> Message:
        note, omitted = self.note(), self.number()
        if omitted > len(known):
            raise Refusal(BadMessage.REMOTE_TOO_FAR)
        moves = (*known[:omitted], *(number + _LOWEST_MOVE for number in self.list()))
        return replace(note, moves=moves, signature=self.hex())

    def messages(self, known: tuple[int, ...]) -> tuple[Message, ...]:
        count = self.number()
        _require(count <= self._seats)
        return tuple(self.message(known) for _ in range(count))

    def number(self) -> int:
        number = shift = 0
        for byte in self._bytes:
            number |= (byte & 127) << shift
            if byte < 128:
                return number
            shift += 7
            _require(shift < 35)
        raise Refusal(BadMessage.REMOTE_GARBLED)

    def list(self) -> tuple[int, ...]:
        return tuple([self.number() for _ in range(self.number())])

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

    def hex(self) -> str:
        return self.blob().hex()
