"""Typed actions: how a control, the history or another feature reaches the code that handles it.

An action is text only in the DOM and in the browser's history. A feature is imported when one of
its actions or slots is first used, so the page starts with few.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, Generic, NamedTuple, Protocol, TypeVar


class _Showing(Protocol):
    """All that an action knows of the state."""

    @property
    def dialog(self) -> object: ...

    @property
    def screen(self) -> object: ...


_State = TypeVar("_State", bound=_Showing)
_T = TypeVar("_T")
_S = TypeVar("_S")
_NAMED: "dict[str, Action[Any]]" = {}


class UnknownAction(LookupError):
    """A control names an action that does not exist, or that nothing here handles."""


class Field(NamedTuple):
    """What a field sends. As text it is `name=value`."""

    name: str = ""
    value: str = ""

    def __str__(self) -> str:
        return f"{self.name}={self.value}"


class Action(Generic[_T]):
    """A kind of act, whose values have the type of `default`. Call it to make an act.

    Those of None, str, int and Field can be written as text. `feature` handles it on any screen.
    """

    def __init__(self, name: str, default: _T, feature: str = "") -> None:
        assert name not in _NAMED, name
        self.name, self.default, self._feature = name, default, feature
        self._handlers: dict[type, Callable[..., Any]] = {}
        self._anywhere: Callable[[Any, _T], Any] | None = None
        _NAMED[name] = self

    def __call__(self, value: _T | None = None) -> "Act":
        return Act(self, self.default if value is None else value)

    def anywhere(self, handler: Callable[[_State, _T], _State]) -> Callable[[_State, _T], _State]:
        """Register the handler. One may raise Refusal: the user is told, and nothing changes."""
        self._anywhere = handler
        return handler

    def on(self, kind: type[_S]) -> Callable[[Callable[[_State, _S, _T], _State]], None]:
        """Register a handler for a kind of screen or dialog and its subclasses."""
        return lambda handler: self._handlers.update({kind: handler})

    def run(self, state: _State, value: _T) -> _State:
        handler: Callable[..., _State] | None
        for shown in (state.dialog, state.screen):
            for kind in type(shown).__mro__:
                if handler := self._handlers.get(kind):
                    return handler(state, shown, value)
        _load(self._feature)
        if (handler := self._anywhere) is None:
            raise UnknownAction(f"{self.name} on {type(state.screen).__name__}")
        return handler(state, value)


@dataclass(frozen=True, slots=True)
class Act:
    action: Action[Any]
    value: Any

    @property
    def name(self) -> str:
        return self.action.name

    @property
    def text(self) -> str:
        return "" if self.value is None else str(self.value)

    @staticmethod
    def read(name: str, text: str = "") -> "Act":
        """Return the act that the DOM or the history names, or raise UnknownAction."""
        if name not in _NAMED:
            raise UnknownAction(name)
        action = _NAMED[name]
        if isinstance(action.default, Field):
            return action(Field(*text.split("=", 1)))
        return action(type(action.default)(text) if text and action.default is not None else None)


class Slot(Generic[_T]):
    """A function that one feature provides and others call, such as a panel for their screens."""

    _provided: _T

    def __init__(self, feature: str) -> None:
        self._feature = feature

    def provide(self, function: _T) -> _T:
        self._provided = function
        return function

    @property
    def call(self) -> _T:
        _load(self._feature)
        return self._provided


@cache
def _load(feature: str) -> None:
    """Import the `MODULES` that a feature's package lists, or else its `view`."""
    if feature:
        package = import_module(f"ishiban.ui.{feature}")
        for name in getattr(package, "MODULES", ["view"]):
            import_module(f"{package.__name__}.{name}")
