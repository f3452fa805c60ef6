"""The problems under `static/puzzles/`, which `python -m tools.puzzles` mines.

A file has a line a puzzle, easiest first, in parts between colons: id, rules name, difficulty and
moves; the solution; the rating and themes; and for a defence, its horizon.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ishiban.assets import STATIC, read_bytes
from ishiban.games.catalogue import game_named

PUZZLES = STATIC / "puzzles"
DIFFICULTIES = range(1, 6)
THEMES = {
    "yavalath": (
        *("trap", "fork", "triangle", "chain", "counter", "quiet", "defence"),
        *("compact", "five"),
    ),
    "edgecut": (
        *("finish", "fork", "double", "race", "bridge", "unlock", "lock", "quiet", "defence"),
        "big",
    ),
}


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
        before, solution, traits, horizon = [*line.split(":"), "", ""][:4]
        name, rules, difficulty, *moves = before.split()
        played = tuple(_move(rules, text) for text in moves)
        answer = tuple(_move(rules, text) for text in solution.split())
        rating, *themes = traits.split() or ["0"]
        return Puzzle(
            name, rules, int(difficulty), played, answer, int(rating), (*themes,), int(horizon or 0)
        )

    def to_line(self) -> str:
        name = game_named(self.rules).format
        moves, solution = " ".join(map(name, self.moves)), " ".join(map(name, self.solution))
        parts = [f"{self.id} {self.rules} {self.difficulty} {moves}", solution]
        if self.rating or self.themes or self.horizon:
            parts.append(" ".join([str(self.rating), *self.themes]))
        return " : ".join([*parts, str(self.horizon)] if self.horizon else parts)


@cache
def puzzles(family: str) -> tuple[Puzzle, ...]:
    """Return the "win in N" puzzles of `yavalath` or `edgecut`, easiest first."""
    return tuple(puzzle for puzzle in all_puzzles(family) if not puzzle.horizon)


@cache
def all_puzzles(family: str) -> tuple[Puzzle, ...]:
    """Return a game's wins and defences, easiest first."""
    return tuple(entry.puzzle for entry in _entries(family).values())


class _Entry(NamedTuple):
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
def _entries(family: str) -> dict[str, _Entry]:
    entries = {}
    for line in read_bytes(f"puzzles/{family}.txt").decode("ascii").splitlines():
        name, rules, _ = line.split(" ", 2)
        rating, *themes = [*line.split(":"), "0"][2].split()
        entries[name] = _Entry(name, rules, int(rating), themes, line)
    return entries


_parsed = cache(Puzzle.from_line)


@cache
def _move(rules: str, text: str) -> int:
    return game_named(rules).parse(text)
