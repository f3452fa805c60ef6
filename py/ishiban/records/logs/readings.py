"""The games that a log may be, over the rules, its order and its coordinates."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.games.game import Game, play, resignation
from ishiban.games.position import RESIGN, Position
from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.formats.doubts import BadImport
from ishiban.records.formats.text.tokens import COLOURS
from ishiban.records.logs.lines import Entry, Log, Place
from ishiban.records.model.draft import Draft
from ishiban.records.model.reasons import BadRecord
from ishiban.records.model.record import ROOT, Record

# Each takes a place and the count of rows, and gives the row and the place in it, both from 1.
# Systems that only turn or mirror the hexagon give the same game, and are left out.
_System = Callable[[int, int, int], tuple[int, float]]
_SYSTEMS: dict[str, dict[str, _System]] = {
    "yavalath": {
        "rows": lambda a, b, _: (a, b),
        "diagonals": lambda a, b, rows: (a, b - max(0, a - (rows + 1) // 2)),
        "antidiagonals": lambda a, b, rows: (a, b - max(0, (rows + 1) // 2 - a)),
        "places": lambda a, b, _: (b, a),
        "doubled": lambda a, b, rows: (a, (b + 1 - abs(a - (rows + 1) // 2)) / 2),
        "xy": lambda a, b, _: (b + 1, a + 1),
        "axial": lambda a, b, rows: (b + (rows + 1) // 2, a + (rows + 1) // 2 + min(0, b)),
    },
    "edgecut": {
        "upwards": lambda a, b, rows: (rows + 1 - b, a),
        "downwards": lambda a, b, _: (b, a),
        "lettered-rows": lambda a, b, _: (a, b),
        "lettered-rows-upwards": lambda a, b, rows: (rows + 1 - a, b),
    },
}
_OF_NUMBERS = ("xy", "axial")
_USUAL_SIZES = ("-26", "-28", "-30", "-32", "-34")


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
    refusal: Refusal | None
    over: bool
    unused: tuple[str, ...]
    """The lines that tell of a swap or a concession and that it passes over."""
    contradicted: bool = False
    """The log names a winner or a loser, and this game does not end so."""

    def record(self) -> Record:
        draft = Draft(game_named(self.choice.rules))
        draft.add_line(ROOT, list(self.moves))
        return draft.record()


def systems(log: Log, rules: str) -> list[str]:
    named = _SYSTEMS[game_named(rules).family]
    return [name for name in named if not (log.lettered and name in _OF_NUMBERS)]


def readings(log: Log, expected: str | None = None) -> list[Reading]:
    """Return the readings worth offering, the legal ones first and the likeliest of those first.

    >>> from ishiban.records.logs.lines import pick
    >>> best = readings(pick("Bob wins\\n2. Bob plays I9\\n1. Ann plays E5"))[0]
    >>> best.choice, best.moves
    (Choice(rules='yavalath', newest_first=True, system='diagonals'), (30, 60))
    """
    placing = [entry for entry in log.entries if entry.places]
    pairs = sum(_swapped_pair(entry) is not None for entry in placing)
    # The moves of one game would be read as nonsense of the other.
    families = ["edgecut"] * (2 * pairs > len(placing)) + ["yavalath"] * (
        pairs < max(4, len(placing))
    )
    found = [
        reading(log, Choice(rules, newest_first, system))
        for family in families
        for rules in RULES_NAMES
        if rules.startswith(family)
        for system in systems(log, rules)
        for newest_first in (log.trend < 0, log.trend >= 0)
    ]
    family = families[0]

    def rank(each: Reading) -> tuple[int, ...]:
        rules = each.choice.rules
        return (
            each.refusal is not None,
            -len(each.moves) if each.refusal else 0,
            not rules.startswith(family),
            each.contradicted,
            len(each.unused),
            not each.over,
            bool(log.trend) and each.choice.newest_first != (log.trend < 0),
            rules != expected,
            rules.startswith("edgecut") and not any(size in rules for size in _USUAL_SIZES),
        )

    return sorted(found, key=rank)


def reading(log: Log, choice: Choice) -> Reading:
    game = game_named(choice.rules)
    entries = log.entries[::-1] if choice.newest_first else log.entries
    position, moves, unused = game.start, list[int](), tuple[str, ...]()
    seats: dict[str, int] = {}
    for entry in entries:
        before = len(moves)
        try:
            for move in _moves(game, choice.system, entry, position, moves, seats):
                if entry.places:
                    _check_speaker(entry, position, seats)
                position = play(game, position, move)
                moves.append(move)
        except Refusal as why:
            number, text = len(moves) + 1, excerpt(entry.line.text)
            refusal = Refusal(BadRecord.BAD_MOVE, because=why, number=number, text=text)
            return Reading(choice, tuple(moves), refusal, False, unused)
        unused += (entry.line.text,) * (len(moves) == before)
    seats |= {
        name: position.colours.index(c) for name, c in COLOURS.items() if c in position.colours
    }
    wrong = any(
        (seats[who] != position.winner) if won else not _has_lost(position, seats[who])
        for who, won in log.verdicts
        if who in seats
    )
    return Reading(choice, tuple(moves), None, position.over, unused, wrong)


def _has_lost(position: Position, seat: int) -> bool:
    return seat in position.out or position.winner not in (None, seat)


def _moves(
    game: Game,
    system: str,
    entry: Entry,
    position: Position,
    past: list[int],
    seats: dict[str, int],
) -> Iterator[int]:
    """Yield the moves of one line, each once the one before it has been added to `past`."""
    declarations = game.declarations(position)
    if entry.concedes is not None:
        seat = _conceding(entry, position, seats)
        if not past or position.over or seat is None or seat in position.out:
            return
        if entry.concedes == RESIGN:
            yield resignation(position, seat)
        elif seat == position.seat:
            yield entry.concedes
    elif not entry.places:
        yield from declarations
    elif game.family == "edgecut":
        pair = _swapped_pair(entry) or entry.places[-2:]
        yield game.parse("-".join(game.cell_name(_cell(game, system, place)) for place in pair))
    else:
        for place in entry.places:
            cell = _cell(game, system, place)
            # Some programs write a swap as the first cell again.
            again = past == [cell] and game.name.endswith("-swap")
            yield game.parse("swap") if again else cell


def _conceding(entry: Entry, position: Position, seats: dict[str, int]) -> int | None:
    """Return who concedes, if the line says so. One that names nobody means the seat on turn."""
    if COLOURS.get(entry.speaker) in position.colours:
        return position.colours.index(COLOURS[entry.speaker])
    return position.seat if len(entry.line.features) == 1 else seats.get(entry.speaker)


def _check_speaker(entry: Entry, position: Position, seats: dict[str, int]) -> None:
    """A line that is lost or repeated shows in that someone moves for another's seat."""
    if not entry.speaker or position.seat is None:
        return
    if entry.speaker in COLOURS:
        agrees = COLOURS[entry.speaker] == position.colours[position.seat]
    else:
        taken = entry.speaker not in seats and position.seat in seats.values()
        agrees = not taken and seats.setdefault(entry.speaker, position.seat) == position.seat
    if not agrees:
        raise Refusal(BadImport.WRONG_PLAYER)


def _swapped_pair(entry: Entry) -> tuple[Place, ...] | None:
    """Return the last two places of a line that lie side by side."""
    pairs = zip(entry.places[-2::-1], entry.places[::-1], strict=False)
    return next((p for p in pairs if abs(p[0][0] - p[1][0]) + abs(p[0][1] - p[1][1]) == 1), None)


def _cell(game: Game, system: str, place: Place) -> int:
    row, along = _SYSTEMS[game.family][system](*place, len(game.rows))
    if not (1 <= row <= len(game.rows) and 1 <= along <= len(game.rows[row - 1])) or along % 1:
        raise Refusal(BadImport.NO_SUCH_PLACE)
    return game.rows[row - 1][int(along) - 1]
