"""One saved game as versioned JSON. The moves are the truth; `end` repeats where they lead."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from dataclasses import field as attribute
from typing import Any, TypeVar

from ishiban.games.catalogue import game_named
from ishiban.games.game import LEVELS, Game, move_name, read_move
from ishiban.games.position import Cause, Position, Verdict
from ishiban.games.refusal import Refusal
from ishiban.records.formats.document import (
    Json,
    announces,
    field,
    items,
    member,
    number,
    pairs,
    read_document,
    require,
    shallow,
    write_document,
)
from ishiban.records.formats.lines import lines_of
from ishiban.records.formats.text.headers import Headers, known, named_by
from ishiban.records.formats.text.markup import is_free_key
from ishiban.records.formats.text.results import stated_result
from ishiban.records.model import limits
from ishiban.records.model.clock import Clock
from ishiban.records.model.draft import Draft
from ishiban.records.model.limits import FAR_FUTURE
from ishiban.records.model.marks import with_commands, without_commands
from ishiban.records.model.match import Help, Match, Origin, Undone
from ishiban.records.model.players import HUMAN, Kind, Player, levels_of
from ishiban.records.model.reasons import BadSave, OverLimit
from ishiban.records.model.record import Record

_T = TypeVar("_T")

FORMAT = "ishiban-game"
VERSION = 2
_OPENING_MOVES = 16
_TO_DIGITS = bytes.maketrans(b"\0\1\2\3", b"0123")
_FROM_DIGITS = bytes.maketrans(b"0123", b"\0\1\2\3")
_UNNAMED = {seat: Player.of(seat) for seat in (HUMAN, *LEVELS)}
_CAUSES = {cause.value: cause for cause in Cause}


@dataclass(frozen=True, slots=True)
class Summary:
    """What a list of games shows, read without replaying any move."""

    id: str
    rules: str
    name: str
    created: float
    updated: float
    players: tuple[Player, ...]
    study: bool
    moves: int
    """The length of the main line."""
    position: Position
    """Where the main line ends. Its verdict has no cells."""
    origin: Origin = Origin.UNKNOWN
    help: frozenset[Help] = frozenset()
    timed: bool = False
    paused: bool = False
    remote: Mapping[str, Any] = attribute(default_factory=dict, hash=False)
    setup: str = ""
    headers: Headers = ()
    opening: str = attribute(default="", compare=False)
    """The first moves of the main line, in notation."""

    @property
    def identity(self) -> str:
        return self.id.partition("~")[0]

    @property
    def date(self) -> str:
        """The date as an imported record wrote it, or nothing."""
        return known(self.headers, "Date")

    @property
    def event(self) -> str:
        """The event that an imported record named, unless the game's name says the same."""
        event = known(self.headers, "Event")
        return "" if event == self.name else event

    @property
    def result(self) -> str:
        """The result that an imported record stated though its moves do not end the game."""
        if not self.headers:
            return ""
        end = Record.new(game_named(self.rules), self.position)
        return stated_result(replace(end, headers=self.headers))

    @property
    def stones(self) -> bytes:
        return self.position.stones

    @property
    def winner(self) -> int | None:
        return self.position.winner


def outcome(position: Position) -> str:
    if not position.over:
        return "ongoing"
    return "draw" if position.winner is None else "win"


def write_save(match: Match) -> str:
    record = match.record
    game, lines = record.game, lines_of(record)
    plain = match.players == tuple(map(Player.of, levels_of(match.players)))
    optional = {
        "name": match.name,
        "named": match.named,
        "players": not plain and [_of_player(player) for player in match.players],
        "origin": match.origin is not Origin.UNKNOWN and match.origin.value,
        "help": sorted(each.value for each in match.help),
        "study": match.study,
        "paused": match.paused,
        "clock": match.clock and _of_clock(match.clock),
        "undone": [{"moves": _names(game, it.moves), "spent": it.spent} for it in match.undone],
        "remote": dict(match.remote),
        "setup": record.setup,
        "headers": record.headers,
        "variations": [(start, _names(game, line)) for start, line in lines.variations],
        "comments": [(at, it.comment) for at, it in lines.noted if it.comment],
        "marks": [(at, with_commands(game, "", it.marks)) for at, it in lines.noted if it.marks],
    }
    fields = {
        "id": match.id,
        "rules": game.name,
        "created": match.created,
        "updated": match.updated,
        "seats": levels_of(match.players),
        "moves": _names(game, lines.main),
        **_given(optional),
        "end": _end(record[lines.order[len(lines.main)]].position),
    }
    return write_document(FORMAT, VERSION, fields)


def _given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value}


def _of_player(player: Player) -> Json:
    return {"kind": player.kind.value, **_given({"name": player.name, "rating": player.rating})}


