"""Prove a puzzle again. The engine suggests the winner's moves; the plain rules judge them all."""

from itertools import accumulate

from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.games.edgecut import Edgecut
from ishiban.games.game import Game, play
from ishiban.games.position import Position
from ishiban.study.teaching.puzzles import Puzzle
from tools.tactics.wins import first_win

_COMPILED_SIZE = 8
"""From this Edgecut board on, a plain compiled search tries the last five plies."""


def positions(game: Game, moves: tuple[int, ...]) -> list[Position]:
    """Return the start and the position after each move."""
    return list(accumulate(moves, lambda at, move: play(game, at, move), initial=game.start))


class Retrial:
    def __init__(self, engine: Engine, puzzle: Puzzle) -> None:
        self._engine = engine
        self._puzzle = puzzle
        self._game = game_named(puzzle.rules)
        self._start = positions(self._game, puzzle.moves)[-1]
        self._winner = (self._start.seat or 0) ^ bool(puzzle.horizon)
        self._last_blow = puzzle.solution[-1]
        self._won: set[tuple[bytes, int]] = set()

    def solution_wins(self) -> bool:
        """Say if the first move wins in time against every defence."""
        puzzle = self._puzzle
        return self._wins(self._start, puzzle.moves, puzzle.solution[0], puzzle.plies)

    def other_moves_lose(self) -> bool:
        """Say if the opponent wins in time after every move but the defence."""
        game, puzzle = self._game, self._puzzle
        return all(
            self._answered(play(game, self._start, move), (*puzzle.moves, move), puzzle.horizon)
            for move in game.legal_moves(self._start)
            if move != puzzle.solution[0]
        )

    def winning_moves(self) -> list[int]:
        """List the first moves that win in time, with no engine. It suits three plies at most."""
        game, start = self._game, self._start
        left = self._puzzle.plies - 1
        return [m for m in game.legal_moves(start) if self._minimax(play(game, start, m), left)]

    def _minimax(self, position: Position, plies: int) -> bool:
        if position.over or not plies:
            return position.winner == self._winner
        game, choice = self._game, any if position.seat == self._winner else all
        return choice(
            self._minimax(play(game, position, move), plies - 1)
            for move in game.legal_moves(position)
        )

    def _wins(self, position: Position, moves: tuple[int, ...], move: int, plies: int) -> bool:
        """Say if a move of the winner's ends the game in its favour within so many plies."""
        game = self._game
        if plies == 5 and isinstance(game, Edgecut) and game.size >= _COMPILED_SIZE:
            return first_win(game, position, [move]) is not None
        after = play(game, position, move)
        if after.over or plies == 1:
            self._last_blow = move
            return after.winner == self._winner
        if (after.stones, plies) not in self._won:
            for reply in game.legal_moves(after):
                if not self._answered(play(game, after, reply), (*moves, move, reply), plies - 2):
                    return False
            self._won.add((after.stones, plies))
        return True

    def _answered(self, position: Position, moves: tuple[int, ...], plies: int) -> bool:
        game, seat = self._game, self._winner
        if position.over or not plies:
            return position.winner == seat
        blow = self._last_blow
        if blow in game.legal_moves(position) and play(game, position, blow).winner == seat:
            return True
        answer = self._engine.solve(Request(0, game.name, moves=moves, within=plies, attacker=seat))
        if answer.proof is None or answer.move is None:
            return False
        return self._wins(position, moves, answer.move, plies)
