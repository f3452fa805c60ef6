"""The opening guide's data under `static/openings/`, which `python -m tools.openings` writes.

A file has a line a position, once under symmetry, in three parts between tabs: its key, its main
moves, and a character for each move code. A `.bin` file is compressed, and has a line for each
position of the proofs: its key, a tab and the winning move. See docs/dev/openings.md.
"""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache, lru_cache

from ishiban.assets import STATIC, read_bytes
from ishiban.engine.messages import Answer
from ishiban.games.game import Game
from ishiban.games.position import EMPTY, Position
from ishiban.games.yavalath import Yavalath

OPENINGS = STATIC / "openings"
GUIDED = (
    *("yavalath", "yavalath-compact", "yavalath-five"),
    *(f"edgecut-{size}" for size in (6, 8, 10, 26, 28, 30, 32, 34)),
)
"""The rules that have a file. The pie rule shares its board's."""
PROVEN = ("yavalath", "yavalath-compact")

SOUND_POINTS = 12
"""A move is sound if it is estimated at most this much worse than the best."""

_LEAST, _MOST = 5, 95
"""An estimate never claims more certainty than this."""
_FIRST_ESTIMATE, _UNKNOWN = ord("#"), " "
_FIRST_CELL = ord("#")
_FEWEST_VISITS = 12


class Verdict(Enum):
    """What is proven for the player who makes a move."""

    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"
    OPEN = "open"


@dataclass(frozen=True, slots=True)
class Value:
    verdict: Verdict = Verdict.OPEN
    percent: int | None = None
    """The mover's estimated share of the point, if the move is open and was searched."""

    @staticmethod
    def estimated(chance: float) -> "Value":
        return Value(percent=min(max(round(100 * chance), _LEAST), _MOST))

    @property
    def is_proven(self) -> bool:
        return self.verdict is not Verdict.OPEN

    @property
    def label(self) -> str:
        """A few characters for the board."""
        return _LABELS.get(self.verdict, "" if self.percent is None else f"{self.percent}%")

    @property
    def worth(self) -> int:
        """Orders values from the worst. A move that was not searched comes just above a loss."""
        return _WORTH.get(self.verdict, self.percent or 1)

    @property
    def opposite(self) -> "Value":
        if self.percent is not None:
            return Value(percent=100 - self.percent)
        return {WIN: LOSS, LOSS: WIN}.get(self, self)


WIN, LOSS, DRAW, OPEN = map(Value, Verdict)
_WORTH = {Verdict.WIN: 100, Verdict.LOSS: 0, Verdict.DRAW: 50}
_LABELS = {Verdict.WIN: "★", Verdict.LOSS: "×", Verdict.DRAW: "="}
_SIGNS = {WIN: "!", LOSS: '"', DRAW: "~", OPEN: _UNKNOWN}
_VALUES = {sign: value for value, sign in _SIGNS.items()} | {
    chr(_FIRST_ESTIMATE + n - _LEAST): Value(percent=n) for n in range(_LEAST, _MOST + 1)
}
_LETTERS = {value: letter for letter, value in _VALUES.items()}


@dataclass(frozen=True, slots=True)
class Entry:
    """What is known of a position's moves."""

    values: Mapping[int, Value]
    main: tuple[int, ...] = ()
    """The sound moves, best first and with no twins. In a lost position, the most stubborn."""

    @property
    def value(self) -> Value:
        """The value of the position to the player on turn."""
        return self.values[self.main[0]] if self.main else OPEN

    @staticmethod
    def found(answer: Answer, seat: int) -> "Entry":
        """Read a search that reported several lines."""
        values = {}
        for line in answer.lines:
            proof = line.proof
            if proof and (proof.winner == seat or seat in proof.losers):
                values[line.moves[0]] = WIN if proof.winner == seat else LOSS
            elif proof and not proof.losers:
                values[line.moves[0]] = DRAW
            elif line.visits >= _FEWEST_VISITS or not values:
                values[line.moves[0]] = Value.estimated(line.chances[seat])
        return Entry(values, tuple(values))

    def to_line(self, game: Game, key: str) -> str:
        letters = "".join(_LETTERS[self.values.get(move, OPEN)] for move in range(game.move_codes))
        return f"{key}\t{' '.join(map(game.format, self.main))}\t{letters.rstrip()}"


