"""The scale of strength, on which 200 points score about 76%. It is the engine's own, and says
nothing of any human rating. This module needs no kernel, so the page may import it.
"""

from dataclasses import dataclass
from math import ceil

from ishiban.engine.measured import SCALES
from ishiban.games.game import LEVELS

_LOWEST = 400
_LARGE_BOARD = 18
_STEEPEST = 290
"""The most points between two opponents above level 7, before they are rounded to tens."""
_NOMINAL = tuple(_LOWEST + 200 * step for step in range(len(LEVELS)))
"""For a game that has not been measured."""


@dataclass(frozen=True, slots=True)
class Scale:
    """Ratings compare only within one `board_class`."""

    board_class: str
    rungs: tuple[int, ...]
    """The ratings of levels 1 to 7, of the settings above them, and last of level 8."""

    @property
    def levels(self) -> tuple[int, ...]:
        return *self.rungs[: len(LEVELS) - 1], self.rungs[-1]

    @property
    def ladder(self) -> tuple[int, ...]:
        """The opponents to offer in turn: levels 1 to 7, and then even steps up to level 8.

        >>> Scale("", (400, 500, 600, 700, 800, 900, 1000, 1700)).ladder[-4:]
        (1000, 1230, 1470, 1700)
        """
        *lower, seventh, top = self.levels
        count = ceil((top - seventh) / _STEEPEST)
        above = (seventh + (top - seventh) * step // count for step in range(count + 1))
        return *lower, *(round(rating, -1) for rating in above)

    @property
    def lowest(self) -> int:
        return self.rungs[0]

    @property
    def highest(self) -> int:
        """The full engine's rating."""
        return self.rungs[-1]

    def rating_of(self, level: int) -> int:
        return self.levels[LEVELS.index(level)]

    def level_near(self, rating: float) -> int:
        return min(LEVELS, key=lambda level: abs(self.rating_of(level) - rating))


def board_class(rules: str) -> str:
    """Return the rules name whose scale serves this one. Each board has its own.

    >>> board_class("yavalath-five-swap"), board_class("edgecut-34-ring")
    ('yavalath-five', 'edgecut-34')
    """
    return rules.removesuffix("-swap").removesuffix("-ring")


def model_board(rules: str) -> str:
    """Return the rules name whose settings for the levels, and shown chances, serve this one."""
    family, _, size = board_class(rules).partition("-")
    if family == "edgecut":
        return "edgecut-26" if int(size) >= _LARGE_BOARD else "edgecut-10"
    return board_class(rules)


def scale_of(rules: str) -> Scale:
    return Scale(board_class(rules), SCALES.get(board_class(rules), _NOMINAL))
