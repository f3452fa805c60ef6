"""The lessons: for each game a few positions, and the moves that answer them.

The answers are written out so that a lesson never waits for the engine. The tests derive them
again from the rules.
"""

from dataclasses import dataclass

from ishiban.games.catalogue import game_named
from ishiban.games.game import Game
from ishiban.games.position import Position
from ishiban.games.setup import read_setup
from ishiban.study.teaching.further import IDEAS, Idea


@dataclass(frozen=True, slots=True)
class Task:
    """One move that the learner has to find."""

    answers: tuple[str, ...]
    """Every right move, each followed by the opponent's reply if there is one."""
    marked: str = ""
    """The cells that the instruction points at."""

    def lines(self, game: Game) -> list[tuple[int, ...]]:
        return [tuple(map(game.parse, answer.split())) for answer in self.answers]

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
class Course:
    steps: tuple[Step, ...]
    first_game: str
    """The rules of the game that is offered at the end."""


_INWARD = "bwb1b1/2wbw1/b2wb1/w3w1/bwbwbw/2wb2 b"

COURSES = {
    "yavalath": Course(
        (
            Step(
                "yavalath.three",
                "yavalath",
                "5/6/2b4/8/3ww4/8/4b2/6/5 w",
                (Task(("e3", "e6"), "e3 e6"),),
                tactical=False,
            ),
            Step(
                "yavalath.four",
                "yavalath",
                "5/6/2b4/8/2ww1w3/8/2b2b1/6/5 w",
                (Task(("e5",)),),
            ),
            Step(
                "yavalath.block",
                "yavalath",
                "5/6/2b4/3b1w2/2w6/4b3/2w4/6/5 w",
                (Task(("e5",)),),
            ),
            Step(
                "yavalath.threat",
                "yavalath",
                "5/6/2b4/8/3ww4/8/4b2/6/5 w",
                (Task(("e7 e6", "e2 e3"), "e4 e5"),),
            ),
            Step(
                "yavalath.trap",
                "yavalath",
                "5/6/7/3b4/2ww5/4b3/7/6/5 w",
                (Task(("e6 e5",), "e5"),),
            ),
            Step(
                "yavalath.chain",
                "yavalath",
                "5/6/5b1/3b4/2ww5/8/1b5/2w3/5 w",
                (Task(("e6 e5",), "e5"), Task(("g4 f5",))),
            ),
        ),
        first_game="yavalath",
    ),
    "edgecut": Course(
        (
            Step(
                "edgecut.crosscut",
                "edgecut-6",
                "6/6/6/6/6/6 b",
                (Task(("c3-d3", "c3-c4", "d3-d4", "c4-d4"), "c3 d3 c4 d4"),),
                tactical=False,
            ),
            Step(
                "edgecut.inward",
                "edgecut-6",
                _INWARD,
                (Task(("d4-e4",), "d4 e4"),),
                tactical=False,
            ),
            Step(
                "edgecut.outward",
                "edgecut-6",
                _INWARD,
                (Task(("e4-e5", "d5-e5"), "d4 e4 d5 e5"),),
                tactical=False,
            ),
            Step(
                "edgecut.join",
                "edgecut-6",
                "1wb2w/1b3b/b1bw1w/5b/1wb2w/w1w2b b",
                (Task(("d1-e1", "e2-e3")),),
            ),
            Step(
                "edgecut.defend",
                "edgecut-6",
                "1wb1b1/1bw1wb/bw4/3b2/b2w1w/w2bw1 b",
                (Task(("b1-c1", "b3-c3"), "b2 b3"),),
            ),
            Step(
                "edgecut.fork",
                "edgecut-8",
                "1w2b1b1/1b6/bwbwbwbw/4w3/1w2b2w/w1w4b/bw2bw1w/1b2wb1b b",
                (Task(("g3-g4 c2-d2",), "c1 d1 e1 f1"), Task(("e1-f1",))),
            ),
        ),
        first_game="edgecut-8",
    ),
}


def _step(idea: Idea) -> Step:
    tasks = tuple(Task(tuple(ask.answers.split(",")), ask.marked) for ask in idea.asks)
    return Step(idea.name, idea.rules, idea.setup, tasks, idea.tactical, idea.aids)


FURTHER = {
    family: Course(tuple(_step(i) for i in IDEAS if i.name.startswith(family)), course.first_game)
    for family, course in COURSES.items()
}
"""For each game, the course that goes beyond the rules."""


def step_named(name: str) -> Step | None:
    steps = (step for course in (*COURSES.values(), *FURTHER.values()) for step in course.steps)
    return next((step for step in steps if step.name == name), None)


def course_of(step: Step) -> Course:
    first = COURSES[step.game.family]
    return first if step in first.steps else FURTHER[step.game.family]
