"""What `update` asks the browser to do."""

from dataclasses import dataclass

from ishiban.app.phrase import Phrase
from ishiban.engine.messages import Request
from ishiban.games.refusal import Refusal


class Effect:
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Think(Effect):
    """Start a search in place of any other. Its last answer is held back until `pace` seconds."""

    request: Request
    pace: float = 0.0


@dataclass(frozen=True, slots=True)
class StopThinking(Effect):
    pass


@dataclass(frozen=True, slots=True)
class RestartEngine(Effect):
    pass


@dataclass(frozen=True, slots=True)
class Wake(Effect):
    """Send a `Tick` after a while, in place of any that was asked for with the same wait."""

    seconds: float


@dataclass(frozen=True, slots=True)
class Speak(Effect):
    messages: tuple[Phrase | Refusal, ...]


@dataclass(frozen=True, slots=True)
class Sound(Effect):
    """`name` is `move` or `end`."""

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
class ExportPicture(Effect):
    """Download the position shown. `form` is `svg` or `png`."""

    form: str


@dataclass(frozen=True, slots=True)
class ApplyUpdate(Effect):
    pass
