"""A stored game of Edgecut self-play, and the lessons drawn from it.

A record has `rules`, `winner` (None if it was cut short) and `turns`. A turn has the `move` played,
the search's `black_chance`, and `visits`: each searched move, its visits and the mover's chance.
"""

from collections.abc import Sequence
from math import exp
from typing import Any, NamedTuple

from ishiban.games.catalogue import game_named
from ishiban.games.edgecut import Edgecut
from tools.training.subject import Record

_TRUST_IN_FUTURE = 0.8
"""The λ of TD(λ): a position's target is this much the next one's, and the rest its own search."""
_GREED = 8.0
"""Visits follow the priors closely, so the policy's target also leans on the moves' values."""
_SIDE_LINE_VISITS = 20
"""The best move that was not played teaches its value, if it had this many visits."""


class Sample(NamedTuple):
    game: Edgecut
    stones: bytes
    side: int
    chance: float
    policy: Sequence[tuple[int, float]]
    """Each move's share. Empty where only the value is known."""


def edgecut_named(name: str) -> Edgecut:
    game = game_named(name)
    if not isinstance(game, Edgecut):
        raise ValueError(f"{name} is not Edgecut")
    return game


def samples_of(record: Record) -> list[Sample]:
    game, turns = edgecut_named(record["rules"]), record["turns"]
    samples, stones = [], game.start.stones
    for ply, (turn, target) in enumerate(zip(turns, _targets(record), strict=True)):
        side = ply % 2
        if visits := turn["visits"]:
            samples.append(Sample(game, stones, side, abs(side - target), _policy(visits)))
            others = [tried for tried in visits if tried[0] != turn["move"] and len(tried) > 2]
            move, count, chance = max(others, key=lambda tried: tried[1], default=(0, 0, 0))
            if count >= _SIDE_LINE_VISITS:
                samples.append(Sample(game, game.swapped(stones, move), 1 - side, 1 - chance, ()))
        stones = game.swapped(stones, turn["move"])
    return samples


def _targets(record: Record) -> list[float]:
    """Return Black's chance at each turn. What followed a poor move says little of the position."""
    turns, winner, targets = record["turns"], record["winner"], []
    target = turns[-1]["black_chance"] if winner is None else 1.0 - winner
    for ply, turn in reversed(list(enumerate(turns))):
        own = abs(ply % 2 - turn["black_chance"])
        played = next((t[2] for t in turn["visits"] if t[0] == turn["move"] and len(t) > 2), own)
        target = min(max(target + (own - played) * (1 - 2 * (ply % 2)), 0.0), 1.0)
        target = _TRUST_IN_FUTURE * target + (1 - _TRUST_IN_FUTURE) * turn["black_chance"]
        targets.append(target)
    return targets[::-1]


def _policy(visits: list[Any]) -> list[tuple[int, float]]:
    """A first visit is only a look, and counts for little."""
    weights = [(move, (count - 0.8) * exp(_GREED * sum(chance))) for move, count, *chance in visits]
    total = sum(weight for _, weight in weights)
    return [(move, weight / total) for move, weight in weights if weight > total / 500]
