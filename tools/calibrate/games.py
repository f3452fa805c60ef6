"""Games in this process, at any settings."""

import random
import time
from collections.abc import Sequence
from dataclasses import replace

from ishiban.engine.family import Level
from ishiban.engine.messages import Answer, Request
from ishiban.engine.service import Engine, Task
from ishiban.games.game import Game, play
from ishiban.games.position import Position
from tools.match import openings
from tools.toolchain.cache import digest


class Table(Engine):
    """An engine that plays every seat, each at settings of its own. It uses no book or clock."""

    def __init__(self) -> None:
        super().__init__(time.process_time)
        self._level = Level()

    def make_task(self, request: Request, game: Game, position: Position, level: Level) -> Task:
        return super().make_task(request, game, position, self._level)

    def ask(
        self, game: Game, moves: Sequence[int], level: Level, seed: int, lines: int = 1
    ) -> Answer:
        self._level = level
        return self.solve(
            Request(0, game.name, "", tuple(moves), seed=seed, book=False, lines=lines)
        )

    def play_game(
        self, game: Game, opening: Sequence[int], levels: Sequence[Level], dice: random.Random
    ) -> tuple[tuple[float, ...], list[Answer]]:
        """Return each seat's share of the point, and the answers that made the game."""
        position, moves, answers = game.start, list(opening), []
        for move in moves:
            position = play(game, position, move)
        while position.seat is not None:
            answer = self.ask(game, moves, levels[position.seat], dice.getrandbits(31))
            assert answer.move is not None
            position = play(game, position, answer.move)
            moves.append(answer.move)
            answers.append(answer)
        return position.scores() or (), answers

    def fingerprint(self, game: Game, level: Level) -> str:
        """Name some settings and the way that they search, which a new network changes."""
        opening = next(openings.at_random(game, 4, 0))
        answer = self.ask(game, opening, replace(level, nodes=60), 0, lines=5)
        visits = sorted((line.moves, line.visits) for line in answer.lines)
        return digest([repr((level.nodes, level.temperature, level.options, visits))])[:8]
