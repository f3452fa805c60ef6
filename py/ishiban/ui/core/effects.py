"""What `update` asks to have done, and the registry of the functions that do it."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from ishiban.games.refusal import Refusal
from ishiban.store.store import Store
from ishiban.ui.core.jobs import Job
from ishiban.ui.core.phrase import Phrase


class Effect:
    """A frozen dataclass. One function, marked `@carries_out`, does what it asks."""

    __slots__ = ()


class World(Protocol):
    """What lies outside `update`."""

    @property
    def store(self) -> Store: ...

    @property
    def send(self) -> Callable[..., None]:
        """Tells `update` of what happens later."""


_E = TypeVar("_E", bound=Effect)
Carrier = Callable[[_E, World], Iterable[Any] | Awaitable[None] | None]
"""It may yield the events and effects that follow, go on as a coroutine, or raise Refusal."""
CARRIERS: dict[type, Carrier[Any]] = {}


def carries_out(kind: type[_E]) -> Callable[[Carrier[_E]], None]:
    """Work on the store stands beside its effect, and work in the browser in `browser/FEATURE`."""
    return lambda carrier: CARRIERS.update({kind: carrier})


@dataclass(frozen=True, slots=True)
class Work(Effect):
    """All that the engine should be working on, numbered, and the most urgent first."""

    jobs: tuple[Job, ...]


@dataclass(frozen=True, slots=True)
class RestartEngine(Effect):
    pass


@dataclass(frozen=True, slots=True)
class Wake(Effect):
    """Send a `Tick` after a while, in place of any that was asked for with the same purpose."""

    seconds: float
    purpose: str = "screen"


@dataclass(frozen=True, slots=True)
class Speak(Effect):
    messages: tuple[Phrase | Refusal, ...]


@dataclass(frozen=True, slots=True)
class Sound(Effect):
    """`name` is `move`, `end` or `loss`."""

    name: str


@dataclass(frozen=True, slots=True)
class Visit(Effect):
    """Note a route in the browser's history, as a new entry or over the present one."""

    action: str
    value: str
    match_id: str
    new_entry: bool


@dataclass(frozen=True, slots=True)
class Focus(Effect):
    selector: str


@dataclass(frozen=True, slots=True)
class Copy(Effect):
    text: str


@dataclass(frozen=True, slots=True)
class Download(Effect):
    name: str
    media_type: str
    text: str


@dataclass(frozen=True, slots=True)
class ApplyUpdate(Effect):
    pass
