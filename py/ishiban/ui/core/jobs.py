"""The engine's work. Jobs are derived from the state, so none is ever started or cancelled."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import Any

from ishiban.engine.messages import Request
from ishiban.ui.core.actions import Slot

LOOK_AHEAD = Slot[Callable[[Any, Any], Any]]("review")
"""Given the states before and after an event, have the game in play reviewed unseen from now on."""


class Priority(IntEnum):
    MOVE = auto()
    GLANCE = auto()
    """A short search for the board, which must not wait for a long one."""
    ASKED = auto()
    """A hint, a puzzle's defence or an analysis: the user is looking at the place for it."""
    REVIEW = auto()
    PONDER = auto()
    AHEAD = auto()
    """The review of the game in play."""
    IDLE = auto()


@dataclass(frozen=True, slots=True)
class Job:
    request: Request
    """Numbered 0."""
    priority: Priority = field(compare=False)
    pace: float = field(default=0.0, compare=False)
    """The seconds that the answer takes at least, so that the eye can follow."""


@dataclass(frozen=True, slots=True)
class Search:
    """A job's course. An answer that bears another number is stale."""

    number: int
    progress: float = 0.0
    done: bool = False
