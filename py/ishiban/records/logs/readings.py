"""The games that a log may be, over the rules, its order and its coordinates."""

import re
from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass
from itertools import pairwise, takewhile

from ishiban.games.catalogue import game_named
from ishiban.games.game import Game, play, resignation
from ishiban.games.position import Position
from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.formats.characters import fold
from ishiban.records.formats.doubts import BadImport
from ishiban.records.formats.text.tokens import COLOURS
from ishiban.records.logs.lines import Line, Log
from ishiban.records.logs.places import Move
from ishiban.records.model.reasons import BadRecord

# Each takes a place and the count of rows, and gives the row and the place in it, both from 1.
# Systems that only turn or mirror the hexagon give the same game, and are left out.
_System = Callable[[int, int, int], tuple[int, float]]
_HEXAGON: dict[str, _System] = {
    "rows": lambda a, b, _: (a, b),
    "diagonals": lambda a, b, rows: (a, b - max(0, a - (rows + 1) // 2)),
    "antidiagonals": lambda a, b, rows: (a, b - max(0, (rows + 1) // 2 - a)),
    "places": lambda a, b, _: (b, a),
    "doubled": lambda a, b, rows: (a, (b + 1 - abs(a - (rows + 1) // 2)) / 2),
    "xy": lambda a, b, _: (b + 1, a + 1),
    "axial": lambda a, b, rows: (b + (rows + 1) // 2, a + (rows + 1) // 2 + min(0, b)),
}
_SQUARE: dict[str, _System] = {
    "upwards": lambda a, b, rows: (rows + 1 - b, a),
    "downwards": lambda a, b, _: (b, a),
    "lettered-rows": lambda a, b, _: (a, b),
    "lettered-rows-upwards": lambda a, b, rows: (rows + 1 - a, b),
}
_OF_NUMBERS = ("xy", "axial")
_GAVE_UP = "resign|concede|abandon|g[ia]ves? up|投了|降参|放棄"
CONCEDED = rf"{_GAVE_UP}|\btime|時間切れ"
"""Words that suggest an ending off the board. They never say whose it was."""


@dataclass(frozen=True, slots=True)
class Choice:
    rules: str
    newest_first: bool
    system: str


@dataclass(frozen=True, slots=True)
class Reading:
    choice: Choice
    moves: tuple[int, ...]
    """Those before the refusal, if there is one."""
    lines: tuple[int, ...]
    """The number of each move's line, and then that of the line that is refused."""
    refusal: Refusal | None
    position: Position
    names: dict[int, str]
    """Who first spoke for each seat."""
    out_of_turn: int
    """The first line whose name or number shows that a move before it is lost or extra."""
    exchanged: int
    """The line of a swap that these rules lack. The players exchange seats, with no move."""


def systems(game: Game, lettered: bool) -> list[str]:
    """Name the coordinates of a board of this shape, those of the game's own notation first."""
    table = _HEXAGON if len(game.rows[0]) < len(game.rows[1]) else _SQUARE
    named = [name for name in table if not (lettered and name in _OF_NUMBERS)]
    a2 = next(cell for row in game.rows for cell in row if game.cell_name(cell) == "a2")
    own = next((n, row.index(a2) + 1) for n, row in enumerate(game.rows, 1) if a2 in row)
    return sorted(named, key=lambda name: table[name](1, 2, len(game.rows)) != own)


def readings(log: Log, on: Set[int], rules: Iterable[str], usual: Choice | None) -> list[Reading]:
    """Return the readings of the lines that are on, the likeliest first.

    `usual` is how such a log was last read. Among equals, the earlier of `rules` comes first.
    """
    conceded = any(re.search(CONCEDED, fold(it.text)) for it in log.lines if not it.moves)
    above = takewhile(lambda line: not line.moves, log.lines)
    end_first = any(re.search(_GAVE_UP, fold(line.text)) for line in above)
    found = [
        reading(log, on, Choice(name, newest_first, system))
        for name in rules
        for system in systems(game_named(name), log.lettered)
        for newest_first in (False, True)
    ]

    def rank(each: Reading) -> tuple[int, ...]:
        order, system = each.choice.newest_first, each.choice.system
        return (
            each.refusal is not None,
            -len(each.moves) if each.refusal else bool(each.out_of_turn),
            -len(each.moves),
            order != (log.trend < 0 if log.trend else usual.newest_first if usual else order),
            bool(usual and system != usual.system),
            not (each.position.over or conceded),
            order != end_first,
        )

    return sorted(found, key=rank)


def reading(log: Log, on: Set[int], choice: Choice) -> Reading:
    game = game_named(choice.rules)
    position, refusal, out_of_turn, exchanged = game.start, None, 0, 0
    moves, numbers, names = list[int](), list[int](), dict[int, str]()
    lines = [line for line in log.lines if line.number in on][:: -1 if choice.newest_first else 1]
    labels = [(label, line.number) for line in lines if not line.speaker for label in line.labels]
    skips = {number for (last, _), (label, number) in pairwise(labels) if abs(label - last) > 1}
    for line, written in ((it, move) for it in lines for move in it.moves or [()]):
        try:
            if line.moves:
                move = _move(game, choice.system, written) if written else game.parse("swap")
            elif (told := _placeless(game, position, line, names)) is None:
                if len(moves) == 1 and len(position.live) == 2 and not exchanged:
                    exchanged, names = line.number, {1 - seat: it for seat, it in names.items()}
                continue
            else:
                move = told
            if moves == [move]:  # Some programs write a swap as the first cell again.
                move = next(iter(game.declarations(position)), move)
            after = play(game, position, move)
        except Refusal as why:
            number, text = len(moves) + 1, excerpt(line.text)
            refusal = Refusal(BadRecord.BAD_MOVE, because=why, number=number, text=text)
            numbers.append(line.number)
            break
        if line.moves and (line.number in skips or not _is_on_turn(line.speaker, position, names)):
            out_of_turn = out_of_turn or line.number
        position = after
        moves.append(move)
        numbers.append(line.number)
    return Reading(
        choice, tuple(moves), tuple(numbers), refusal, position, names, out_of_turn, exchanged
    )


def _move(game: Game, system: str, written: Move) -> int:
    names = []
    for place in written:
        row, along = (_HEXAGON | _SQUARE)[system](*place, len(game.rows))
        if not (1 <= row <= len(game.rows) and 1 <= along <= len(game.rows[row - 1])) or along % 1:
            raise Refusal(BadImport.NO_SUCH_PLACE)
        names.append(game.cell_name(game.rows[row - 1][int(along) - 1]))
    return game.parse("-".join(names))


def _placeless(game: Game, position: Position, line: Line, names: dict[int, str]) -> int | None:
    """A line that names no cell can tell of a swap, or that one of three left the others to it."""
    if len(position.live) > 2 and not position.over and re.search(CONCEDED, fold(line.text)):
        seats = [seat for seat in position.live if names.get(seat) == line.speaker]
        return resignation(position, seats[0] if seats else position.seat or 0)
    return next(iter(game.declarations(position)), None)


def _is_on_turn(speaker: str, position: Position, names: dict[int, str]) -> bool:
    seat = position.seat or 0
    if colour := COLOURS.get(fold(speaker)):
        return colour == position.colours[seat]
    if speaker and speaker not in names.values():
        names.setdefault(seat, speaker)
    return speaker in ("", names.get(seat))
