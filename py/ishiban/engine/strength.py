"""From a point on the scale to the settings of a search."""

import random
from bisect import bisect
from dataclasses import asdict, replace
from typing import Any

from ishiban.engine.family import Family, Level, Options
from ishiban.engine.scale import scale_of
from ishiban.games.game import Game

_FEW_NODES = 8
"""From here up, one node more or less is too small a step to feel."""


def rungs_of(family: Family[Any], game: Game) -> tuple[Level, ...]:
    """Return the settings that are measured, weakest first. The last stands in for level 8."""
    return (family.rungs or family.levels)(game)


def level_at(family: Family[Any], game: Game, rating: int, lot: float) -> Level:
    """Return settings between those of the two nearest rungs.

    A setting that must be whole is rounded up or down by `lot`, from 0 to 1, which is drawn anew
    for each move. So a player between two rungs sees a thing on one move and overlooks it on the
    next.
    """
    scale, rungs = scale_of(game.name), rungs_of(family, game)
    if rating >= scale.highest:
        return family.levels(game)[-1]
    ratings = scale.rungs
    above = bisect(ratings, max(rating, scale.lowest))
    low, high = rungs[above - 1 : above + 1]
    share = (rating - ratings[above - 1]) / (ratings[above] - ratings[above - 1])
    return low if share <= 0 else _between(low, high, share, lot, family.options)


def lot_for(seed: int, moves: tuple[int, ...]) -> float:
    return random.Random(f"{seed} {moves}").random()


def _between(low: Level, high: Level, share: float, lot: float, defaults: Options) -> Level:
    def mixed(one: float, other: float) -> float:
        if isinstance(one, int) and isinstance(other, int):
            return int(one + share * (other - one) + lot)
        return round(one + share * (other - one), 3)

    if low.nodes is None or high.nodes is None or high.nodes < low.nodes:  # too unlike to blend
        return high if share + lot >= 1 else low
    nodes = low.nodes * (high.nodes / low.nodes) ** share
    below, above = asdict(low.options or defaults), asdict(high.options or defaults)
    return Level(
        nodes=int(nodes + (lot if nodes < _FEW_NODES else 0.5)),
        seconds=high.seconds,
        temperature=mixed(low.temperature, high.temperature),
        options=replace(defaults, **{name: mixed(below[name], above[name]) for name in below}),
    )
