"""The list of puzzles, the ways into one, and its buttons."""

import re
from dataclasses import dataclass, replace

from ishiban.games.catalogue import FORMS, game_named
from ishiban.games.refusal import excerpt
from ishiban.records.model.record import ROOT, Record
from ishiban.study.teaching.composed import is_composed, read_composed
from ishiban.study.teaching.practice import (
    ANY,
    Choice,
    daily_for,
    merit,
    puzzle_with,
    suited_puzzle,
)
from ishiban.study.teaching.puzzles import Puzzle
from ishiban.ui.core.actions import Act, Action, Field
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.routes import (
    DAILY,
    GOTO,
    HINT,
    OWN_PUZZLE,
    PRACTISE,
    PUZZLE,
    PUZZLES,
    RETRY,
    RULES,
)
from ishiban.ui.core.state import Screen, State
from ishiban.ui.learn.attempt import Foothold, Stage
from ishiban.ui.learn.defending import Defending
from ishiban.ui.learn.exercise import ANALYSE_EXERCISE, SOLUTION, TO_BOARD, analysed
from ishiban.ui.learn.solving import Solving
from ishiban.ui.learn.strategy import problem_opened

UNFOLD = Action("unfold-band", "")

_OWN = re.compile(r"([0-9]{1,5}):([1-9][0-9]?)")


@dataclass(frozen=True, slots=True)
class PuzzleList(Screen):
    family: str = ""
    """The game whose puzzles are listed first."""
    rules: str = ""
    """The board that was chosen for one of the games."""
    band: str = ""
    """The game and the difficulty whose puzzles are shown one by one."""

    def route(self) -> Act:
        return PUZZLES(f"{self.family}/{self.rules}".removesuffix("/"))


@PUZZLES.anywhere
def _puzzles(state: State, value: str) -> State:
    family, _, rules = value.partition("/")
    return state.showing(PuzzleList(family if family in FORMS else "", rules))


@RULES.on(PuzzleList)
def _board(state: State, screen: PuzzleList, field: Field) -> State:
    return state.showing(replace(screen, rules=field.value))


@UNFOLD.on(PuzzleList)
def _unfold(state: State, screen: PuzzleList, band: str) -> State:
    return state.showing(replace(screen, band="" if band == screen.band else band))


@PUZZLE.anywhere
def _puzzle(state: State, value: str) -> State:
    """The value is an id, and after slashes any theme and rules that the user chose."""
    puzzle_id, *chosen = value.split("/")[:3]
    if is_composed(puzzle_id):
        record, solution = read_composed(puzzle_id)
        return _opened(state, PUZZLE(puzzle_id), record, len(solution), None, solution)
    puzzle = puzzle_with(puzzle_id)
    if puzzle is None:
        alert = phrase("puzzle.unknown", id=excerpt(puzzle_id))
        unknown = replace(state, screen=PuzzleList(), dialog=None, alert=alert)
        return problem_opened(state, value) or unknown
    record, _ = Record.new(game_named(puzzle.rules)).extended(ROOT, puzzle.moves)
    choice = Choice(*chosen) if Choice(*chosen).admits(puzzle) else ANY
    origin = puzzle_act(puzzle, choice)
    return _opened(state, origin, record, puzzle.plies, puzzle, puzzle.solution, choice)


def puzzle_act(puzzle: Puzzle, choice: Choice = ANY) -> Act:
    """A theme that has run out is dropped, and the board is kept."""
    choice = choice if choice.admits(puzzle) else Choice(rules=choice.rules)
    return PUZZLE("/".join([puzzle.id, *choice]).rstrip("/"))


@PRACTISE.anywhere
def _practise(state: State, value: str) -> State:
    family, *chosen = value.split("/")
    choice = Choice(*chosen)
    return state.then(puzzle_act(suited_puzzle(state.progress, family, choice=choice), choice))


@DAILY.anywhere
def _daily(state: State, family: str) -> State:
    return state.then(PUZZLE(daily_for(state.progress, family, state.today).id))


@OWN_PUZZLE.anywhere
def _own_puzzle(state: State, value: str) -> State:
    """The game may have been undone or deleted since the browser's history noted this place."""
    numbers, game = _OWN.fullmatch(value), state.match and state.match.record
    if numbers and game:
        ply, plies = map(int, numbers.groups())
        moves = game.moves_to(game.end())
        record, end = Record.new(game.game, game[ROOT].position).extended(ROOT, moves[:ply])
        if ply <= len(moves) and not record[end].position.over:
            return _opened(state, OWN_PUZZLE(value), record, plies, None, ())
    return replace(state, screen=PuzzleList(), alert=phrase("puzzle.game_changed"))


def _opened(
    state: State,
    origin: Act,
    record: Record,
    plies: int,
    puzzle: Puzzle | None,
    plan: tuple[int, ...],
    choice: Choice = ANY,
) -> State:
    start = record.end()
    screen = (Defending if puzzle and puzzle.horizon else Solving)(
        choice=choice,
        record=record,
        start=start,
        node=start,
        plan=plan,
        origin=origin,
        solution=plan,
        puzzle=puzzle,
        plies=plies,
        foothold=Foothold(start, plan),
        helped=puzzle is not None and bool(merit(state.progress, puzzle)),
    )
    shown = screen.shown(replace(state, dialog=None))
    return shown.asking(TO_BOARD) if isinstance(state.screen, Solving) else shown


def _retry(state: State, screen: Solving, _: None) -> State:
    """Take back a move that failed or is in doubt. Otherwise start again."""
    if screen.stage is Stage.SHOWING or screen.solved or (screen.proven and not screen.failed):
        helped = screen.helped or screen.solved
        screen = replace(screen, foothold=Foothold(screen.start, screen.solution), helped=helped)
    return screen.retried().shown(state).asking(TO_BOARD)


def _goto(state: State, screen: Solving, ply: int) -> State:
    return screen.stepped(state, ply - screen.shown_ply)


def _hint(state: State, screen: Solving, _: None) -> State:
    screen = screen.retried() if screen.failed else screen
    if not screen.user_to_move:
        return state
    return replace(screen, hinting=True, helped=True, viewing=None).shown(state)


def _solution(state: State, screen: Solving, _: None) -> State:
    if screen.solved or screen.stage is Stage.SHOWING:
        return state
    screen = screen if screen.proven and not screen.failed else screen.retried()
    screen = replace(screen, stage=Stage.SHOWING, helped=True, hinting=False, viewing=None)
    return screen.shown(state)


def _analyse(state: State, screen: Solving, _: None) -> State:
    return analysed(replace(screen, helped=True).credited(state), screen)


for _kind in Solving, Defending:
    RETRY.on(_kind)(_retry)
    GOTO.on(_kind)(_goto)
    HINT.on(_kind)(_hint)
    SOLUTION.on(_kind)(_solution)
    ANALYSE_EXERCISE.on(_kind)(_analyse)
