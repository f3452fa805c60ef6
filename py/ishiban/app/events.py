"""What the browser tells `update`, beside board input, engine answers and news of storage."""

from dataclasses import dataclass

from ishiban.app.phrase import Phrase
from ishiban.games.refusal import Refusal
from ishiban.records.match import Match


@dataclass(frozen=True, slots=True)
class Act:
    """A control was used. See `Actions`."""

    name: str
    value: str = ""


@dataclass(frozen=True, slots=True)
class Arrived:
    """The page opened on a route, or Back or Forward led to one."""

    route: Act
    match: Match | None


@dataclass(frozen=True, slots=True)
class LinkOpened:
    fragment: str


@dataclass(frozen=True, slots=True)
class FileOpened:
    content: bytes


@dataclass(frozen=True, slots=True)
class EngineChanged:
    """`status` is `loading`, `compiled` or `failed`."""

    status: str


@dataclass(frozen=True, slots=True)
class VisibilityChanged:
    visible: bool


@dataclass(frozen=True, slots=True)
class OfflineChanged:
    ready: bool
    update_ready: bool


@dataclass(frozen=True, slots=True)
class Failed:
    message: Phrase | Refusal


@dataclass(frozen=True, slots=True)
class Tick:
    pass
