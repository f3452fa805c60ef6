"""The panel for sharing, which any screen with a game may open."""

from collections.abc import Callable
from dataclasses import dataclass

from ishiban.records.model.match import Match
from ishiban.ui.core.actions import Slot
from ishiban.ui.core.markup import Element
from ishiban.ui.core.state import Part, State
from ishiban.ui.core.words import Words

SHARE_PANEL = Slot[Callable[[State, Match, int, Words], Element | None]]("sharing")


@dataclass(frozen=True, slots=True)
class Sharing(Part):
    open: bool = False

    def settled(self, before: State, state: State) -> State:
        """The panel closes with its screen."""
        left = before[Sharing].open and type(before.screen) is not type(state.screen)
        return state.keeping(Sharing()) if left else state
