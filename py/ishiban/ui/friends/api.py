"""Where games with friends show on screens that are not their own. Every visit loads this."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from ishiban.games.refusal import Refusal
from ishiban.records.formats.saves import Summary, read_summary
from ishiban.records.model.match import Match
from ishiban.ui.core.actions import Slot
from ishiban.ui.core.effects import Effect, World, carries_out
from ishiban.ui.core.events import News
from ishiban.ui.core.keeping import Results
from ishiban.ui.core.markup import Child, Element
from ishiban.ui.core.names import time_label
from ishiban.ui.core.phrase import Phrase
from ishiban.ui.core.routes import HOME
from ishiban.ui.core.state import Part, State
from ishiban.ui.core.words import Words


class Additions(NamedTuple):
    """What such a game puts on the play screen. None leaves the usual."""

    status: Element | None
    onward: Element
    """The button beside the result."""
    answers: Child
    """In place of the tools, while a question is open."""
    undo: Element
    share: Element
    sending: Element | None
    """In place of the panel for sharing."""
    about: Element | None
    presence: tuple[str, ...]
    """For each seat, how the key of a word about its player or their last move ends; or nothing."""


ADDITIONS = Slot[Callable[[State, Match, Words], Additions]]("friends")
ATTEND = Slot[Callable[[State, State], State]]("friends")
"""Draws the consequences of an event, given the state before and after it."""
FOUND = Slot[Callable[[State, "Found"], State]]("friends")


class Duty(NamedTuple):
    """What a game with friends waits for the user to do."""

    match_id: str
    friend: Phrase | str
    key: str
    seconds: int | None
    """What the user's clock has left, if it is running."""

    def whom(self, words: Words) -> str:
        """The clock comes first, since a tab or a phone cuts the end off."""
        clock = "" if self.seconds is None else f"{time_label(self.seconds)} "
        return clock + words.of(self.friend)


@dataclass(frozen=True, slots=True)
class Duties(Part):
    """Those of the game in hand and of all live games, the most urgent first."""

    due: tuple[Duty, ...] = ()


def titled(state: State, title: str, words: Words) -> str:
    """Put before the tab's title where friends are waiting."""
    due = state[Duties].due
    if not due:
        return title
    whom = ", ".join(duty.whom(words) for duty in due if duty.key == due[0].key)
    return words("friends.title", what=words(due[0].key), whom=whom, title=title)


def badge(state: State, words: Words) -> tuple[str, str] | None:
    """Return who waits in a game that is not on show, and for what, for the way home."""
    shown = state.match.id if state.match and state.screen.plays else ""
    duty = next((duty for duty in state[Duties].due if duty.match_id != shown), None)
    return (duty.whom(words), words(duty.key)) if duty and state.screen.route() != HOME() else None


@dataclass(frozen=True, slots=True)
class FindLive(Effect):
    """Look for live games in the store. Nothing more is loaded unless there is one."""


@carries_out(FindLive)
def _find_live(_: FindLive, world: World) -> Results:
    found = {}
    for match_id, text in world.store.games.entries().items():
        with suppress(Refusal):
            if '"secret"' in text and (game := read_summary(text)).remote.get("secret"):
                found[match_id] = game
    yield Found(found)


@dataclass(frozen=True, slots=True)
class Found(News):
    games: Mapping[str, Summary]

    def applied(self, state: State) -> State:
        return FOUND.call(state, self) if self.games or Duties in state.parts else state
