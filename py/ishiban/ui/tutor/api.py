"""The tutor's advice, for the play screen to show. The tutor is loaded only when wanted."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from ishiban.games.position import Position
from ishiban.records.model.match import Match
from ishiban.ui.core.actions import Action, Slot
from ishiban.ui.core.advice import Advice
from ishiban.ui.core.markup import Element
from ishiban.ui.core.state import Part, State
from ishiban.ui.core.words import Words

WARN = Action("warn", "", "tutor")
"""Turn warnings `on` or off, for the game in hand and for new ones."""
NEXT_HINT = Slot[Callable[[State], State]]("tutor")
WATCH = Slot[Callable[[State, State], State]]("tutor")
"""Given the states before and after an event, judge the last move, and let the reply be played."""
WARNING_CARD = Slot[Callable[[Advice, Words], Element]]("tutor")

Spot: TypeAlias = tuple[str, Position]


def spot_of(match: Match) -> Spot:
    """Whatever is said of a game lapses when it moves on."""
    return match.id, match.position


@dataclass(frozen=True, slots=True)
class Advised(Part):
    spot: Spot | None = None
    advice: Advice | None = None

    def of(self, match: Match) -> Advice | None:
        heeded = self.advice and (match.warn or not self.advice.stops)
        return self.advice if heeded and self.spot == spot_of(match) else None
