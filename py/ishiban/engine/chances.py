"""From a search's values to the chances that are shown. `tools calibrate` fits the numbers."""

import math
from collections.abc import Sequence

Confidence = tuple[float, ...]
"""A power, its growth with ln(nodes), and for three seats the restraint of a leader."""

_FEWEST_NODES, _MOST_NODES = 100, 100_000
"""The range over which the confidence of a search grows with its nodes."""


def power_at(confidence: Confidence, nodes: int) -> float:
    return confidence[0] + confidence[1] * math.log(min(max(nodes, _FEWEST_NODES), _MOST_NODES))


def shown(values: Sequence[float], confidence: Confidence, nodes: int) -> tuple[float, ...]:
    """Values are means over a search's trials, and so more cautious than its play.

    But two seats can often hold a third to a draw, so its lead beyond half the point counts less.

    >>> shown([0.75, 0.25], (2, 0), 100), shown([0.75, 0.125, 0.125], (1, 0, 2), 100)
    ((0.9, 0.1), (0.625, 0.1875, 0.1875))
    """
    power, restraint = power_at(confidence, nodes), (*confidence, 1)[2]
    if power == restraint == 1:
        return tuple(values)
    odds = [max(value, 0) ** power for value in values]
    shares = [each / (sum(odds) or 1) for each in odds]
    if len(shares) == 3 and min(shares) > 0 and 0.5 < (most := max(shares)) < 1:
        held = (1 + (2 * most - 1) ** restraint) / 2
        shares = [held if each == most else each * (1 - held) / (1 - most) for each in shares]
    return tuple(round(each, 6) for each in shares)  # not every machine computes a power alike
