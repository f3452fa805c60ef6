"""All that a puzzle claims, tried again."""

from dataclasses import replace

from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.study.teaching.puzzles import Puzzle
from tools.puzzles.mine import has_one_solution
from tools.puzzles.proof import Retrial, positions
from tools.puzzles.themes import themes_of


def fault_of(engine: Engine, puzzle: Puzzle) -> str:
    """Say what is wrong with a puzzle, or nothing."""
    if puzzle.themes != themes_of(puzzle):
        return "its themes are not those of its solution"
    if not has_one_solution(engine, puzzle):
        return "another first move will do, or is slow to refute"
    if puzzle.horizon:
        return "" if Retrial(engine, puzzle).other_moves_lose() else "another move holds"
    seat = positions(game_named(puzzle.rules), puzzle.moves)[-1].seat
    request = Request(0, puzzle.rules, moves=puzzle.moves, attacker=seat)
    proof = engine.solve(replace(request, within=puzzle.plies)).proof
    if proof is None or proof.plies != puzzle.plies:
        return f"the shortest win is not of {puzzle.plies} plies"
    return "" if Retrial(engine, puzzle).solution_wins() else "a defence holds"
