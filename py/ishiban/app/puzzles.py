"""The list of puzzles, the ways into one, and its buttons."""

import re
from dataclasses import dataclass, replace

from ishiban.app.actions import Actions
from ishiban.app.attempt import Foothold, Stage
from ishiban.app.events import Act
from ishiban.app.exercise import TO_BOARD
from ishiban.app.matches import begun
from ishiban.app.phrase import phrase
from ishiban.app.solving import Solving
from ishiban.app.state import Screen, State
from ishiban.games.catalogue import OPTIONS, game_named
from ishiban.games.refusal import excerpt
from ishiban.records.record import ROOT, Record
from ishiban.study.practice import merit, puzzle_with
from ishiban.study.puzzles import Puzzle

actions = Actions()

_OWN = re.compile(r"([0-9]{1,5}):([1-9][0-9]?)")


@dataclass(frozen=True, slots=True)
class PuzzleList(Screen):
    family: str = ""
    """The game whose puzzles are listed, or nothing for all."""

    def route(self) -> Act:
        return Act("puzzles", self.family)


@actions.anywhere("puzzles")
def _puzzles(state: State, family: str) -> State:
    return state.showing(PuzzleList(family if family in OPTIONS else ""))


@actions.anywhere("puzzle")
def _puzzle(state: State, puzzle_id: str) -> State:
    puzzle = puzzle_with(puzzle_id)
    if puzzle is None:
        alert = phrase("puzzle.unknown", id=excerpt(puzzle_id))
        return replace(state, screen=PuzzleList(), dialog=None, alert=alert)
    record, _ = Record.new(game_named(puzzle.rules)).extended(ROOT, puzzle.moves)
    return _opened(state, Act("puzzle", puzzle.id), record, puzzle.plies, puzzle)


@actions.anywhere("own-puzzle")
def _own_puzzle(state: State, value: str) -> State:
    """The game may have been undone or deleted since the browser's history noted this place."""
    numbers, game = _OWN.fullmatch(value), state.match and state.match.record
    if numbers and game:
        ply, plies = map(int, numbers.groups())
        moves = game.moves_to(game.end())
        record, end = Record.new(game.game, game[ROOT].position).extended(ROOT, moves[:ply])
        if ply <= len(moves) and not record[end].position.over:
            return _opened(state, Act("own-puzzle", value), record, plies, None)
    return replace(state, screen=PuzzleList(), alert=phrase("puzzle.game_changed"))


def _opened(state: State, origin: Act, record: Record, plies: int, puzzle: Puzzle | None) -> State:
    start, plan = record.end(), puzzle.solution if puzzle else ()
    screen = Solving(
        record=record,
        start=start,
        node=start,
        plan=plan,
        origin=origin,
        puzzle=puzzle,
        plies=plies,
        foothold=Foothold(start, plan),
        helped=puzzle is not None and bool(merit(state.progress, puzzle)),
    )
    shown = screen.shown(replace(state, dialog=None))
    return shown.asking(TO_BOARD) if isinstance(state.screen, Solving) else shown


@actions.on(Solving, "retry")
def _retry(state: State, screen: Solving, _: str) -> State:
    """Take back a move that failed or is in doubt. Otherwise start again."""
    if screen.stage is Stage.SHOWING or screen.solved or (screen.proven and not screen.failed):
        plan = screen.puzzle.solution if screen.puzzle else ()
        helped = screen.helped or screen.solved
        screen = replace(screen, foothold=Foothold(screen.start, plan), helped=helped)
    return screen.retried().shown(state).asking(TO_BOARD)


@actions.on(Solving, "goto")
def _goto(state: State, screen: Solving, ply: str) -> State:
    return screen.stepped(state, int(ply) - screen.shown_ply)


@actions.on(Solving, "hint")
def _hint(state: State, screen: Solving, _: str) -> State:
    screen = screen.retried() if screen.failed else screen
    if not screen.user_to_move:
        return state
    return replace(screen, hinting=True, helped=True, viewing=None).shown(state)


@actions.on(Solving, "solution")
def _solution(state: State, screen: Solving, _: str) -> State:
    if screen.solved or screen.stage is Stage.SHOWING:
        return state
    screen = screen if screen.proven and not screen.failed else screen.retried()
    screen = replace(screen, stage=Stage.SHOWING, helped=True, hinting=False, viewing=None)
    return screen.shown(state)


@actions.on(Solving, "analyse-puzzle")
def _analyse(state: State, screen: Solving, _: str) -> State:
    """Open the moves so far on the analysis board, as a game of their own."""
    record = screen.record.promoted(screen.node)
    state = replace(screen, helped=True).credited(state)
    return begun(state, record, study=True).following(Act("analyse"))
