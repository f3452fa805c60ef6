"""Rate each rung of a scale by matches against the one below."""

import random
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import log, log2, sqrt

import numpy as np

from ishiban.cli.match.openings import random_opening
from ishiban.engine.family import Level
from ishiban.engine.messages import Request
from ishiban.engine.service import Engine, Task
from ishiban.games.game import Game
from ishiban.games.position import Position
from tools.playing import engine_player, play_round
from tools.toolchain.cache import digest

LEAST_GAMES = 20
"""A step with fewer, over all the sizes that share its settings, is extrapolated."""
_LEAST_STEP = 20
_FADING = 0.85
"""Each further doubling of the nodes is taken to gain this share of what the last did."""
_POINTS = 400 / log(10)
"""In one unit of log odds."""
_OWN_GROWTH = 60 / _POINTS
"""How far a step's growth with ln(cells) is expected to lie from that of the others."""


@dataclass(slots=True)
class Step:
    """The upper rung's results, with the lower in every other seat."""

    games: int = 0
    points: float = 0.0
    seconds: float = 0.0
    """The CPU time of a game, lately; 0 if not known."""


class Fixed(Engine):
    """An engine that plays at the settings that it was last given."""

    level = Level()

    def make_task(self, request: Request, game: Game, position: Position, level: Level) -> Task:
        return super().make_task(request, game, position, self.level)

    def fingerprint(self, game: Game, level: Level) -> str:
        """Name some settings and the way that they search, which a new network changes."""
        self.level, opening = replace(level, nodes=60), random_opening(game, 4, random.Random(0))
        answer = self.solve(Request(0, game.name, moves=opening, book=False, lines=5))
        visits = sorted((line.moves, line.visits) for line in answer.lines)
        return digest([repr((level.nodes, level.temperature, level.options, visits))])[:8]


def measure(
    game: Game, rungs: Sequence[Level], steps: Sequence[Step], seconds: float, most_games: int
) -> Iterator[None]:
    """Share CPU time among the steps, the cheap ones getting more games; yield after each round."""
    seats, end = len(game.start.colours), time.process_time() + seconds
    lower, upper = Fixed(), Fixed()
    while (left := end - time.process_time()) > 0:
        costs = _costs(rungs, steps)
        wanting = [
            index
            for index, step in enumerate(steps)
            if step.games < most_games
            and costs[index] * max(LEAST_GAMES - step.games, seats) < left
        ]
        if not wanting:
            return
        index = min(wanting, key=lambda i: max(steps[i].games - LEAST_GAMES, 0) * sqrt(costs[i]))
        step, began = steps[index], time.process_time()
        lower.level, upper.level = rungs[index : index + 2]
        dice = random.Random(f"{index} {step.games}")
        first, second = (engine_player(engine, game, dice) for engine in (upper, lower))
        step.points = round(step.points + sum(play_round(game, first, second, dice)), 2)
        step.games += seats
        spent = (time.process_time() - began) / seats
        step.seconds = round(0.8 * (step.seconds or spent) + 0.2 * spent, 4)
        yield


def _costs(rungs: Sequence[Level], steps: Sequence[Step]) -> list[float]:
    """Return the seconds of a game. Those of an untried step are guessed from the one below."""
    costs = [0.0]
    for (low, high), step in zip(pairwise(rungs), steps, strict=True):
        guess = costs[-1] * max(2 ** _doublings(low, high), 1)
        costs.append(step.seconds or guess)
    return costs[1:]


def _doublings(low: Level, high: Level) -> float:
    return log2((high.nodes or 1) / (low.nodes or 1))


def gains(boards: Mapping[int, Sequence[Step]], seats: int, cells: int) -> dict[int, float]:
    """Return the points of each step that has games enough, on a board of so many cells.

    `boards` has the same steps on boards of several sizes, by their cells. A longer game adds up
    more small differences, so this is a logistic regression in which a step grows with ln(cells).
    """
    count = len(next(iter(boards.values())))
    known = [i for i in range(count) if sum(b[i].games for b in boards.values()) >= LEAST_GAMES]
    played = [
        (own, log(size / cells), steps[index])
        for size, steps in boards.items()
        for own, index in zip(np.eye(len(known)), known, strict=True)
        if steps[index].games
    ]
    if not played:
        return {}
    design = np.array([[*own, *(own * size), size] for own, size, _ in played])
    games, points = np.array([(s.games + 1, s.points + 1 / seats) for *_, s in played]).T
    prior = np.diag([0] * len(known) + [_OWN_GROWTH**-2] * len(known) + [1])
    odds = np.zeros(len(prior))
    for _ in range(20):  # Newton's method
        share = 1 / (1 + (seats - 1) * np.exp(-design @ odds))
        curvature = design.T * (games * share * (1 - share)) @ design + prior
        odds += np.linalg.solve(curvature, design.T @ (points - games * share) - prior @ odds)
    return dict(zip(known, (_POINTS * odds).tolist(), strict=False))


def added_up(rungs: Sequence[Level], known: Mapping[int, float], lowest: int) -> tuple[int, ...]:
    """Rate the rungs. A step that was too dear to play gains by its doublings of the nodes."""
    steps, rate = [], 0.0
    for index, (low, high) in enumerate(pairwise(rungs)):
        doublings = _doublings(low, high)
        if (gain := known.get(index)) is None:
            gain = rate * _FADING * (1 - _FADING**doublings) / (1 - _FADING)
            rate *= _FADING**doublings
        elif doublings >= 1:
            rate = (rate + gain / doublings) / 2 if rate else gain / doublings
        steps.append(max(round(gain / 10) * 10, _LEAST_STEP))
    return tuple(accumulate(steps, initial=lowest))
