"""What the browser and the store tell `update`, beside acts, board input and engine answers."""

from dataclasses import dataclass, replace

from ishiban.games.refusal import BadMove, Refusal
from ishiban.ui.core.matches import BadMoment
from ishiban.ui.core.phrase import Phrase
from ishiban.ui.core.state import Part, State


class News:
    """An event that knows what it does to the state. A feature may declare its own."""

    __slots__ = ()

    def applied(self, state: State) -> State:
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class EngineChanged(News):
    """`status` is `loading`, `compiled` or `failed`."""

    status: str

    def applied(self, state: State) -> State:
        return replace(state, engine=self.status)


@dataclass(frozen=True, slots=True)
class VisibilityChanged(News):
    visible: bool

    def applied(self, state: State) -> State:
        return Tick().applied(replace(state, visible=self.visible))


@dataclass(frozen=True, slots=True)
class OfflineChanged(News, Part):
    ready: bool = False
    update_ready: bool = False

    def applied(self, state: State) -> State:
        return state.keeping(self)


@dataclass(frozen=True, slots=True)
class Failed(News):
    message: Phrase | Refusal

    def applied(self, state: State) -> State:
        return replace(state, alert=self.message)


@dataclass(frozen=True, slots=True)
class Told(News):
    message: Phrase

    def applied(self, state: State) -> State:
        return state.telling(self.message)


@dataclass(frozen=True, slots=True)
class Tick(News):
    def applied(self, state: State) -> State:
        if state.news_until and state.elapsed >= state.news_until:
            state = replace(state, toast=None, news_until=0.0, alert=_lasting(state.alert))
        for part in state.parts.values():
            state = part.ticked(state)
        return state.screen.ticked(state)


def passes(alert: Phrase | Refusal | None) -> bool:
    """Say whether an alert is only about a move, so that it may go by itself."""
    return isinstance(alert, Refusal) and isinstance(alert.reason, BadMove | BadMoment)


def _lasting(alert: Phrase | Refusal | None) -> Phrase | Refusal | None:
    return None if passes(alert) else alert
