"""Positions from self-play, each labelled with what a search made of it."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ishiban.engine.estimate import Choice
from ishiban.engine.family import load
from ishiban.engine.kernels.search.search import Search
from ishiban.engine.kernels.search.tree import Tree
from ishiban.engine.kernels.yavalath.kernel import YavalathKernel
from ishiban.games.game import Game, play
from ishiban.games.position import Position

_STRAY = 0.12
"""The share of moves chosen blindly, so that the network also learns what poor moves lead to."""
_RETRIES = 4
"""How often a game takes back a losing move to go on, so that late positions are seen too."""
_HINDSIGHT = 0.7
"""The weight in a position's value of what the searches after its best move found."""


@dataclass(slots=True)
class Sample:
    stage: int
    features: NDArray[np.int16]
    """Five embedding numbers for each empty cell."""
    policy: NDArray[np.float32]
    """The share of the search that each empty cell got; all zero in a lost position."""
    value: float


class SelfPlay:
    def __init__(self, game: Game, kernel: YavalathKernel, nodes: int, dice: random.Random) -> None:
        self._game, self._kernel, self._nodes, self._dice = game, kernel, nodes, dice
        self._tree = Tree()
        self._retries = 0

    def samples(self) -> Iterator[Sample]:
        while True:
            position = self._game.start
            for _ in range(self._dice.choice([1, 2, 2, 2, 3, 4])):
                move = self._dice.choice(self._game.legal_moves(position))
                position = play(self._game, position, move)
            found: list[Sample] = []
            self._retries = _RETRIES
            self._explore(position, found, fresh=True)
            yield from found

    def _explore(self, position: Position, found: list[Sample], fresh: bool = False) -> float:
        """Play on from a position, collecting samples, and return its value for seat 0."""
        kernel, seat = self._kernel, position.seat
        if seat is None:
            return (position.scores() or (0,))[0]
        load(kernel, position)
        priors, _, losers, _ = kernel.judge()
        if losers:
            return float(losers == 2)
        if len(priors) == 1:
            return self._explore(play(self._game, position, *priors), found, fresh)
        stage, features = kernel.describe()
        search = Search(self._tree, kernel, fresh)
        if not search.verdict()[2]:
            search.run(self._nodes, 1 << 30)
        values, _, settled, _ = search.verdict()
        choices = [c for c in map(Choice._make, search.choices()) if not c.losers >> seat & 1]
        if settled:
            choices = [c for c in choices if c.settled and c.values[seat] == values[seat]]
        shares = {choice.move: choice.visits + settled for choice in choices}
        value = values[0] if settled else self._go_on(position, choices, found)
        policy = np.array([shares.get(cell, 0) for cell in features], np.float32)
        table = np.array(list(features.values()), np.int16)
        found.append(Sample(stage, table, policy / max(policy.sum(), 1), abs(seat - value)))
        return value

    def _go_on(self, position: Position, choices: list[Choice], found: list[Sample]) -> float:
        best = max(choices, key=lambda choice: choice.visits)
        value = best.values[0]
        while choices:
            blind = self._dice.random() < _STRAY
            (choice,) = self._dice.choices(choices, [c.visits + 1e-3 for c in choices])
            choice = self._dice.choice(choices) if blind else choice
            before = len(found)
            later = self._explore(play(self._game, position, choice.move), found)
            lost = later == position.seat
            if choice is best:
                value += (later - value) * (_HINDSIGHT / 2 if lost else _HINDSIGHT)
            if not (lost and self._retries and len(found) <= before + 2):
                break
            self._retries -= 1
            choices.remove(choice)
        return value
