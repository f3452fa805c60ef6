"""One saved game as versioned JSON. The moves are the truth; `end` repeats where they lead."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from ishiban.games.catalogue import game_named
from ishiban.games.game import LEVELS, Game, move_name, read_move
from ishiban.games.position import Cause, Position, Verdict
from ishiban.games.refusal import Refusal
from ishiban.records.formats.document import (
    Json,
    announces,
    read_as,
    read_document,
    require,
    write_json,
)
from ishiban.records.formats.lines import lines_of
from ishiban.records.formats.text.headers import Headers, known, named_by
from ishiban.records.formats.text.markup import is_free_key
from ishiban.records.formats.text.results import stated_result
from ishiban.records.model import limits
from ishiban.records.model.clock import Clock
from ishiban.records.model.draft import Draft
from ishiban.records.model.edits import Edits
from ishiban.records.model.marks import with_commands, without_commands
from ishiban.records.model.match import Match, Origin, Undone
from ishiban.records.model.players import HUMAN, Kind, Player, levels_of
from ishiban.records.model.reasons import BadSave, OverLimit
from ishiban.records.model.record import Record

_T = TypeVar("_T")

FORMAT = "ishiban-game"
VERSION = 3
_OPENING_MOVES = 16
_TO_DIGITS = bytes.maketrans(b"\0\1\2\3", b"0123")
_FROM_DIGITS = bytes.maketrans(b"0123", b"\0\1\2\3")
_UNNAMED = {seat: Player.of(seat) for seat in (HUMAN, *LEVELS)}


@dataclass(slots=True)
class _End:
    stones: str
    colours: tuple[int, ...]
    out: tuple[int, ...]
    to_move: int | None
    winner: int | None
    reason: Cause | None


@dataclass(slots=True)
class _Seat:
    kind: Kind
    name: str = ""
    rating: int = 0
    follows: bool = False
    number: int = 0


@dataclass(slots=True)
class _Undone:
    moves: str
    spent: tuple[float, ...] = ()


@dataclass(slots=True)
class _Save:
    """The stored fields. Each version has only added some, but for `help`, which is passed over."""

    version: int
    id: str
    rules: str
    created: float
    updated: float
    seats: tuple[int, ...]
    moves: str
    end: _End
    name: str = ""
    named: float = 0.0
    players: tuple[_Seat, ...] = ()
    origin: Origin = Origin.UNKNOWN
    rated: bool = False
    warn: bool = False
    revision: int = 0
    study: bool = False
    paused: bool = False
    clock: Clock | None = None
    undone: tuple[_Undone, ...] = ()
    remote: Json = field(default_factory=dict)
    setup: str = ""
    headers: Headers = ()
    variations: tuple[tuple[int, str], ...] = ()
    comments: tuple[tuple[int, str], ...] = ()
    marks: tuple[tuple[int, str], ...] = ()
    edits: Edits = ()


_AS_THEY_ARE = (
    *("id", "created", "updated", "name", "named", "origin", "rated", "warn", "revision"),
    *("study", "paused", "clock", "remote", "edits"),
)
"""The fields that a match and its save have alike."""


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
    rated: bool = False
    revision: int = 0
    clock: Clock | None = None
    paused: bool = False
    remote: Mapping[str, Any] = field(default_factory=dict, hash=False)
    setup: str = ""
    headers: Headers = ()
    opening: str = field(default="", compare=False)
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


def score_of(game: Match | Summary) -> float | None:
    """Return how a game went for the one person at this device, once that is known."""
    seats = [seat for seat, player in enumerate(game.players) if player.kind is Kind.LOCAL]
    position = game.position
    if game.study or len(seats) != 1:
        return None
    if seats[0] in position.out or position.winner is not None:
        return float(seats[0] == position.winner)
    return 0.5 if position.over else None


def write_save(match: Match) -> str:
    record = match.record
    game, lines = record.game, lines_of(record)
    plain = match.players == tuple(map(Player.of, levels_of(match.players)))
    seats = (_Seat(it.kind, it.name, it.rating, it.follows, it.number) for it in match.players)
    save = _Save(
        VERSION,
        rules=game.name,
        seats=levels_of(match.players),
        moves=_names(game, lines.main),
        end=_end(record[lines.order[len(lines.main)]].position),
        players=() if plain else tuple(seats),
        undone=tuple(_Undone(_names(game, it.moves), it.spent) for it in match.undone),
        setup=record.setup,
        headers=record.headers,
        variations=tuple((start, _names(game, line)) for start, line in lines.variations),
        comments=tuple((at, it.comment) for at, it in lines.noted if it.comment),
        marks=tuple((at, with_commands(game, "", it.marks)) for at, it in lines.noted if it.marks),
        **{name: getattr(match, name) for name in _AS_THEY_ARE},
    )
    return write_json({"format": FORMAT}, save)


def _names(game: Game, moves: Iterable[int]) -> str:
    return " ".join([move_name(game, move) for move in moves])


def _end(position: Position) -> _End:
    stones, cause = position.stones.translate(_TO_DIGITS).decode(), position.verdict
    reason = cause.cause if cause else None
    return _End(stones, position.colours, position.out, position.seat, position.winner, reason)


def is_save(text: str) -> bool:
    return announces(text, FORMAT)


def read_summary(text: str) -> Summary:
    """Read all but the moves, or raise Refusal. `read_save` may still find those damaged."""
    return _read(text, _summary)


def read_save(text: str) -> Match:
    """Replay a saved game, or raise Refusal: SAVE_DAMAGED or SAVE_NEWER."""
    return _read(text, _match)


def _read(text: str, make: Callable[[_Save], _T]) -> _T:
    def read(entry: Json) -> _T:
        return make(read_as(_Save, entry))

    limits.check_size(text, limits.SAVE_BYTES, BadSave.SAVE_DAMAGED)
    return read_document(text, FORMAT, VERSION, read, BadSave.SAVE_DAMAGED, BadSave.SAVE_NEWER)


def _summary(save: _Save) -> Summary:
    game, clock, seats = game_named(save.rules), save.clock, len(save.seats)
    require(0 < len(save.id) <= limits.LONGEST_ID and save.id.isprintable(), "id")
    require(seats == len(game.start.colours) and _UNNAMED.keys() >= set(save.seats), "seats")
    require(save.created >= 0, "created")
    require(save.updated >= 0, "updated")
    require(not save.rated or save.seats.count(HUMAN) == 1, "rated")
    require(clock is None or (len(clock.left) == seats and clock.used >= 0), "clock")
    position = _position(game, save.end)
    return Summary(
        save.id,
        game.name,
        save.name,
        save.created,
        save.updated,
        _players(save),
        save.study,
        save.moves.count(" ") + bool(save.moves),
        position,
        save.origin,
        save.rated,
        save.revision,
        clock,
        save.paused,
        save.remote,
        save.setup,
        save.headers,
        " ".join(save.moves.split(" ", _OPENING_MOVES)[:_OPENING_MOVES]),
    )


def _players(save: _Save) -> tuple[Player, ...]:
    if not save.players and save.headers and save.version == 1:
        return named_by(save.headers, save.end.colours, [*save.seats])
    if not save.players:
        return tuple([_UNNAMED[seat] for seat in save.seats])
    require(len(save.players) == len(save.seats), "players")
    players = []
    for it, level in zip(save.players, save.seats, strict=True):
        require((it.kind is Kind.COMPUTER) == (level != HUMAN), "players")
        require(abs(it.rating) <= limits.TOP_RATING, "players")
        follows = it.follows if save.version > 2 else bool(it.rating)
        players.append(Player(it.kind, it.name, level, it.rating, follows, it.number))
    return tuple(players)


def _position(game: Game, end: _End) -> Position:
    digits, seats = end.stones.encode(errors="replace"), range(len(game.start.colours))
    known = b"0123"[: len(seats) + 1]
    require(len(digits) == len(game.start.stones) and not digits.translate(None, known), "stones")
    require(sorted(end.colours) == sorted(game.start.colours), "colours")
    require(len(end.out) < len(seats) and all(each in seats for each in end.out), "out")
    require(end.to_move is None or end.to_move in seats, "to_move")
    require(end.winner is None or end.winner in seats, "winner")
    require(end.to_move is not None or end.reason is not None, "reason")
    put_out = end.out and end.reason in (Cause.LOSING_ROW, Cause.RESIGN, Cause.TIMEOUT)
    verdict = Verdict(end.reason, end.out[-1] if put_out else end.winner) if end.reason else None
    stones = digits.translate(_FROM_DIGITS)
    return Position(stones, end.to_move, end.colours, end.out, end.winner, verdict)


def _match(save: _Save) -> Match:
    players, record = _summary(save).players, _record(save)
    require(all(number >= 0 for edit in save.edits for number in edit), "edits")
    require(save.named >= 0, "named")
    undone = tuple(
        Undone(tuple(read_move(record.game, name) for name in it.moves.split()), it.spent)
        for it in save.undone
    )
    alike = {name: getattr(save, name) for name in _AS_THEY_ARE}
    return Match(record=record, players=players, undone=undone, **alike)


def _record(save: _Save) -> Record:
    draft = Draft(game_named(save.rules), save.setup)
    for start, names in _lines(save):
        draft.add_line(start, [read_move(draft.game, name) for name in names])
    comments: dict[int, list[str]] = {}
    for node, text in save.comments:
        require(0 <= node < len(draft.positions), "comments")
        comments.setdefault(node, []).append(text)
    draft.notes = {node: (" ".join(filter(None, texts)), ()) for node, texts in comments.items()}
    for node, commands in save.marks:
        rest, marks = without_commands(draft.game, commands)
        comment, earlier = draft.notes.get(node, ("", ()))
        require(0 <= node < len(draft.positions) and not rest and not earlier, "marks")
        draft.notes[node] = comment, marks
    require(all(is_free_key(key) for key, _ in save.headers), "headers")
    record = draft.record(save.headers)
    require(_end(record[record.end()].position) == save.end, "end")
    return record


def _lines(save: _Save) -> list[tuple[int, list[str]]]:
    """Return the main line, then each variation, after the number of the move that it follows."""
    lines, count = [], 0
    for start, text in ((0, save.moves), *save.variations):
        names = text.split(maxsplit=limits.MOVES)
        require(0 <= start <= count, "variations")
        count += len(names)
        if count > limits.MOVES:
            raise Refusal(OverLimit.TOO_MANY_MOVES)
        lines.append((start, names))
    return lines
