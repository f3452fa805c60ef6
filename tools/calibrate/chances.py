"""Fit the power that turns a search's values into the scores that its play really gets."""

import random
import time
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ishiban.cli.match.openings import random_opening
from ishiban.cli.match.playing import play_out
from ishiban.engine.chances import Confidence, power_at
from ishiban.engine.messages import Answer
from ishiban.engine.service import Engine
from ishiban.games.game import Game
from tools.playing import engine_player

Played = dict[str, Any]
"""A game: its `nodes` a move, its `scores`, and the `values` of each unproven position."""
Floats = NDArray[np.float64]

_GROWTH, _SPREAD = 0.2, 0.05
"""How the power grows with ln(nodes) on the boards for two whose games are quick."""


def self_play(game: Game, budgets: Sequence[int], seconds: float, seed: int) -> Iterator[Played]:
    """Give each budget an equal share of the time."""
    engine, dice, spent = Engine(), random.Random(seed), dict.fromkeys(budgets, 0.0)
    while sum(spent.values()) < seconds:
        nodes, began = min(spent, key=spent.__getitem__), time.process_time()
        opening, answers = random_opening(game, dice.randint(1, 4), dice), list[Answer]()
        player = engine_player(engine, game, dice, answers.append, nodes=nodes)
        scores = play_out(game, [player], opening).scores
        values = [a.chances for a in answers if a.nodes == nodes and not a.proof]
        spent[nodes] += time.process_time() - began
        yield {"nodes": nodes, "scores": scores, "values": np.round(values, 4).tolist()}


def _shown(games: Sequence[Played], confidence: Confidence) -> tuple[Floats, Floats]:
    """Return the engine's `shown` for all positions at once, and the scores, by seat."""
    counts = [len(game["values"]) for game in games]
    values = np.array([each for game in games for each in game["values"]])
    power = np.repeat([power_at(confidence, game["nodes"]) for game in games], counts)
    odds = values.clip(1e-4) ** power[:, None]
    shares = odds / odds.sum(1, keepdims=True)
    if len(confidence) > 2:
        most = shares.max(1, keepdims=True)
        held = (1 + (2 * most - 1).clip(0) ** confidence[2]) / 2
        restrained = np.where(shares == most, held, shares * (1 - held) / (1 - most).clip(1e-9))
        shares = np.where((most > 0.5) & (values.min(1, keepdims=True) > 0), restrained, shares)
    return shares, np.repeat([g["scores"] for g in games], counts, 0)


def fit(games: Sequence[Played]) -> Confidence:
    """Find the likeliest numbers, by steps that shrink. More nodes never make a value less sure.

    Each game counts as one result. Long games at many nodes are too few to show the growth, so
    for two seats it is drawn towards that of the other boards.
    """

    def loss(confidence: Confidence) -> float:
        shown, scores = _shown(games, confidence)
        misfit = float(-(scores * np.log(shown.clip(1e-3))).sum()) * len(games) / len(shown)
        return misfit + (count == 2) * ((confidence[1] - _GROWTH) / _SPREAD) ** 2 / 2

    count = len(games[0]["scores"])
    best: Confidence = (1.0, 0.0, 1.0)[:count]
    for size in (0.4, 0.1, 0.02):
        while True:
            near = [
                tuple(round(best[at] + size * way * move[at], 3) for at in range(count))
                for move in ((1, 0, 0), (-0.7, 0.1, 0), (0, 0, 1))
                for way in (0, 1, -1)
            ]
            found = min(
                (each for each in near if power_at(each, 1) >= 0.5 and each[1] >= 0), key=loss
            )
            if found == best:
                break
            best = found
    return best


def tenths(games: Sequence[Played], confidence: Confidence) -> Iterator[str]:
    """Compare the shown chances with the scores. Positions of one game are far from independent."""
    shown, scores = _shown(games, confidence)
    for tenth in range(10):
        if (inside := np.minimum(shown * 10, 9).astype(int) == tenth).any():
            said, got = shown[inside].mean(), scores[inside].mean()
            yield f"shown {said:4.0%}, scored {got:4.0%} in {inside.sum():,} positions"
