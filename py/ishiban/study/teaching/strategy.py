"""A course on the middle game: themes, problems that the engine judged, and model games.

Its three files are fetched when it is first opened. `python -m tools strategy` writes those of the
problems and the games, which have a line each, in parts between colons.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ishiban.assets import read_bytes
from ishiban.games.catalogue import game_named
from ishiban.games.game import Game
from ishiban.study.teaching.practice import Merit, merit
from ishiban.study.teaching.puzzles import moves_named, moves_read
from ishiban.study.teaching.syllabus import syllabus_of

Moves = tuple[int, ...]
NODES = 1500
"""The search that a move gets, from the page and as a problem's rival."""
ALIKE = 8
"""A move that is at most so many points worse than the best is as good."""
PLIES_SHOWN = 6
_FULL_MARKS = 101


@dataclass(frozen=True, slots=True)
class Problem:
    """Chances are percentages for the player on turn, by the engine's estimate."""

    id: str
    """Made like a puzzle's, with which it shares links and progress."""
    rules: str
    theme: str
    chance: int
    rival_chance: int
    network: str
    """Names the network that judged it."""
    moves: Moves
    answers: Moves
    """One move, or two that carry out the same idea."""
    line: Moves
    """How the engine expects play to go after the first answer, which begins it."""
    rival: Moves
    """The best other move, and how play goes after that."""

    @staticmethod
    def from_line(line: str) -> "Problem":
        head, *parts = line.split(":")
        name, rules, theme, chance, rival_chance, network = head.split()
        lines = (moves_read(rules, part) for part in parts)
        return Problem(name, rules, theme, int(chance), int(rival_chance), network, *lines)

    def to_line(self) -> str:
        head = (
            f"{self.id} {self.rules} {self.theme} {self.chance} {self.rival_chance} {self.network}"
        )
        lines = self.moves, self.answers, self.line, self.rival
        return " : ".join([head, *(moves_named(self.rules, moves) for moves in lines)])


@dataclass(frozen=True, slots=True)
class ModelGame:
    id: str
    """From its moves, so that saved guesses never come to mean another game's."""
    rules: str
    winner: int
    moves: Moves

    @staticmethod
    def from_line(line: str) -> "ModelGame":
        head, moves = line.split(":")
        name, rules, winner = head.split()
        return ModelGame(name, rules, int(winner), moves_read(rules, moves))

    def to_line(self) -> str:
        return f"{self.id} {self.rules} {self.winner} : {moves_named(self.rules, self.moves)}"

    @property
    def turns(self) -> range:
        """The plies at which the winner, whose moves are guessed, is on turn."""
        return range(self.winner, len(self.moves), 2)

    def mark(self, ply: int, loss: int) -> dict[str, int]:
        """Return the progress that records the points which a guess gave up."""
        return {f"guess:{self.id}:{ply}": _FULL_MARKS - loss}

    def losses(self, progress: Mapping[str, int]) -> dict[int, int]:
        """Return what each guess so far gave up, by its ply."""
        marks = {ply: progress.get(f"guess:{self.id}:{ply}", 0) for ply in self.turns}
        return {ply: max(0, _FULL_MARKS - mark) for ply, mark in marks.items() if mark > 0}


class Teaching(NamedTuple):
    """A theme's words in one language."""

    title: str
    idea: str
    """What the answer does: a sentence about the `{move}`."""
    lesson: str


@dataclass(frozen=True, slots=True)
class Course:
    themes: Mapping[str, Mapping[str, Teaching]]
    """By name and language."""
    examples: Mapping[str, Problem]
    """Each theme's first problem is shown in its lesson, and so is not set."""
    problems: tuple[Problem, ...]
    games: tuple[ModelGame, ...]

    @property
    def game(self) -> Game:
        return game_named(self.games[0].rules)

    def of_theme(self, theme: str) -> list[Problem]:
        return [problem for problem in self.problems if theme in ("", problem.theme)]

    def next_problem(self, progress: Mapping[str, int], theme: str, after: str = "") -> Problem:
        """Go round in order: first those that are new, then the unsolved, then any."""
        members = self.of_theme(theme) or list(self.problems)
        start = next((n for n, problem in enumerate(members, 1) if problem.id == after), 0)
        ahead = [problem for problem in members[start:] + members[:start] if problem.id != after]
        return min(ahead or members, key=lambda each: min(merit(progress, each), Merit.SOLVED))


class Files(NamedTuple):
    themes: str
    problems: str
    games: str


def course_files(family: str) -> Files:
    stem = syllabus_of(family).strategy
    return Files(f"{stem}-themes.json", f"{stem}-problems.txt", f"{stem}-games.txt")


@cache
def course_for(family: str) -> Course:
    themes, problems, games = (read_bytes(path).decode() for path in course_files(family))
    every = [Problem.from_line(line) for line in problems.splitlines()]
    examples = {problem.theme: problem for problem in reversed(every)}
    return Course(
        {
            name: {language: Teaching(**texts) for language, texts in theme.items()}
            for name, theme in json.loads(themes).items()
        },
        examples,
        tuple(problem for problem in every if problem is not examples[problem.theme]),
        tuple(ModelGame.from_line(line) for line in games.splitlines()),
    )
