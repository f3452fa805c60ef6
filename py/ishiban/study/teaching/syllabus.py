"""What a game teaches: lessons, which are positions and their answers, and a file of puzzles.

The answers are written out so that a lesson never waits for the engine. The tests derive them
again from the rules.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ishiban.games.catalogue import FORMS, game_named
from ishiban.games.game import Game
from ishiban.games.position import Position
from ishiban.games.setup import read_setup
from ishiban.study.descriptor import part_of


@dataclass(frozen=True, slots=True)
class Task:
    """One move that the learner has to find."""

    answers: str
    """Every right move, with the opponent's reply if there is one. Commas part them."""
    marked: str = ""
    """The cells that the instruction points at."""

    def lines(self, game: Game) -> list[tuple[int, ...]]:
        return [tuple(map(game.parse, answer.split())) for answer in self.answers.split(",")]

    def cells(self, game: Game) -> tuple[int, ...]:
        names = self.marked.split()
        return tuple(cell for row in game.rows for cell in row if game.cell_name(cell) in names)


@dataclass(frozen=True, slots=True)
class Step:
    name: str
    """Saved progress and the browser's history hold this, so it never changes."""
    rules: str
    setup: str
    tasks: tuple[Task, ...]
    tactical: bool = True
    """Whether a wrong try is played out. A step that only shows a rule just points at it."""
    aids: bool = False

    @property
    def game(self) -> Game:
        return game_named(self.rules)

    @property
    def position(self) -> Position:
        return read_setup(self.game, self.setup)

    @property
    def progress_key(self) -> str:
        return f"lesson:{self.name}"


@dataclass(frozen=True, slots=True)
class Syllabus:
    basics: tuple[Step, ...]
    further: tuple[Step, ...]
    """The course that goes beyond the rules."""
    first_game: str
    """The rules of the game that is offered after the basics."""
    puzzles: str
    """Their file, under `static`."""
    themes: tuple[str, ...]
    first_boards: tuple[str, ...]
    """The rules of a newcomer's puzzles."""
    reminders: Mapping[str, str] = field(default_factory=dict)
    """For rules that a solver would not expect, the key of a sentence that says so."""
    openings: str = ""
    """The rules at which its opening guide begins, if it has one: see `openings.repertoire`."""
    strategy: str = ""
    """How the names of its strategy course's files begin, if it has one: see `strategy`."""

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.basics + self.further


def syllabus_of(family: str) -> Syllabus:
    syllabus: Syllabus = part_of(family, "syllabus", "SYLLABUS")
    return syllabus


def step_named(name: str) -> Step | None:
    steps = (step for family in FORMS for step in syllabus_of(family).steps)
    return next((step for step in steps if step.name == name), None)


def course_of(step: Step) -> tuple[Step, ...]:
    syllabus = syllabus_of(step.game.family)
    return syllabus.basics if step in syllabus.basics else syllabus.further
