"""Fit the power that turns a search's values into the scores that its play really gets."""

import random
import time
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ishiban.engine.family import Level
from ishiban.games.game import Game
from tools.calibrate.games import Table
from tools.match import openings

Played = dict[str, Any]
"""A game: its `nodes` a move, its `scores`, and the `values` of each unproven position."""
Floats = NDArray[np.float64]


def self_play(
    table: Table, game: Game, budgets: Sequence[int], seconds: float, seed: int
) -> Iterator[Played]:
    """Give each budget an equal share of the time."""
    dice, spent = random.Random(seed), dict.fromkeys(budgets, 0.0)
    while sum(spent.values()) < seconds:
        nodes, began = min(spent, key=spent.__getitem__), time.process_time()
        opening = next(openings.at_random(game, dice.randint(1, 4), dice.getrandbits(32)))
        levels = [Level(nodes)] * len(game.start.colours)
        scores, answers = table.play_game(game, opening, levels, dice)
        values = [a.chances for a in answers if a.nodes == nodes and not a.proof]
        spent[nodes] += time.process_time() - began
        yield {"nodes": nodes, "scores": scores, "values": np.round(values, 4).tolist()}


def _shown(games: Sequence[Played], confidence: tuple[float, float]) -> tuple[Floats, Floats]:
    """Return the chances as they would be shown, and the scores, by position and seat."""
    counts = [len(game["values"]) for game in games]
    values = np.array([each for game in games for each in game["values"]])
    power = confidence[0] + confidence[1] * np.log(np.repeat([g["nodes"] for g in games], counts))
    odds = values.clip(1e-4) ** power[:, None]
    return odds / odds.sum(1, keepdims=True), np.repeat([g["scores"] for g in games], counts, 0)


def fit(games: Sequence[Played]) -> tuple[float, float]:
    """Find the likeliest pair, by steps that shrink. More nodes never make a value less sure."""

    def loss(confidence: tuple[float, float]) -> float:
        shown, scores = _shown(games, confidence)
        return float(-(scores * np.log(shown.clip(1e-3))).sum())

    best = (1.0, 0.0)
    for size in (0.4, 0.1, 0.02):
        while True:
            moves = ((0, 0), (1, 0), (-1, 0), (-0.7, 0.1), (0.7, -0.1))
            near = [(round(best[0] + size * a, 3), round(best[1] + size * b, 3)) for a, b in moves]
            found = min((pair for pair in near if pair[0] >= 0.5 and pair[1] >= 0), key=loss)
            if found == best:
                break
            best = found
    return best


def tenths(games: Sequence[Played], confidence: tuple[float, float]) -> Iterator[str]:
    """Compare the shown chances with the scores. Positions of one game are far from independent."""
    shown, scores = _shown(games, confidence)
    for tenth in range(10):
        if (inside := np.minimum(shown * 10, 9).astype(int) == tenth).any():
            said, got = shown[inside].mean(), scores[inside].mean()
            yield f"shown {said:4.0%}, scored {got:4.0%} in {inside.sum():,} positions"
