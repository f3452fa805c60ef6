"""The ledger's facts, a line of JSON each. Two ledgers unite, and no fold minds a repeat.

A line of an unknown kind, or a damaged one, is kept and passed over.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from ishiban.games.catalogue import game_named
from ishiban.games.game import LEVELS, Game, read_move
from ishiban.games.position import Position
from ishiban.games.refusal import Refusal
from ishiban.games.setup import read_setup
from ishiban.records.formats.document import parsed, read_as, require, write_json
from ishiban.records.model.limits import TOP_RATING
from ishiban.records.model.players import Player

_LAST_DAY = 10**6


@dataclass(frozen=True, slots=True)
class Result:
    """A rated game ended. This outlasts the game itself."""

    game: str
    """Its identity."""
    rules: str
    opponents: tuple[Player, ...]
    score: float
    ended: float
    order: float
    """`ended`, or just after the result before it if the date had been set back."""

    def __post_init__(self) -> None:
        game_named(self.rules)
        known = (p.level in LEVELS and abs(p.rating) <= TOP_RATING for p in self.opponents)
        require(bool(self.opponents) and all(known), "opponents")
        require(self.score in (0, 0.5, 1), "score")


@dataclass(frozen=True, slots=True)
class Reviewed:
    """One of the player's games was reviewed, be it rated or not."""

    game: str
    rules: str
    moves: int
    begun: float
    accuracy: int | None
    """Per cent. None if the player never had a real choice."""
    lapses: tuple[str, ...] = ()
    """The kind of each mistake."""
    costs: tuple[int, ...] = ()
    """The points of winning chance that each gave away. Release 1.1 did not keep them."""
    seat: int | None = None
    player: str = ""
    """The seat's name, in a game that does not itself show whose it is."""

    def __post_init__(self) -> None:
        game_named(self.rules)
        require(0 <= (self.accuracy or 0) <= 100, "accuracy")
        require(len(self.costs) in (0, len(self.lapses)) and min((0, *self.costs)) == 0, "costs")


@dataclass(frozen=True, slots=True)
class Claim:
    """The user said which player of a game they were, or that they were none."""

    game: str
    seat: int | None
    names: tuple[str, ...] = ()
    """Each seat's, as names are compared."""
    revision: int = 0
    """How often the answer was changed."""


class Goal(Enum):
    WIN = "win"
    HOLD = "hold"
    """The move played is proven to lose."""
    IMPROVE = "improve"
    """The move played cost much, by the engine's estimate."""
    OPENING = "opening"
    """The move played was not one of the opening guide's."""


@dataclass(frozen=True, slots=True)
class Card:
    """A mistake to practise. It holds its position, so it outlasts its game."""

    id: str
    """In hexadecimal, from the position alone, however it is turned."""
    rules: str
    goal: Goal
    setup: str
    played: str
    """The mistake, and the proven line that punishes it if there is one."""
    better: str
    made: float = 0
    """When its game began."""
    source: str = ""
    """That game's identity."""
    accepted: str = ""
    """Every right move, where the engine is not to judge."""
    seat: int | None = None
    player: str = ""
    """As in its game's `Reviewed`."""

    def __post_init__(self) -> None:
        game_named(self.rules)
        require(len(self.id) == 8 and not self.id.strip("0123456789abcdef"), "id")

    @property
    def game(self) -> Game:
        return game_named(self.rules)

    @property
    def position(self) -> Position:
        return _position(self.rules, self.setup)

    def line(self, text: str) -> tuple[int, ...]:
        return tuple(read_move(self.game, name) for name in text.split())


@dataclass(frozen=True, slots=True)
class Recall:
    """A card's first answer of a day. Days are local, and counted from 1970."""

    card: str
    day: int
    right: bool

    def __post_init__(self) -> None:
        require(0 <= self.day < _LAST_DAY, "day")


@dataclass(frozen=True, slots=True)
class Dropped:
    card: str


@dataclass(frozen=True, slots=True)
class Played:
    """On this day a game ended, or a lesson, a puzzle or a card was worked on."""

    day: int


Fact = Result | Reviewed | Claim | Card | Recall | Dropped | Played
_NAMES: dict[type[Fact], str] = {
    Result: "result",
    Reviewed: "reviewed",
    Claim: "claim",
    Card: "card",
    Recall: "recall",
    Dropped: "dropped",
    Played: "played",
}


def line_of(fact: Fact) -> str:
    """Write a fact. Its kind stands first, so that a reader can skip the lines of others.

    >>> line_of(Played(7))
    '{"fact":"played","day":7}'
    """
    return write_json({"fact": _NAMES[type(fact)]}, fact)


def facts_in(lines: Iterable[str], kinds: Iterable[type[Fact]]) -> Iterator[Fact]:
    starts = {f'{{"fact":"{_NAMES[kind]}"': kind for kind in kinds}
    for line in lines:
        if kind := starts.get(line[: line.find(",")]):
            with suppress(Refusal):
                yield read_as(kind, parsed(line))


@lru_cache(maxsize=16)
def _position(rules: str, setup: str) -> Position:
    return read_setup(game_named(rules), setup)
