"""The contents of a `g2` link: tagged sections, deflated where that is shorter."""

import zlib
from dataclasses import replace
from enum import IntEnum

from ishiban.games.catalogue import game_named
from ishiban.games.game import LEVELS, Game
from ishiban.games.position import CONCESSIONS
from ishiban.games.refusal import Refusal
from ishiban.records.formats.lines import lines_of
from ishiban.records.formats.links.packing import (
    Unpacker,
    intact,
    packed,
    packed_bits,
    spelt,
    unpacked_bits,
    unspelt,
)
from ishiban.records.formats.opened import Opened
from ishiban.records.formats.text.markup import is_free_key
from ishiban.records.model import limits
from ishiban.records.model.clock import Clock
from ishiban.records.model.draft import Draft
from ishiban.records.model.marks import with_commands
from ishiban.records.model.match import Match, Origin, is_identity
from ishiban.records.model.players import Player
from ishiban.records.model.reasons import BadLink, OverLimit
from ishiban.records.model.record import ROOT, Node, Record


class _Tag(IntEnum):
    RULES = 1
    MOVES = 2
    VIEWED = 3
    IDENTITY = 4
    NAME = 5
    PLAYERS = 6
    CLOCK = 7
    DATES = 8
    STUDY = 9
    COMMENTS = 10
    HEADERS = 11
    EXTRA = 12
    EDITS = 65


_Values = list[int | str | bytes]

_OPTIONAL = 64
"""A section that a later version tags with this or more may be passed over."""
_RAW, _DEFLATED = "R", "Z"
_NO_HEADER = -15
_LOWEST = min(CONCESSIONS.values())
_SHOWN = ("event", "date", "result", "結果")
_HUNDREDTHS = 100


def write_contents(match: Match, node: int, extra: bytes) -> str:
    record, node = (match.record, node) if match.study else _bare(match.record, node)
    game, lines, clock = record.game, lines_of(record), match.clock
    moves = [*lines.main, *(move for _, line in lines.variations for move in line)]
    figures = (clock.start, clock.increment, *clock.left) if clock else ()
    anonymous = not any(player.level or player.name for player in match.players)
    sections: dict[_Tag, _Values] = {
        _Tag.RULES: [game.name, *filter(None, [record.setup])],
        _Tag.MOVES: [
            packed_bits([move - _LOWEST for move in moves], _width(game)),
            len(lines.main),
            *(number for start, line in lines.variations for number in (start, len(line))),
        ],
        _Tag.VIEWED: [lines.order.index(node)] if node != record.end() else [],
        _Tag.IDENTITY: [match.identity] if is_identity(match.identity) else [],
        _Tag.NAME: [*filter(None, [match.name[: limits.LONGEST_NAME]])],
        _Tag.PLAYERS: [] if anonymous else [v for p in match.players for v in _of_player(p)],
        _Tag.CLOCK: [max(0, round(seconds * _HUNDREDTHS)) for seconds in figures],
        _Tag.DATES: [int(match.created), *filter(None, [int(match.named)])],
        _Tag.STUDY: [1] * match.study,
        _Tag.COMMENTS: [
            value
            for number, it in lines.noted
            for value in (number, with_commands(game, it.comment, it.marks))
        ],
        _Tag.HEADERS: [part for header in record.headers for part in header],
        _Tag.EXTRA: [extra] if extra else [],
        _Tag.EDITS: [number for edit in match.edits for number in edit],
    }
    data = b"".join(packed([tag, packed(values)]) for tag, values in sections.items() if values)
    if len(data) > limits.RECORD_BYTES:
        raise Refusal(OverLimit.LINK_TOO_LARGE)
    deflated = zlib.compress(data, 9, _NO_HEADER)
    return _DEFLATED + spelt(deflated) if len(deflated) < len(data) else _RAW + spelt(data)


def _bare(record: Record, node: int) -> tuple[Record, int]:
    """Return just the main line, and the line through a node if that is another."""
    kept = dict.fromkeys(record.path_to(record.end()) + record.path_to(record.end(node)))
    number = {at: place for place, at in enumerate(kept)}
    nodes = tuple(
        Node(
            number[it.parent],
            it.move,
            it.ply,
            it.position,
            children=tuple(number[child] for child in it.children if child in number),
        )
        for it in map(record.nodes.__getitem__, kept)
    )
    headers = tuple(header for header in record.headers if header[0].lower() in _SHOWN)
    return Record(record.game, nodes, headers), number[node]


