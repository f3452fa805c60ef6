"""Who holds a seat."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum

HUMAN = 0
"""The level of a person. A computer's is 1 to 8."""


class Kind(Enum):
    LOCAL = "local"
    """A person at this device."""
    COMPUTER = "computer"
    REMOTE = "remote"
    """A person at another device."""


@dataclass(frozen=True, slots=True)
class Player:
    kind: Kind = Kind.LOCAL
    name: str = ""
    level: int = HUMAN
    """A computer's level. With a `rating`, the nearest level."""
    rating: int = 0
    """A computer's strength on the engine's scale; 0 leaves it to the level."""
    follows: bool = field(default=False, compare=False)
    """A computer's rating is set to the user's before each game."""
    number: int = 0
    """What a nameless person is called by once seats have changed; 0 leaves it to the seat."""

    @staticmethod
    def of(level: int) -> "Player":
        return Player(Kind.LOCAL if level == HUMAN else Kind.COMPUTER, level=level)


def levels_of(players: Iterable[Player]) -> tuple[int, ...]:
    return tuple(player.level for player in players)
