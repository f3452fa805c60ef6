"""A middle-game problem that the engine has judged, or the example in the lesson on a theme."""

from dataclasses import dataclass, replace
from zlib import crc32

from ishiban.engine.messages import Answer, Request
from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name
from ishiban.records.model.record import ROOT, Record
from ishiban.study.teaching.practice import merit
from ishiban.study.teaching.strategy import ALIKE, NODES, PLIES_SHOWN, Problem, Teaching, course_for
from ishiban.ui.common.exercise import PAUSE_SECONDS, Coaching, engine_wanted
from ishiban.ui.common.trial import Trial
from ishiban.ui.core.actions import Act
from ishiban.ui.core.jobs import Job, Priority
from ishiban.ui.core.narration import announced
from ishiban.ui.core.phrase import Colour, phrase
from ishiban.ui.core.routes import PUZZLE, THEME
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.state import State
from ishiban.ui.learn.merits import merits_of, praise

_HINT_SPAN = 7


@dataclass(frozen=True, slots=True, kw_only=True)
class Pondering(Trial):
    """A move that is no stored answer gets a search of its own before it is called wrong."""

    problem: Problem
    theme: str = ""
    """The theme that the user chose to practise."""
    example: bool = False
    chance: int = 0
    """The percentage that the search gave the move."""

    @staticmethod
    def of(state: State, problem: Problem, theme: str = "") -> "Pondering":
        record, start = Record.new(game_named(problem.rules)).extended(ROOT, problem.moves)
        helped = bool(merit(state.progress, problem))
        return Pondering(
            record=record, start=start, node=start, problem=problem, theme=theme, helped=helped
        )

    @property
    def answer(self) -> tuple[int, ...]:
        return self.problem.line

    def teaching(self, state: State) -> Teaching:
        return course_for(self.game.family).themes[self.problem.theme][state.language]

    def route(self) -> Act:
        if self.example:
            return THEME(f"{self.game.family}/{self.problem.theme}")
        return problem_act(self.problem, self.theme)

    def merits(self, state: State) -> dict[str, int]:
        return merits_of(state, self, None if self.example else self.problem)

    def scene(self, state: State) -> Scene:
        scene = Trial.scene(self, state)
        return replace(scene, marks=(), spotlight=self._area()) if self.hinting else scene

    def _area(self) -> tuple[int, ...]:
        """Return a square of cells that has the answer somewhere inside, but not on its rim."""
        rows, cell = self.game.rows, self.game.cells_of(self.problem.answers[0])[0]
        row = next(number for number, cells in enumerate(rows) if cell in cells)
        up, back = divmod(crc32(self.problem.id.encode()) % 9, 3)
        top, left = (
            max(0, min(at - 2 - shift, len(rows) - _HINT_SPAN))
            for at, shift in ((row, up), (rows[row].index(cell), back))
        )
        return tuple(c for each in rows[top:][:_HINT_SPAN] for c in each[left:][:_HINT_SPAN])

    def tried(self, state: State, move: int) -> State:
        line = self.answer if move == self.answer[0] else (move,)
        screen = self.along(line, 1, move in self.problem.answers or None)
        after = screen.record[screen.shown_node].position
        return screen.shown(announced(state, self.game, self.position, move, after))

    def question(self, state: State) -> Request | None:
        """Any move but the first answer needs its sequel from the engine."""
        if len(self.line) != 1 or (self.position.over and not self.open):
            return None
        return Request(0, self.game.name, moves=self.record.moves_to(self.node), nodes=NODES)

    def jobs(self, state: State) -> list[Job]:
        request = self.question(state)
        return [Job(request, Priority.ASKED, PAUSE_SECONDS)] if request else []

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        if not answer.final:
            return state
        chance = round(100 * answer.chances[self.seat])
        right = self.right or chance >= self.problem.chance - ALIKE
        line = (*self.line, *(answer.lines[0].moves if answer.lines else ()))[:PLIES_SHOWN]
        return replace(self.along(line, 1 if right else 2, right), chance=chance).shown(state)

    def coaching(self, state: State) -> Coaching:
        problem = self.problem
        if not self.line:
            ask = "strategy.look" if self.hinting else "strategy.ask"
            return Coaching(phrase("strategy.goal", colour=Colour(self.colour)), (phrase(ask),))
        if self.open:
            return Coaching(phrase("puzzle.checking"), (engine_wanted(state),))
        move, *replies = (move_name(self.game, move) for move in self.line[:2])
        if self.failed:
            rival = Colour(self.rival_colour)
            short = phrase("strategy.compared", move=move, yours=self.chance, best=problem.chance)
            answers = (phrase("exercise.reply", colour=rival, move=reply) for reply in replies)
            return Coaching(phrase("puzzle.wrong"), (short, *answers), "bad")
        teaching, key = self.teaching(state), move_name(self.game, self.answer[0])
        idea = phrase("strategy.text", text=teaching.idea.format(move=key))
        figures = phrase("strategy.chances", best=problem.chance, other=problem.rival_chance)
        said = (idea, figures) if move == key else (phrase("strategy.alike", move=move), idea)
        if self.example:
            return Coaching(phrase("strategy.text", text=teaching.title), said)
        return Coaching(praise(self), said, "good" if self.right else "")


def problem_act(problem: Problem, theme: str = "") -> Act:
    return PUZZLE(f"{problem.id}/{theme}" if theme else problem.id)
