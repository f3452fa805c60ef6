"""A middle-game problem that the engine has judged, or the example in the lesson on a theme."""

from dataclasses import dataclass, replace
from typing import Self
from zlib import crc32

from ishiban.engine.messages import Answer, Request
from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name
from ishiban.games.refusal import Refusal
from ishiban.records.model.record import ROOT, Record
from ishiban.study.teaching.practice import Merit, merit, progress_key
from ishiban.study.teaching.strategy import Problem, Teaching, course_for
from ishiban.ui.core.actions import Act
from ishiban.ui.core.jobs import Job, Priority
from ishiban.ui.core.narration import announced, arrival
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.routes import GOTO, HINT, PUZZLE, RETRY, THEME
from ishiban.ui.core.scene import Mark, MarkKind, Scene
from ishiban.ui.core.state import State
from ishiban.ui.learn.attempt import BadAttempt
from ishiban.ui.learn.exercise import (
    ANALYSE_EXERCISE,
    PAUSE_SECONDS,
    SOLUTION,
    TO_BOARD,
    Coaching,
    Exercise,
    analysed,
    engine_wanted,
)

_REPLY_NODES = 1500
_PLIES_SHOWN = 6
_HINT_SPAN = 7


@dataclass(frozen=True, slots=True, kw_only=True)
class Pondering(Exercise):
    problem: Problem
    theme: str = ""
    """The theme that the user chose to practise."""
    example: bool = False
    line: tuple[int, ...] = ()
    """The move that was tried or shown, and what the engine expects after it."""
    helped: bool = False
    hinting: bool = False
    revealed: bool = False

    @staticmethod
    def of(state: State, problem: Problem, theme: str = "") -> "Pondering":
        record, start = Record.new(game_named(problem.rules)).extended(ROOT, problem.moves)
        helped = bool(merit(state.progress, problem))
        return Pondering(
            record=record, start=start, node=start, problem=problem, theme=theme, helped=helped
        )

    @property
    def answered_rightly(self) -> bool:
        return bool(self.line) and self.line[0] in self.problem.answers

    @property
    def failed(self) -> bool:
        return bool(self.line) and not self.answered_rightly

    @property
    def shown_ply(self) -> int:
        return self.record[self.node].ply - self.record[self.start].ply

    def along(self, line: tuple[int, ...], ply: int) -> Self:
        """Show a line after so many of its moves, or raise Refusal."""
        line = line[:_PLIES_SHOWN]
        record, node = self.record.extended(self.start, line)[0].extended(self.start, line[:ply])
        return replace(self, record=record, node=node, line=line, hinting=False)

    def solution(self) -> Self:
        return replace(self.along(self.problem.line, 0), helped=True, revealed=True)

    def teaching(self, state: State) -> Teaching:
        return course_for(self.game.family).themes[self.problem.theme][state.language]

    def route(self) -> Act:
        if self.example:
            return THEME(f"{self.game.family}/{self.problem.theme}")
        return problem_act(self.problem, self.theme)

    def merits(self) -> dict[str, int]:
        earned = Merit.TRIED if self.helped else Merit.NONE
        if self.answered_rightly and not self.revealed:
            earned = Merit.SOLVED if self.helped else Merit.FIRST_TRY
        return {} if self.example else {progress_key(self.problem): int(earned)}

    def scene(self, state: State) -> Scene:
        kind = MarkKind.MISTAKE if self.failed else MarkKind.BEST
        return Scene(
            self.game,
            self.position,
            self.record.moves_to(self.node),
            playable=not self.line,
            aids=state.settings.aids,
            marks=tuple(Mark(kind, move) for move in self.line[:1]),
            spotlight=self._area() if self.hinting else (),
        )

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

    def phase(self, state: State) -> str:
        if self.question(state) and state.engine != "failed":
            return "thinking"
        return "over" if self.line else "human"

    def moved(self, state: State, move: int) -> State:
        if self.line:
            raise Refusal(BadAttempt.ATTEMPT_OVER)
        screen = self.along(self.problem.line if move == self.problem.line[0] else (move,), 1)
        state = announced(state, self.game, self.position, move, screen.position)
        return replace(screen, helped=self.helped or screen.failed).shown(state)

    def question(self, state: State) -> Request | None:
        """Any move but the first answer needs its sequel from the engine."""
        if len(self.line) != 1 or self.record[self.along(self.line, 1).node].position.over:
            return None
        moves = self.problem.moves + self.line
        return Request(0, self.game.name, moves=moves, nodes=_REPLY_NODES)

    def jobs(self, state: State) -> list[Job]:
        request = self.question(state)
        return [Job(request, Priority.ASKED, PAUSE_SECONDS)] if request else []

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        if not answer.final:
            return state
        ply = 2 if self.failed else self.shown_ply
        return self.along(self.line + answer.lines[0].moves, ply).shown(state)

    def stepped(self, state: State, steps: int) -> State:
        screen = self.along(self.line, max(0, self.shown_ply + steps))
        return state.showing(screen).saying(*arrival(screen.record, screen.node))

    def coaching(self, state: State) -> Coaching:
        problem, colour = self.problem, Colour(self.colour)
        if not self.line:
            ask = "strategy.look" if self.hinting else "strategy.ask"
            return Coaching(phrase("strategy.goal", colour=colour), (phrase(ask),))
        move = move_name(self.game, self.line[0])
        if self.failed:
            return Coaching(phrase("puzzle.wrong"), self._refutation(state), "bad")
        teaching = self.teaching(state)
        idea = phrase("strategy.text", text=teaching.idea.format(move=move))
        figures = phrase("strategy.chances", best=problem.chance, other=problem.rival_chance)
        if self.example:
            return Coaching(phrase("strategy.text", text=teaching.title), (idea, figures))
        praise = phrase("puzzle.solved" if self.helped else "puzzle.first_try")
        return Coaching(
            phrase("puzzle.solution") if self.revealed else praise, (idea, figures), "good"
        )

    def _refutation(self, state: State) -> tuple[Phrase, ...]:
        problem, (tried, *replies) = self.problem, (move_name(self.game, m) for m in self.line[:2])
        short = phrase(
            "strategy.short", move=tried, best=problem.chance, other=problem.rival_chance
        )
        if not replies:
            return short, *(engine_wanted(state) if self.question(state) else ())
        return short, phrase("strategy.reply", colour=Colour(self.rival_colour), move=replies[0])


def problem_act(problem: Problem, theme: str = "") -> Act:
    return PUZZLE(f"{problem.id}/{theme}" if theme else problem.id)


@RETRY.on(Pondering)
def _retry(state: State, screen: Pondering, _: None) -> State:
    if screen.example or not screen.line:
        return state
    return replace(screen.along((), 0), helped=True, revealed=False).shown(state).asking(TO_BOARD)


@HINT.on(Pondering)
def _hint(state: State, screen: Pondering, _: None) -> State:
    if screen.answered_rightly:
        return state
    return replace(screen.along((), 0), hinting=True, helped=True).shown(state)


@SOLUTION.on(Pondering)
def _solution(state: State, screen: Pondering, _: None) -> State:
    return state if screen.answered_rightly else screen.solution().shown(state)


@GOTO.on(Pondering)
def _goto(state: State, screen: Pondering, ply: int) -> State:
    return screen.stepped(state, ply - screen.shown_ply)


@ANALYSE_EXERCISE.on(Pondering)
def _analyse(state: State, screen: Pondering, _: None) -> State:
    return analysed(replace(screen, helped=True).credited(state), screen)
