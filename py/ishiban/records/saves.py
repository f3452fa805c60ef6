"""One saved game as versioned JSON. The moves are the truth; `end` repeats where they lead."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from ishiban.games.catalogue import game_named
from ishiban.games.game import Game, move_name, read_move
from ishiban.games.position import Cause, Position, Verdict
from ishiban.games.refusal import Refusal
from ishiban.records import limits
from ishiban.records.document import (
    Json,
    announces,
    field,
    items,
    number,
    pairs,
    read_document,
    require,
    write_document,
)
from ishiban.records.draft import Draft
from ishiban.records.markup import is_free_key
from ishiban.records.match import HUMAN, Clock, Match
from ishiban.records.reasons import BadSave, OverLimit
from ishiban.records.record import ROOT, Record

_T = TypeVar("_T")

FORMAT = "ishiban-game"
VERSION = 1
_TOP_LEVEL = 8
LONGEST_ID = 200
_FAR_FUTURE = 1e11
_TO_DIGITS = bytes.maketrans(b"\0\1\2\3", b"0123")
_FROM_DIGITS = bytes.maketrans(b"0123", b"\0\1\2\3")
_CAUSES = {cause.value: cause for cause in Cause}


@dataclass(frozen=True, slots=True)
class Summary:
    """What a list of games shows, read without replaying any move."""

    id: str
    rules: str
    name: str
    created: float
    updated: float
    seats: tuple[int, ...]
    study: bool
    moves: int
    """The length of the main line."""
    position: Position
    """Where the main line ends. Its verdict has no cells."""

    @property
    def stones(self) -> bytes:
        return self.position.stones

    @property
    def winner(self) -> int | None:
        return self.position.winner

    @property
    def cause(self) -> Cause | None:
        return self.position.verdict.cause if self.position.verdict else None

    @property
    def outcome(self) -> str:
        return outcome(self.position)


def outcome(position: Position) -> str:
    if not position.over:
        return "ongoing"
    return "draw" if position.winner is None else "win"


def write_save(match: Match) -> str:
    record = match.record
    (_, moves), *variations = lines = _lines(record)
    written = [ROOT, *(node for _, line in lines for node in line)]
    optional = {
        "name": match.name,
        "study": match.study,
        "clock": match.clock
        and {k: getattr(match.clock, k) for k in ("start", "increment", "left")},
        "setup": record.setup,
        "headers": record.headers,
        "variations": [(start, _names(record, line)) for start, line in variations],
        "comments": [
            (at, text) for at, node in enumerate(written) if (text := record[node].comment)
        ],
    }
    fields = {
        "id": match.id,
        "rules": record.game.name,
        "created": match.created,
        "updated": match.updated,
        "seats": match.seats,
        "moves": _names(record, moves),
        **{name: value for name, value in optional.items() if value},
        "end": _end(record[moves[-1] if moves else ROOT].position),
    }
    return write_document(FORMAT, VERSION, fields)


def _lines(record: Record) -> list[tuple[int, list[int]]]:
    """Return the nodes of each line to write, after the number of the move that it follows.

    Moves are numbered from 1 in the order in which they are returned.
    """
    lines: list[tuple[int, list[int]]] = [(0, [])]
    count = 0
    for _, line in lines:
        count += len(line)
        children = record.nodes[line[0] if line else ROOT].children
        while children:
            if len(children) > 1:
                lines += [(count, [other]) for other in children[1:]]
            line.append(children[0])
            count += 1
            children = record.nodes[children[0]].children
    return lines


def _names(record: Record, line: list[int]) -> str:
    rules, nodes = record.game.name, record.nodes
    return " ".join([_move_name(rules, nodes[node].move) for node in line])


@cache
def _move_name(rules: str, move: int) -> str:
    """Remember the names, as a game is saved again at every move."""
    return move_name(game_named(rules), move)


def _end(position: Position) -> Json:
    verdict = position.verdict
    return {
        "stones": position.stones.translate(_TO_DIGITS).decode(),
        "colours": list(position.colours),
        "out": list(position.out),
        "to_move": position.seat,
        "winner": position.winner,
        "reason": verdict and verdict.cause.value,
    }


def is_save(text: str) -> bool:
    return announces(text, FORMAT)


def _read_entry(text: str, read: Callable[[Json], _T]) -> _T:
    """Return what `read` makes of an entry's fields, or refuse it as damaged or as newer."""
    limits.check_size(text, limits.SAVE_BYTES, BadSave.SAVE_DAMAGED)
    return read_document(text, FORMAT, VERSION, read, BadSave.SAVE_DAMAGED, BadSave.SAVE_NEWER)


