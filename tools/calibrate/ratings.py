"""Rate each rung of a scale by matches against the one below."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import log2, sqrt

from ishiban.engine.family import Level
from ishiban.games.game import Game
from tools.calibrate.games import Table
from tools.match import openings
from tools.match.rating import elo

LEAST_GAMES = 20
"""A step with fewer is extrapolated."""
_LEAST_STEP = 20
_FADING = 0.85
"""Each further doubling of the nodes is taken to gain this share of what the last did."""


@dataclass(slots=True)
class Step:
    """The upper rung's results, with the lower in every other seat."""

    games: int = 0
    points: float = 0.0
    seconds: float = 0.0
    """The CPU time of a game, lately; 0 if not known."""


def measure(
    table: Table,
    game: Game,
    rungs: Sequence[Level],
    steps: Sequence[Step],
    seconds: float,
    most_games: int,
    save: Callable[[], None],
) -> None:
    """Share CPU time among the steps, so that the cheap ones get more games."""
    seats, end = len(game.start.colours), time.process_time() + seconds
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
        dice = random.Random(f"{index} {step.games}")
        opening = next(openings.at_random(game, 2, dice.getrandbits(32)))
        lineups = ([rungs[index + (s == own)] for s in range(seats)] for own in range(seats))
        scores = [table.play_game(game, opening, lineup, dice)[0] for lineup in lineups]
        step.points = round(step.points + sum(scores[own][own] for own in range(seats)), 2)
        step.games += seats
        spent = (time.process_time() - began) / seats
        step.seconds = round(0.8 * (step.seconds or spent) + 0.2 * spent, 4)
        save()


def _costs(rungs: Sequence[Level], steps: Sequence[Step]) -> list[float]:
    """Return the seconds of a game. Those of an untried step are guessed from the one below."""
    costs = [0.0]
    for (low, high), step in zip(pairwise(rungs), steps, strict=True):
        guess = costs[-1] * max(2 ** _doublings(low, high), 1)
        costs.append(step.seconds or guess)
    return costs[1:]


def _doublings(low: Level, high: Level) -> float:
    return log2((high.nodes or 1) / (low.nodes or 1))


def fitted(rungs: Sequence[Level], steps: Sequence[Step], seats: int, lowest: int) -> list[int]:
    """Add up the steps. One that was too dear to play gains by its doublings of the nodes."""
    gains, rate = [], 0.0
    for (low, high), step in zip(pairwise(rungs), steps, strict=True):
        doublings = _doublings(low, high)
        if step.games >= LEAST_GAMES:
            gain = elo((step.points + 1 / seats) / (step.games + 1), seats)
            if doublings >= 1:
                rate = (rate + gain / doublings) / 2 if rate else gain / doublings
        else:
            gain = rate * _FADING * (1 - _FADING**doublings) / (1 - _FADING)
            rate *= _FADING**doublings
        gains.append(max(round(gain / 10) * 10, _LEAST_STEP))
    return list(accumulate(gains, initial=lowest))
