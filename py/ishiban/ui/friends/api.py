"""Where a game with friends differs on screens that are not its own."""

from collections.abc import Callable
from typing import NamedTuple

from ishiban.records.model.match import Match
from ishiban.ui.core.actions import Slot
from ishiban.ui.core.markup import Child, Element
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words


class Additions(NamedTuple):
    """What such a game puts on the play screen. None leaves the usual."""

    status: Element | None
    onward: Element
    """The button beside the result."""
    answers: Child
    """In place of the tools, while a question is open."""
    undo: Element
    sending: Element | None
    """In place of the panel for sharing."""
    about: Element | None
    presence: tuple[str, ...]
    """For each seat: `here`, `away`, `empty`, `again` for a rematch, or nothing if not known."""


ADDITIONS = Slot[Callable[[State, Match, Words], Additions]]("friends")
ATTEND = Slot[Callable[[State, State], State]]("friends")
"""Draws the consequences of an event, given the state before and after it."""