def files_of(game: Game) -> tuple[str, ...]:
    """Return the paths of a board's tree and of its proofs, as far as it has them."""
    name = game.name.removesuffix("-swap")
    return (f"openings/{name}.txt", f"openings/{name}.bin")[: (name in GUIDED) + (name in PROVEN)]


def proven_moves(game: Game, position: Position) -> set[int]:
    """Return the winning move that a certificate has here, and its twins."""
    key, turns = opening_key(game, position)
    text = "".join(map(_text, files_of(game)[1:]))
    start = text.find(f"\n{key}\t")
    if start < 0:
        return set()
    return {turn.index(ord(text[start + len(key) + 2]) - _FIRST_CELL) for turn in turns}


@lru_cache(maxsize=16)
def stored_entry(game: Game, position: Position) -> Entry | None:
    """Return the entry for a position as it lies on the board, leaving the pie rule aside."""
    paths = files_of(game)
    if not paths or position.over:
        return None
    key, turns = opening_key(game, position)
    text = _text(paths[0])
    start = text.find(f"\n{key}\t")
    if start < 0:
        return None
    _, main, letters = text[start + 1 : text.index("\n", start + 1)].split("\t")
    turn = turns[0]
    known = ((move, letters[image : image + 1] or _UNKNOWN) for move, image in enumerate(turn))
    values = {move: _VALUES[letter] for move, letter in known if letter != _UNKNOWN}
    return Entry(values, tuple(turn.index(game.parse(move)) for move in main.split()))


@lru_cache(maxsize=16)
def opening_key(game: Game, position: Position) -> tuple[str, list[tuple[int, ...]]]:
    """Return a position's key, and the maps that take its moves to those of its entry.

    A Yavalath key spells the stones of the player on turn, a space, and the others'.
    """
    if not isinstance(game, Yavalath):
        turns = symmetries(game)
        return ("start", turns) if position == game.start else (position.stones.hex(), turns[:1])
    own = position.colours[position.seat or 0]
    stones = list(enumerate(position.stones))
    mover = [cell for cell, colour in stones if colour == own]
    return stones_key(game, mover, [cell for cell, colour in stones if colour not in (own, EMPTY)])


def stones_key(
    game: Yavalath, mover: list[int], other: list[int]
) -> tuple[str, list[tuple[int, ...]]]:
    keys = {
        turn: f"{spelled([turn[c] for c in mover])} {spelled([turn[c] for c in other])}"
        for turn in symmetries(game)
    }
    least = min(keys.values())
    return least, [turn for turn, key in keys.items() if key == least]


def spelled(cells: list[int]) -> str:
    return bytes([_FIRST_CELL + cell for cell in sorted(cells)]).decode()


def twins(game: Game, position: Position, move: int) -> set[int]:
    """Return a move and those that the position's symmetry makes the same."""
    turns = opening_key(game, position)[1]
    if move >= len(turns[0]):
        return {move}
    return {turn.index(turns[0][move]) for turn in turns}


@cache
def symmetries(game: Game) -> list[tuple[int, ...]]:
    """Return the maps of moves that keep the starting position. Edgecut has only the half turn."""
    if isinstance(game, Yavalath):
        return game.board.symmetries()
    moves, last = range(game.move_codes), len(game.start.stones) - 1
    turned = (2 * (last - game.cells_of(move)[1]) + move % 2 for move in moves)
    return [tuple(moves), tuple(turned)]


@cache
def _text(path: str) -> str:
    content = read_bytes(path)
    return "\n" + (zlib.decompress(content) if path.endswith(".bin") else content).decode("ascii")
