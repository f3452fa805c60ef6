"""The player's own mistakes as cards. A card holds its position, so it outlasts its game."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from zlib import crc32

from ishiban.games.catalogue import game_named
from ishiban.games.game import Game, move_name, read_move
from ishiban.games.position import Position
from ishiban.games.refusal import Refusal
from ishiban.games.setup import read_setup, write_setup
from ishiban.records.model.record import ROOT, Record
from ishiban.study.coach.turning import Turn, turns_of
from ishiban.study.review.grades import HOPELESS, Grade, Judgement, Report

_LONGEST_LINE = 21
_KEY = re.compile(r"card:([0-9a-f]{8}):([^:]+):(win|hold|improve):([^:]+):([^:]+):([^:]+)")


class Goal(Enum):
    WIN = "win"
    HOLD = "hold"
    """The move played is proven to lose."""
    IMPROVE = "improve"
    """The move played cost the game, by the engine's estimate."""


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    """From the position alone, however it is turned."""
    rules: str
    goal: Goal
    setup: str
    played: str
    """The mistake, and the proven line that punishes it if there is one."""
    better: str
    made: int = 0
    """When its game began."""

    @property
    def key(self) -> str:
        fields = self.id, self.rules, self.goal.value, self.setup, self.played, self.better
        return ":".join(("card", *fields))

    @property
    def game(self) -> Game:
        return game_named(self.rules)

    @property
    def position(self) -> Position:
        return _position(self.rules, self.setup)

    def line(self, text: str) -> tuple[int, ...]:
        return tuple(read_move(self.game, name) for name in text.split(" "))

    def turn(self, showing: int) -> Turn:
        """Return how to show the card for the nth time: as in the game only if nothing differs."""
        position, turns = self.position, turns_of(self.game)
        others = [turn for turn in turns if turn.position(position) != position] or [turns[0]]
        return others[(int(self.id, 16) + showing) % len(others)]


def cards_from(
    game: Game, positions: Sequence[Position], report: Report, seat: int
) -> Iterator[Card]:
    """Make a card of each of a seat's missed wins and avoidable losses.

    The same good move, overlooked turn after turn, makes one card.
    """
    taught = set()
    for fault in report.faults:
        goal = _goal(fault, fault in report.decisive) if fault.seat == seat else None
        if goal and (goal, fault.better[0]) not in taught:
            taught.add((goal, fault.better[0]))
            position = positions[fault.ply - 1]
            played = fault.move, *(fault.after.line if fault.after.lost(seat) else ())
            lines = played, fault.better[: None if goal is Goal.WIN else 1]
            texts = (" ".join(move_name(game, m) for m in line[:_LONGEST_LINE]) for line in lines)
            setup = write_setup(game, position)
            yield Card(_id(game, position), game.name, goal, setup, next(texts), next(texts))


def _goal(fault: Judgement, decisive: bool) -> Goal | None:
    """What only the opening book knows cannot be worked out at the board, so it is no card."""
    before, after = fault.before, fault.after
    if fault.concedes or not fault.better or after.by_book:
        return None
    if fault.misses_win:
        return Goal.WIN
    if fault.loses and (decisive or before.chances[fault.seat] >= HOPELESS):
        return Goal.HOLD
    return Goal.IMPROVE if decisive and fault.drop >= Grade.MISTAKE.value else None


def _id(game: Game, position: Position) -> str:
    least = min(turn.position(position).stones for turn in turns_of(game))
    rest = f"{game.name} {position.colours[position.seat or 0]}"
    return f"{crc32(least + rest.encode()):08x}"


def cards_of(progress: Mapping[str, int]) -> list[Card]:
    """Return each position's first card, unless it was removed. The newest comes first."""
    cards: dict[str, Card] = {}
    for made, key in sorted((n, key) for key, n in progress.items() if key.startswith("card:")):
        if (found := _KEY.fullmatch(key)) and f"dropped:{found[1]}" not in progress:
            name, rules, goal, setup, played, better = found.groups()
            cards.setdefault(name, Card(name, rules, Goal(goal), setup, played, better, made))
    return list(cards.values())[::-1]


@lru_cache(maxsize=1024)
def is_sound(card: Card) -> bool:
    """A backup may hold anything."""
    try:
        for line in (card.played, card.better):
            Record.new(card.game, card.position).extended(ROOT, card.line(line))
    except Refusal:
        return False
    return True


@lru_cache(maxsize=16)
def _position(rules: str, setup: str) -> Position:
    return read_setup(game_named(rules), setup)