def _of_clock(clock: Clock) -> Json:
    control = {"start": clock.start, "increment": clock.increment, "left": clock.left}
    since = {} if clock.since is None else {"since": clock.since}
    return control | _given({"spent": clock.spent, "used": clock.used}) | since


def _names(game: Game, moves: Iterable[int]) -> str:
    return " ".join([move_name(game, move) for move in moves])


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
    require(0 < len(identity) <= limits.LONGEST_ID and identity.isprintable(), "id")
    require(len(seats) == len(game.start.colours), "seats")
    require(_UNNAMED.keys() >= set(seats), "seats")
    moves, position = field(entry, "moves", str), _position(game, field(entry, "end", dict))
    headers = tuple(pairs(entry, "headers", str)) if "headers" in entry else ()
    if "players" in entry:
        players = _players(items(entry, "players", dict), seats)
    elif headers and entry["version"] == 1:
        players = named_by(headers, position.colours, seats)
    else:
        players = tuple([_UNNAMED[seat] for seat in seats])
    return Summary(
        identity,
        game.name,
        field(entry, "name", str, ""),
        _seconds(entry.get("created"), "created"),
        _seconds(entry.get("updated"), "updated"),
        players,
        field(entry, "study", bool, False),
        moves.count(" ") + bool(moves),
        position,
        # A library reads thousands of these, and most lack most fields.
        member(Origin, entry["origin"], "origin") if "origin" in entry else Origin.UNKNOWN,
        _help(field(entry, "help", list)) if "help" in entry else frozenset(),
        "clock" in entry and bool(field(entry, "clock", dict)),
        "paused" in entry and field(entry, "paused", bool),
        shallow(entry, "remote") if "remote" in entry else {},
        field(entry, "setup", str) if "setup" in entry else "",
        headers,
        " ".join(moves.split(" ", _OPENING_MOVES)[:_OPENING_MOVES]),
    )


def _help(names: list[object]) -> frozenset[Help]:
    return frozenset([member(Help, name, "help") for name in names])


def _seconds(value: object, name: str) -> float:
    return number(value, name, -1, FAR_FUTURE)


def _players(entries: list[Json], seats: list[int]) -> tuple[Player, ...]:
    require(len(entries) == len(seats), "players")
    players = []
    for entry, level in zip(entries, seats, strict=True):
        kind, rating = member(Kind, entry.get("kind"), "players"), field(entry, "rating", int, 0)
        require((kind is Kind.COMPUTER) == (level != HUMAN), "players")
        require(abs(rating) <= limits.TOP_RATING, "players")
        players.append(Player(kind, field(entry, "name", str, ""), level, rating))
    return tuple(players)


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
    record = _record(entry, about)
    return Match(
        about.id,
        record,
        about.players,
        about.created,
        about.updated,
        about.name,
        _clock(entry["clock"], len(about.players)) if about.timed else None,
        about.study,
        about.origin,
        about.help,
        tuple(_undone(record.game, each) for each in items(entry, "undone", dict)),
        about.paused,
        _seconds(entry.get("named", 0.0), "named"),
        about.remote,
    )


def _record(entry: Json, about: Summary) -> Record:
    draft = Draft(game_named(about.rules), about.setup)
    for start, names in _read_lines(entry):
        draft.add_line(start, [read_move(draft.game, name) for name in names])
    comments: dict[int, list[str]] = {}
    for node, text in pairs(entry, "comments", int):
        require(0 <= node < len(draft.positions), "comments")
        comments.setdefault(node, []).append(text)
    draft.notes = {node: (" ".join(filter(None, texts)), ()) for node, texts in comments.items()}
    for node, commands in pairs(entry, "marks", int):
        rest, marks = without_commands(draft.game, commands)
        comment, earlier = draft.notes.get(node, ("", ()))
        require(0 <= node < len(draft.positions) and not rest and not earlier, "marks")
        draft.notes[node] = comment, marks
    require(all(is_free_key(key) for key, _ in about.headers), "headers")
    record = draft.record(about.headers)
    require(_end(record[record.end()].position) == _end(about.position), "end")
    return record


def _clock(clock: Json, seats: int) -> Clock:
    values = [clock.get("start"), clock.get("increment"), *field(clock, "left", list)]
    start, increment, *left = (number(v, "clock", -FAR_FUTURE, FAR_FUTURE) for v in values)
    require(len(left) == seats, "clock")
    since = _seconds(clock["since"], "clock") if "since" in clock else None
    used = _seconds(clock.get("used", 0.0), "clock")
    return Clock(start, increment, tuple(left), _spent(clock), used, since)


def _spent(entry: Json) -> tuple[float, ...]:
    return tuple(
        number(each, "spent", -FAR_FUTURE, FAR_FUTURE) for each in field(entry, "spent", list, [])
    )


def _undone(game: Game, entry: Json) -> Undone:
    names = field(entry, "moves", str).split()
    return Undone(tuple(read_move(game, name) for name in names), _spent(entry))
