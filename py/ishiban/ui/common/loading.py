"""Waiting for files that a screen needs and the page's start does not."""

from dataclasses import dataclass, replace

from ishiban import assets
from ishiban.ui.core.actions import Act
from ishiban.ui.core.controls import button
from ishiban.ui.core.effects import Effect
from ishiban.ui.core.events import News
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.state import Screen, State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words


@dataclass(frozen=True, slots=True)
class Fetch(Effect):
    paths: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Loading(Screen):
    wanted: Act
    paths: tuple[str, ...]
    failed: bool = False

    def route(self) -> Act:
        return self.wanted

    def phase(self, state: State) -> str:
        return "idle" if self.failed else "thinking"


@dataclass(frozen=True, slots=True)
class Fetched(News):
    """The fetch has ended, with or without the files."""

    paths: tuple[str, ...]

    def applied(self, state: State) -> State:
        screen = state.screen
        if not isinstance(screen, Loading) or screen.paths != self.paths:
            return state
        if all(map(assets.is_on_hand, self.paths)):
            return state.then(screen.wanted)
        return state.showing(replace(screen, failed=True)).saying(phrase("loading.failed"))


def fetching(state: State, paths: tuple[str, ...], wanted: Act) -> State | None:
    """Return None if the files are on hand. Otherwise ask for them, and then run an act again."""
    if all(map(assets.is_on_hand, paths)):
        return None
    return replace(state, screen=Loading(wanted, paths), dialog=None).asking(Fetch(paths))


@view_of(Loading)
def _view(state: State, screen: Loading, words: Words) -> Element:
    retry = button(words("exercise.retry"), screen.wanted, symbol="rematch", look="primary")
    return h(
        "div.page",
        h("p", words("loading.failed" if screen.failed else "loading.waiting")),
        retry if screen.failed else None,
    )
