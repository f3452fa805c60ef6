"""The "win in N" problems under `static/puzzles/`, which `python -m tools.puzzles` mines.

A file has a line a puzzle, easiest first: id, rules name, difficulty, moves, a colon, solution.
"""

from dataclasses import dataclass
from functools import cache

from ishiban.assets import STATIC
from ishiban.games.catalogue import game_named

PUZZLES = STATIC / "puzzles"
DIFFICULTIES = range(1, 6)


@dataclass(frozen=True, slots=True)
class Puzzle:
    id: str
    """Seven letters and digits, from the position alone, so a link never comes to mean another."""
    rules: str
    difficulty: int
    moves: tuple[int, ...]
    """The game so far. The seat then on turn wins."""
    solution: tuple[int, ...]
    """The win against the longest defence. No other first move wins as quickly."""

    @property
    def plies(self) -> int:
        return len(self.solution)

    @staticmethod
    def from_line(line: str) -> "Puzzle":
        before, solution = line.split(":")
        name, rules, difficulty, *moves = before.split()
        parse = game_named(rules).parse
        played, winning = tuple(map(parse, moves)), tuple(map(parse, solution.split()))
        return Puzzle(name, rules, int(difficulty), played, winning)

    def to_line(self) -> str:
        name = game_named(self.rules).format
        moves, solution = " ".join(map(name, self.moves)), " ".join(map(name, self.solution))
        return f"{self.id} {self.rules} {self.difficulty} {moves} : {solution}"


@cache
def puzzles(family: str) -> tuple[Puzzle, ...]:
    """Return the puzzles of `yavalath` or `edgecut`, easiest first."""
    lines = (PUZZLES / f"{family}.txt").read_text("ascii").splitlines()
    return tuple(map(Puzzle.from_line, lines))
