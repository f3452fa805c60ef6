"""The problems under `static/puzzles/`, which `python -m tools puzzles` mines.

A file has a line a puzzle, easiest first, in parts between colons: id, rules name, difficulty and
moves; the solution; the rating and themes; and for a defence, its horizon.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ishiban.assets import read_bytes
from ishiban.games.catalogue import game_named
from ishiban.study.teaching.syllabus import syllabus_of

DIFFICULTIES = range(1, 6)


@dataclass(frozen=True, slots=True)
class Puzzle:
    id: str
    """Seven letters and digits, from the position alone, so a link never comes to mean another."""
    rules: str
    difficulty: int
    moves: tuple[int, ...]
    """The game so far. The seat then on turn wins, or with a `horizon` defends."""
    solution: tuple[int, ...]
    """The win against the longest defence. No other first move wins as quickly."""
    rating: int = 0
    """How hard it is, by a formula. It compares only with other puzzles of the same game."""
    themes: tuple[str, ...] = ()
    horizon: int = 0
    """If not 0, the solution is the one move that leaves the opponent no win in this many plies."""

    @property
    def plies(self) -> int:
        return len(self.solution)

    @staticmethod
    def from_line(line: str) -> "Puzzle":
        before, solution, traits, horizon = [*line.split(":"), "0"][:4]
        name, rules, difficulty, *moves = before.split()
        played, answer = moves_read(rules, " ".join(moves)), moves_read(rules, solution)
        rating, *themes = traits.split()
        return Puzzle(
            name, rules, int(difficulty), played, answer, int(rating), (*themes,), int(horizon)
        )

    def to_line(self) -> str:
        moves, solution = (
            moves_named(self.rules, self.moves),
            moves_named(self.rules, self.solution),
        )
        traits = " ".join([str(self.rating), *self.themes])
        parts = [f"{self.id} {self.rules} {self.difficulty} {moves}", solution, traits]
        return " : ".join([*parts, str(self.horizon)] if self.horizon else parts)


@cache
def all_puzzles(family: str) -> tuple[Puzzle, ...]:
    """Return a game's wins and defences, easiest first."""
    return tuple(entry.puzzle for entry in entries_of(family).values())


class Entry(NamedTuple):
    """What choosing a puzzle needs, read without its moves."""

    id: str
    rules: str
    rating: int
    themes: list[str]
    line: str

    @property
    def puzzle(self) -> Puzzle:
        return _parsed(self.line)


@cache
def entries_of(family: str) -> dict[str, Entry]:
    entries = {}
    for line in read_bytes(syllabus_of(family).puzzles).decode("ascii").splitlines():
        name, rules, _ = line.split(" ", 2)
        rating, *themes = line.split(":")[2].split()
        entries[name] = Entry(name, rules, int(rating), themes, line)
    return entries


_parsed = cache(Puzzle.from_line)


def moves_named(rules: str, moves: tuple[int, ...]) -> str:
    return " ".join(map(game_named(rules).format, moves))


def moves_read(rules: str, text: str) -> tuple[int, ...]:
    return tuple(_move(rules, name) for name in text.split())


@cache
def _move(rules: str, text: str) -> int:
    return game_named(rules).parse(text)
