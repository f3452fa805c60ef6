"""Yavalath positions from self-play, each labelled with what a search made of it."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ishiban.cli.match.openings import random_opening
from ishiban.cli.match.playing import play_out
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
_AS_GOOD = 0.03
"""With three seats no move is clearly best, so hindsight also follows those this close to it."""

Values = Sequence[float]


class Lesson(NamedTuple):
    """What is stored of a position."""

    stones: str
    seat: int
    visits: list[tuple[int, int]]
    """Empty in a lost position."""
    values: Values
    """Each seat's share of the point."""


@dataclass(slots=True)
class Sample:
    stage: int
    features: NDArray[np.int16]
    """The embedding numbers of each empty cell."""
    policy: NDArray[np.float32]
    """The share of the search that each empty cell got; all zero in a lost position."""
    values: Values
    """In playing order from the mover."""


def sample_of(
    kernel: YavalathKernel, stones: bytes, seat: int, shares: Mapping[int, float], values: Values
) -> Sample:
    kernel.load(stones, seat, (1, 2, 3)[: len(values)], 0)
    stage, features = kernel.describe()
    policy = np.array([shares.get(c, 0) for c, stone in enumerate(stones) if not stone], np.float32)
    policy /= max(policy.sum(), 1)
    return Sample(stage, np.array(features, np.int16), policy, [*values[seat:], *values[:seat]])


class SelfPlay:
    """With three seats a game ends when one is out, and the network for two judges the rest."""

    def __init__(self, game: Game, kernel: YavalathKernel, nodes: int, dice: random.Random) -> None:
        self._game, self._kernel, self._nodes, self._dice = game, kernel, nodes, dice
        self._tree = Tree()
        self._retries = 0

    def games(self) -> Iterator[list[Lesson]]:
        while True:
            opening = random_opening(self._game, self._dice.choice([1, 2, 2, 2, 3, 4]), self._dice)
            position = play_out(self._game, (), opening).position
            found: list[Lesson] = []
            self._retries = _RETRIES
            self._explore(position, found, fresh=True)
            yield found

    def _explore(self, position: Position, found: list[Lesson], fresh: bool = False) -> Values:
        """Play on from a position, collecting lessons, and return its values."""
        kernel, seat = self._kernel, position.seat
        if seat is None:
            return position.scores() or ()
        load(kernel, position)
        priors, _, losers, _ = kernel.judge()
        if losers.bit_count() == kernel.seats - 1:
            return [float(not losers >> each & 1) for each in range(kernel.seats)]
        if len(priors) == 1:
            return self._explore(play(self._game, position, *priors), found, fresh)
        search = Search(self._tree, kernel, fresh)
        if not search.verdict()[2]:
            search.run(self._nodes, 1 << 30)
        values, losers, settled, _ = search.verdict()
        if position.out:
            return values
        choices = [c for c in map(Choice._make, search.choices()) if not c.losers >> seat & 1]
        if settled:
            choices = [c for c in choices if c.settled and c.values[seat] == values[seat]]
        visits = [(c.move, c.visits + settled) for c in choices if c.visits + settled]
        if choices and not settled:
            values = self._go_on(position, seat, choices, found)
        found.append(
            Lesson(position.stones.hex()[1::2], seat, visits, [round(v, 4) for v in values])
        )
        return values

    def _go_on(
        self, position: Position, seat: int, choices: list[Choice], found: list[Lesson]
    ) -> list[float]:
        best = max(choices, key=lambda choice: choice.visits)
        values, trio = best.values, len(best.values) == 3
        while choices:
            blind = self._dice.random() < _STRAY
            (choice,) = self._dice.choices(choices, [c.visits + 1e-3 for c in choices])
            choice = self._dice.choice(choices) if blind else choice
            before = len(found)
            later = self._explore(play(self._game, position, choice.move), found)
            lost = later[seat] == 0
            if choice is best or (trio and choice.values[seat] > best.values[seat] - _AS_GOOD):
                weight = _HINDSIGHT / 2 if lost else _HINDSIGHT
                values = [v + (after - v) * weight for v, after in zip(values, later, strict=True)]
            if not (lost and self._retries and len(found) <= before + 2):
                break
            self._retries -= 1
            choices.remove(choice)
        return values
