"""What `update` asks the browser to do."""

from dataclasses import dataclass
from typing import ClassVar

from ishiban.games.refusal import Refusal
from ishiban.ui.core.jobs import Job
from ishiban.ui.core.phrase import Phrase


class Effect:
    __slots__ = ()


class Outlet(Effect):
    """A feature's own effect, which `perform(effect, send)` in a `browser` module carries out."""

    __slots__ = ()
    module: ClassVar[str]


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