def _of_player(player: Player) -> _Values:
    rating = [player.rating + limits.TOP_RATING] if player.level else []
    return [player.name[: limits.LONGEST_NAME], player.level, *rating]


def _width(game: Game) -> int:
    return (game.move_codes - 1 - _LOWEST).bit_length()


def read_contents(contents: str) -> Opened:
    """Read a link whose checksum holds, or raise Refusal."""
    parts = _sections(contents)
    rules = parts[_Tag.RULES]
    draft = Draft(game_named(rules.text()), rules.text() if rules else "")
    _play(draft, parts[_Tag.MOVES])
    comments, headers = parts[_Tag.COMMENTS], []
    while comments:
        draft.comment(comments.number(len(draft.positions)), comments.text())
    while part := parts[_Tag.HEADERS]:
        headers.append((part.text(), part.text()))
        intact(is_free_key(headers[-1][0]))
    edits = []
    while part := parts[_Tag.EDITS]:
        edits.append((part.number(2**32), part.number(2**32), part.number(2**32)))
    record = draft.record(tuple(headers))
    record.check_limits()
    seats, dates = range(len(record.game.start.colours)), parts[_Tag.DATES]
    players = tuple(_player(part) if (part := parts[_Tag.PLAYERS]) else Player() for _ in seats)
    identity = part.text() if (part := parts[_Tag.IDENTITY]) else ""
    intact(not identity or is_identity(identity))
    return Opened(
        record,
        part.number(len(record.nodes)) if (part := parts[_Tag.VIEWED]) else record.end(),
        players,
        identity,
        name=_name(part) if (part := parts[_Tag.NAME]) else "",
        created=dates.number(limits.FAR_FUTURE) if dates else None,
        named=dates.number(limits.FAR_FUTURE) if dates else 0.0,
        clock=_clock(part, len(seats)) if (part := parts[_Tag.CLOCK]) else None,
        study=bool(parts[_Tag.STUDY]),
        origin=Origin.LINK,
        extra=part.blob() if (part := parts[_Tag.EXTRA]) else b"",
        edits=tuple(edits),
    )


def _sections(contents: str) -> dict[int, Unpacker]:
    if contents[:1] not in (_RAW, _DEFLATED):
        raise Refusal(BadLink.LINK_NEWER)
    data = unspelt(contents[1:])
    whole = Unpacker(_inflated(data) if contents[0] == _DEFLATED else data)
    parts: dict[int, Unpacker] = {tag: Unpacker(b"") for tag in _Tag}
    last = 0
    while whole:
        tag, part = whole.number(), whole.blob()
        intact(tag > last)
        if tag not in parts and tag < _OPTIONAL:
            raise Refusal(BadLink.LINK_NEWER)
        parts[last := tag] = Unpacker(part)
    return parts


def _inflated(data: bytes) -> bytes:
    inflater = zlib.decompressobj(_NO_HEADER)
    try:
        whole = inflater.decompress(data, limits.RECORD_BYTES + 1)
    except zlib.error:
        raise Refusal(BadLink.LINK_ALTERED) from None
    if len(whole) > limits.RECORD_BYTES:
        raise Refusal(OverLimit.RECORD_TOO_LARGE)
    intact(inflater.eof and not inflater.unused_data)
    return whole


def _play(draft: Draft, part: Unpacker) -> None:
    bits = part.blob()
    lines = [(ROOT, count := part.number())]
    while part and count <= limits.MOVES:
        lines.append((part.number(count + 1), length := part.number()))
        intact(length)
        count += length
    if count > limits.MOVES:
        raise Refusal(OverLimit.TOO_MANY_MOVES)
    moves = [code + _LOWEST for code in unpacked_bits(bits, _width(draft.game), count)]
    intact(all(move < draft.game.move_codes for move in moves))
    for start, length in lines:
        done = len(draft.positions) - 1
        draft.add_line(start, moves[done : done + length])


def _name(part: Unpacker) -> str:
    name = part.text()
    intact(len(name) <= limits.LONGEST_NAME)
    return name


def _player(part: Unpacker) -> Player:
    name, level = _name(part), part.number(LEVELS.stop)
    rating = part.number(2 * limits.TOP_RATING + 1) - limits.TOP_RATING if level else 0
    return replace(Player.of(level), name=name, rating=rating)


def _clock(part: Unpacker, seats: int) -> Clock:
    start, increment, *left = (
        part.number(limits.FAR_FUTURE * _HUNDREDTHS) / _HUNDREDTHS for _ in range(2 + seats)
    )
    return Clock(start, increment, tuple(left))