def read_summary(text: str) -> Summary:
    """Read all but the moves, or raise Refusal. `read_save` may still find those damaged."""
    return _read_entry(text, _summary)


def read_save(text: str) -> Match:
    """Replay a saved game, or raise Refusal: SAVE_DAMAGED or SAVE_NEWER."""
    return _read_entry(text, _match)


def _summary(entry: Json) -> Summary:
    game = game_named(field(entry, "rules", str))
    identity, seats = field(entry, "id", str), items(entry, "seats", int)
    require(0 < len(identity) <= LONGEST_ID and identity.isprintable(), "id")
    require(len(seats) == len(game.start.colours), "seats")
    require(all(HUMAN <= seat <= _TOP_LEVEL for seat in seats), "seats")
    moves = field(entry, "moves", str)
    return Summary(
        identity,
        game.name,
        field(entry, "name", str, ""),
        number(entry.get("created"), "created", -1, _FAR_FUTURE),
        number(entry.get("updated"), "updated", -1, _FAR_FUTURE),
        tuple(seats),
        field(entry, "study", bool, False),
        moves.count(" ") + bool(moves),
        _position(game, field(entry, "end", dict)),
    )


def _position(game: Game, end: Json) -> Position:
    digits = field(end, "stones", str).encode(errors="replace")
    colours, out = items(end, "colours", int), items(end, "out", int)
    seats = range(len(game.start.colours))
    seat, winner, reason = end.get("to_move"), end.get("winner"), end.get("reason")
    known = b"0123"[: len(seats) + 1]
    require(len(digits) == len(game.start.stones) and not digits.translate(None, known), "stones")
    require(sorted(colours) == sorted(game.start.colours), "colours")
    require(len(out) < len(seats) and all(each in seats for each in out), "out")
    for name, value in (("to_move", seat), ("winner", winner)):
        require(value is None or (type(value) is int and value in seats), name)
    verdict = None
    if reason is not None or seat is None:
        require(isinstance(reason, str) and reason in _CAUSES, "reason")
        cause = _CAUSES[str(reason)]
        put_out = out and cause in (Cause.LOSING_ROW, Cause.RESIGN, Cause.TIMEOUT)
        verdict = Verdict(cause, out[-1] if put_out else winner)
    return Position(
        digits.translate(_FROM_DIGITS), seat, tuple(colours), tuple(out), winner, verdict
    )


def _read_lines(entry: Json) -> list[tuple[int, list[str]]]:
    """Return the main line, then each variation, after the number of the move that it follows."""
    texts = [(0, field(entry, "moves", str)), *pairs(entry, "variations", int)]
    lines, count = [], 0
    for start, text in texts:
        names = text.split(maxsplit=limits.MOVES)
        require(0 <= start <= count, "variations")
        count += len(names)
        if count > limits.MOVES:
            raise Refusal(OverLimit.TOO_MANY_MOVES)
        lines.append((start, names))
    return lines


def _match(entry: Json) -> Match:
    about = _summary(entry)
    draft = Draft(game_named(about.rules), field(entry, "setup", str, ""))
    for start, names in _read_lines(entry):
        draft.add_line(start, [read_move(draft.game, name) for name in names])
    for node, text in pairs(entry, "comments", int):
        require(0 <= node < len(draft.positions), "comments")
        draft.comment(node, text)
    headers = pairs(entry, "headers", str)
    require(all(is_free_key(key) for key, _ in headers), "headers")
    record = draft.record(tuple(headers))
    require(_end(record[record.end()].position) == _end(about.position), "end")
    clock = _clock(field(entry, "clock", dict, {}), len(about.seats))
    return Match(
        about.id, record, about.seats, about.created, about.updated, about.name, clock, about.study
    )


def _clock(clock: Json, seats: int) -> Clock | None:
    if not clock:
        return None
    values = [clock.get("start"), clock.get("increment"), *field(clock, "left", list)]
    start, increment, *left = (number(v, "clock", -_FAR_FUTURE, _FAR_FUTURE) for v in values)
    require(len(left) == seats, "clock")
    return Clock(start, increment, tuple(left))
