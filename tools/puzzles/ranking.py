"""How hard a puzzle is, by a formula."""

import math
from collections.abc import Iterable
from dataclasses import replace

from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.games.position import Position
from ishiban.games.yavalath import Yavalath
from ishiban.study.teaching.puzzles import DIFFICULTIES, Puzzle
from tools.puzzles.oracle import Oracle
from tools.puzzles.proof import positions
from tools.puzzles.themes import themes_of

_AMPLE_WORK = 60_000_000
_POINTS_A_PLY = 60


def ranked(engine: Engine, found: Iterable[Puzzle]) -> list[Puzzle]:
    """Rate and describe the new ones, and make each fifth of the order one difficulty."""
    rated = [p if p.rating else _described(engine, p) for p in found]
    rated.sort(key=lambda puzzle: (puzzle.rating, puzzle.id))
    return [
        replace(puzzle, difficulty=DIFFICULTIES[rank * len(DIFFICULTIES) // len(rated)])
        for rank, puzzle in enumerate(rated)
    ]


def _described(engine: Engine, puzzle: Puzzle) -> Puzzle:
    return replace(puzzle, rating=_rating(engine, puzzle), themes=themes_of(puzzle))


def has_threat(game: Yavalath, position: Position) -> bool:
    return any(game.winning_cells(position.stones, colour) for colour in position.colours)


def quiet_moves(puzzle: Puzzle) -> list[bool]:
    """Say of each of the winner's moves if it leaves the loser free. Edgecut forces no reply."""
    game = game_named(puzzle.rules)
    reached = positions(game, puzzle.moves + puzzle.solution)[len(puzzle.moves) + 1 :: 2]
    return [
        isinstance(game, Yavalath) and not position.over and not has_threat(game, position)
        for position in reached
    ]


def _rating(engine: Engine, puzzle: Puzzle) -> int:
    """Rate a puzzle by its length, its quiet moves, and how much there is to look through."""
    game = game_named(puzzle.rules)
    start = positions(game, puzzle.moves)[-1]
    oracle, legal = Oracle(engine, game, start, _AMPLE_WORK), game.legal_moves(start)
    if puzzle.horizon:
        oracle.shortest([*puzzle.solution], 1 - oracle.seat, puzzle.horizon)
        length = puzzle.horizon + 2
    else:
        oracle.shortest([], oracle.seat, puzzle.plies)
        length = puzzle.plies + 3 * sum(quiet_moves(puzzle))
    breadth = math.log2(oracle.nodes * len(legal)) / 2
    if isinstance(game, Yavalath):
        effort = length + breadth + len(puzzle.moves) / 8
    else:  # no reply is forced, so each ply takes twice the reading
        effort = 2 * length + breadth + len(game.rows) / 3
    return 400 + round(_POINTS_A_PLY * effort)
