"""The Share button's link: letters and digits only, with its own length and checksum."""

import re
from binascii import crc32
from string import ascii_lowercase, ascii_uppercase, digits

from ishiban.games.catalogue import game_named
from ishiban.games.position import TIMEOUT
from ishiban.games.refusal import Refusal
from ishiban.records import limits
from ishiban.records.draft import Draft
from ishiban.records.opened import Opened
from ishiban.records.reasons import BadLink, OverLimit
from ishiban.records.record import ROOT, Record

_START = "g1"
_DIGITS = digits + ascii_uppercase + ascii_lowercase
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
# The widths of the fields, in digits of base 62.
_LENGTH, _CHECKSUM, _VIEWED, _TEXT_LENGTH, _MOVE = 3, 6, 3, 2, 2
_HEAD = len(_START) + _LENGTH + _CHECKSUM
_PACK = str.maketrans("- /", "XYZ")
_UNPACK = str.maketrans("XYZ", "- /")

# The second form is a link whose first letters were altered, told by its long run of digits.
_SHARED = r"g(?:[0-9]|(?![-_A-Za-z]))|.{0,3}0[0-9A-Za-z]{18}"
_WRAPPING = r"[\s\u00ad\u200b-\u200f\u2060\ufeff]+"


def shared_fragment(record: Record, node: int) -> str:
    """Return the link's part after `#`: the whole line through a node, to be viewed at that node.

    >>> shared_fragment(*Record.new(game_named("yavalath")).extended(ROOT, [30]))
    'g100F3OutUj00108yavalath0W'
    """
    text = f"{record.game.name} {record.setup}".strip().translate(_PACK)
    moves = "".join(_write(move - TIMEOUT, _MOVE) for move in record.moves_to(record.end(node)))
    body = _write(record[node].ply, _VIEWED) + _write(len(text), _TEXT_LENGTH) + text + moves
    return sealed(body)


def is_shared(fragment: str) -> bool:
    """Say whether a fragment is a shared link, or what is left of one."""
    return bool(re.match(_SHARED, fragment))


def read_shared(fragment: str) -> Opened:
    """Read a shared link, ignoring whatever follows its end, or raise Refusal."""
    link = re.split("[^0-9A-Za-z]", re.sub(_WRAPPING, "", fragment), maxsplit=1)[0]
    if not link or not _START.startswith(link[: len(_START)]):
        raise Refusal(BadLink.LINK_NEWER if re.match("g[2-9]", link) else BadLink.LINK_ALTERED)
    end = _HEAD + _read(link[len(_START) :][:_LENGTH])
    if len(link) < end:
        raise Refusal(BadLink.LINK_CUT)
    body = link[_HEAD:end]
    if link[:end] != sealed(body):
        raise Refusal(BadLink.LINK_ALTERED)
    return _read_body(body)


def _read_body(body: str) -> Opened:
    text_start = _VIEWED + _TEXT_LENGTH
    viewed, moves_start = _read(body[:_VIEWED]), text_start + _read(body[_VIEWED:text_start])
    count, odd = divmod(len(body) - moves_start, _MOVE)
    if count > limits.MOVES:
        raise Refusal(OverLimit.TOO_MANY_MOVES)
    if odd or viewed > count:
        raise Refusal(BadLink.LINK_ALTERED)
    rules, _, setup = body[text_start:moves_start].translate(_UNPACK).partition(" ")
    draft = Draft(game_named(rules), setup)
    moves = [_read(body[at : at + _MOVE]) + TIMEOUT for at in range(moves_start, len(body), _MOVE)]
    if any(move >= draft.game.move_codes for move in moves):
        raise Refusal(BadLink.LINK_ALTERED)
    draft.add_line(ROOT, moves)
    return Opened.of(draft.record(), viewed)


def sealed(body: str) -> str:
    """Put the version, the length and the checksum before a link's contents."""
    return _START + _write(len(body), _LENGTH) + _write(crc32(body.encode()), _CHECKSUM) + body


def _write(number: int, width: int) -> str:
    base = len(_DIGITS)
    return "".join(_DIGITS[number // base**place % base] for place in reversed(range(width)))


def _read(text: str) -> int:
    number = 0
    for digit in text:
        number = number * len(_DIGITS) + _VALUES[digit]
    return number
