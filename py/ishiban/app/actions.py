"""Named actions: how a button, a field or a key reaches the code that handles it."""

from collections.abc import Callable
from typing import TypeVar

from ishiban.app.events import Act
from ishiban.app.state import Screen, State

Handler = Callable[[State, str], State]
_S = TypeVar("_S", bound=Screen)


class Actions:
    """A table of handlers. One may raise Refusal: the user is told, and nothing changes."""

    def __init__(self, *parts: "Actions") -> None:
        self.entries: list[tuple[str, type[Screen], Handler]] = [
            entry for part in parts for entry in part.entries
        ]

    def anywhere(self, name: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.entries.append((name, Screen, handler))
            return handler

        return register

    def on(
        self, kind: type[_S], name: str
    ) -> Callable[[Callable[[State, _S, str], State]], Callable[[State, _S, str], State]]:
        """Register a handler that runs only on one kind of screen, and is handed that screen."""

        def register(
            handler: Callable[[State, _S, str], State],
        ) -> Callable[[State, _S, str], State]:
            def handle(state: State, value: str) -> State:
                assert isinstance(state.screen, kind)
                return handler(state, state.screen, value)

            self.entries.append((name, kind, handle))
            return handler

        return register

    def run(self, state: State, act: Act) -> State:
        """Run the handler for this screen, else the one for any screen, else none."""
        for wanted in type(state.screen).__mro__:
            for name, kind, handler in self.entries:
                if name == act.name and kind is wanted:
                    return handler(state, act.value)
        return state
