"""The scale of strength, on which 200 points score about 76%. It is the engine's own, and says
nothing of any human rating. This module needs no kernel, so the page may import it.
"""

from dataclasses import dataclass

from ishiban.engine.measured import SCALES
from ishiban.games.game import LEVELS

_LOWEST = 400
_LARGE_BOARD = 18
_NOMINAL = tuple(_LOWEST + 200 * step for step in range(len(LEVELS)))
"""For a game that has not been measured."""


@dataclass(frozen=True, slots=True)
class Scale:
    """Ratings compare only within one `board_class`."""

    board_class: str
    """The rules name on which the scale was measured."""
    levels: tuple[int, ...]
    """The rating of each level, from 1 to 8."""

    @property
    def lowest(self) -> int:
        return self.levels[0]

    @property
    def highest(self) -> int:
        """The full engine's rating."""
        return self.levels[-1]

    def rating_of(self, level: int) -> int:
        return self.levels[LEVELS.index(level)]

    def level_near(self, rating: float) -> int:
        return min(LEVELS, key=lambda level: abs(self.rating_of(level) - rating))


def board_class(rules: str) -> str:
    """Return the rules name whose scale serves this one.

    >>> board_class("yavalath-five-swap"), board_class("edgecut-34-ring")
    ('yavalath-five', 'edgecut-26')
    """
    family, _, rest = rules.partition("-")
    if family == "edgecut":
        return "edgecut-26" if int(rest.removesuffix("-ring")) >= _LARGE_BOARD else "edgecut-10"
    return rules.removesuffix("-swap")


def scale_of(rules: str) -> Scale:
    name = board_class(rules)
    return Scale(name, SCALES[name]["levels"] if name in SCALES else _NOMINAL)
