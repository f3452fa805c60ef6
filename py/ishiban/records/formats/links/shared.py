"""The Share button's link: letters and digits only, with its own length and checksum."""

import re
from binascii import crc32
from dataclasses import replace

from ishiban.games.catalogue import game_named
from ishiban.games.position import RESIGNATIONS, TIMEOUT
from ishiban.games.refusal import Refusal
from ishiban.records.formats.links.packing import read_number as _read
from ishiban.records.formats.links.packing import write_number as _write
from ishiban.records.formats.links.sections import read_contents, write_contents
from ishiban.records.formats.opened import Opened
from ishiban.records.model import limits
from ishiban.records.model.draft import Draft
from ishiban.records.model.match import Match, Origin
from ishiban.records.model.reasons import BadLink, OverLimit
from ishiban.records.model.record import ROOT, Record

_LINE, _MATCH = "g1", "g2"
# The widths of the fields, in digits of base 62.
_LENGTH, _CHECKSUM, _VIEWED, _TEXT_LENGTH, _MOVE = 3, 6, 3, 2, 2
_CODES = 62**_MOVE
"""Resignations out of turn lie below `timeout`, and so wrap round to the highest codes."""
_HEAD = len(_LINE) + _LENGTH + _CHECKSUM
_ADDRESS_ROOM = 200
"""For the keys that may follow a link, and for what chat apps glue on."""
_PACK = str.maketrans("- /", "XYZ")
_UNPACK = str.maketrans("XYZ", "- /")

# The second form is a link whose first letters were altered, told by its long run of digits.
_SHARED = r"g(?:[0-9]|(?![-_A-Za-z]))|.{0,3}0[0-9A-Za-z]{18}"
_WRAPPING = r"[\s\u00ad\u200b-\u200f\u2060\ufeff]+"


def match_fragment(match: Match, node: int, extra: bytes = b"") -> str:
    """Return the link's part after `#`, to be viewed at a node, or raise Refusal if too large.

    It carries a study whole. Of a game it carries the main line, and the line through the node.
    """
    contents = write_contents(match, node, extra)
    if _HEAD + len(contents) > limits.LINK_BYTES - _ADDRESS_ROOM:
        raise Refusal(OverLimit.LINK_TOO_LARGE)
    return sealed(contents, _MATCH)


def shared_fragment(record: Record, node: int) -> str:
    """Return a `g1` link's part after `#`: just the line through a node, to be viewed there.

    >>> shared_fragment(*Record.new(game_named("yavalath")).extended(ROOT, [30]))
    'g100F3OutUj00108yavalath0W'
    """
    text = f"{record.game.name} {record.setup}".strip().translate(_PACK)
    line = record.moves_to(record.end(node))
    moves = "".join(_write((move - TIMEOUT) % _CODES, _MOVE) for move in line)
    body = _write(record[node].ply, _VIEWED) + _write(len(text), _TEXT_LENGTH) + text + moves
    return sealed(body, _LINE)


def is_shared(fragment: str) -> bool:
    """Say whether a fragment is a shared link, or what is left of one."""
    return bool(re.match(_SHARED, fragment))


def read_shared(fragment: str) -> Opened:
    """Read a shared link, ignoring whatever follows its end, or raise Refusal."""
    link = re.split("[^0-9A-Za-z]", re.sub(_WRAPPING, "", fragment), maxsplit=1)[0]
    form = link[: len(_LINE)]
    if form not in ("g", _LINE, _MATCH):
        raise Refusal(BadLink.LINK_NEWER if re.match("g[3-9]", link) else BadLink.LINK_ALTERED)
    end = _HEAD + _read(link[len(form) :][:_LENGTH])
    if len(link) < end:
        raise Refusal(BadLink.LINK_CUT)
    body = link[_HEAD:end]
    if link[:end] != sealed(body, form):
        raise Refusal(BadLink.LINK_ALTERED)
    return _read_body(body) if form == _LINE else read_contents(body)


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
    codes = (_read(body[at : at + _MOVE]) for at in range(moves_start, len(body), _MOVE))
    lowest = min(RESIGNATIONS)
    moves = [(code + TIMEOUT - lowest) % _CODES + lowest for code in codes]
    if any(move >= draft.game.move_codes for move in moves):
        raise Refusal(BadLink.LINK_ALTERED)
    draft.add_line(ROOT, moves)
    return replace(Opened.of(draft.record(), viewed), origin=Origin.LINK)


def sealed(body: str, form: str) -> str:
    """Put the version, the length and the checksum before a link's contents."""
    return form + _write(len(body), _LENGTH) + _write(crc32(body.encode()), _CHECKSUM) + body
