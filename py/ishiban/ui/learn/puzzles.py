"""The list of puzzles, the ways into one, and its buttons."""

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
from ishiban.ui.core.routes import DAILY, PRACTISE, PUZZLE, PUZZLES, RULES
from ishiban.ui.core.state import Screen, State
from ishiban.ui.learn.attempt import Foothold
from ishiban.ui.learn.defending import Defending
from ishiban.ui.learn.solving import Solving
from ishiban.ui.learn.strategy import problem_opened

UNFOLD = Action("unfold-band", "")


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
        return _win(PUZZLE(puzzle_id), *read_composed(puzzle_id)).opened(state)
    puzzle = puzzle_with(puzzle_id)
    if puzzle is None:
        alert = phrase("puzzle.unknown", id=excerpt(puzzle_id))
        unknown = replace(state, screen=PuzzleList(), dialog=None, alert=alert)
        return problem_opened(state, value) or unknown
    record, end = Record.new(game_named(puzzle.rules)).extended(ROOT, puzzle.moves)
    choice = Choice(*chosen) if Choice(*chosen).admits(puzzle) else ANY
    origin = puzzle_act(puzzle, choice)
    screen: Solving | Defending = _win(origin, record, puzzle.solution)
    if puzzle.horizon:
        screen = Defending(origin=origin, record=record, start=end, node=end, puzzle=puzzle)
    helped = bool(merit(state.progress, puzzle))
    return replace(screen, puzzle=puzzle, choice=choice, helped=helped).opened(state)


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


def _win(origin: Act, record: Record, solution: tuple[int, ...]) -> Solving:
    start = record.end()
    return Solving(
        origin=origin,
        record=record,
        start=start,
        node=start,
        plan=solution,
        solution=solution,
        foothold=Foothold(start, solution),
    )
