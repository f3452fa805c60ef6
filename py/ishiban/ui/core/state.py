"""All that the page knows. What only one feature knows is its screen, its dialog or its part."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, TypeVar

from ishiban.engine.messages import Answer, Request
from ishiban.games.refusal import Refusal
from ishiban.records.model.match import Match
from ishiban.ui.core.actions import Act
from ishiban.ui.core.effects import Effect, Speak, Wake
from ishiban.ui.core.jobs import Job, Priority, Search
from ishiban.ui.core.phrase import Phrase
from ishiban.ui.core.routes import HOME
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.settings import Settings

ALL_STEPS = 100_000
"""More steps than any game has moves, so that stepping this far reaches its end."""
_TOAST_SECONDS = 4.0
_P = TypeVar("_P", bound="Part")


class Part:
    """A frozen dataclass that a feature keeps in the state, whichever screen is on show.

    Any method that returns a state may raise Refusal instead: the user is told, and the state
    stays as it was.
    """

    __slots__ = ()

    def jobs(self, state: "State") -> Iterable[Job]:
        """Return what the engine should be working on. A job that is no longer named is dropped."""
        return ()

    def answered(self, state: "State", job: Job, answer: Answer) -> "State":
        """The engine reported on one of those jobs. Stale answers never get here."""
        return state

    def ticked(self, state: "State") -> "State":
        return state

    def settled(self, before: "State", state: "State") -> "State":
        """Draw the consequences of an event, once it has been handled."""
        return state


class Screen(Part):
    """The part that is on show. It lasts until another takes its place."""

    __slots__ = ()
    plays: ClassVar[bool] = False
    """The game in hand is played here."""
    studies: ClassVar[bool] = False
    """The game in hand is studied here, which is help if it is still in play."""
    lists: ClassVar[bool] = False
    """The screen shows `Listed`, which is then kept up to date."""

    def route(self) -> Act:
        """Return the action that opens this screen again, after Back, Forward or a reload."""
        return HOME()

    def scene(self, state: "State") -> Scene | None:
        """Called once an event. Everything else reads `state.scene`."""
        return None

    def phase(self, state: "State") -> str:
        """Return the page's `data-state`."""
        if state.scene is None:
            return "idle"
        return "over" if state.scene.position.over else "human"

    def usual_rules(self, state: "State") -> str | None:
        """Return the rules of a record that is brought in here and names none."""
        return state.scene.game.name if state.scene else None

    def typed(self, state: "State", text: str) -> "State | None":
        """Take what was typed in the move box, or return None to have it read as moves."""
        return None

    def moved(self, state: "State", move: int) -> "State":
        """The user tried a move, on the board or by typing."""
        return state

    def picked(self, state: "State", cell: int) -> "State":
        return state

    def stepped(self, state: "State", steps: int) -> "State":
        """Go back or forward through the moves. A step past either end stops there."""
        return state

    def question(self, state: "State") -> Request | None:
        """Return the screen's one job, if the user is waiting for one."""
        return None

    def jobs(self, state: "State") -> Iterable[Job]:
        request = self.question(state)
        return [Job(request, Priority.ASKED)] if request else []

    def caught_up(self, state: "State") -> "State":
        """`state.match` was read afresh, so node numbers mean nothing any more."""
        return state


class Dialog:
    __slots__ = ()
    is_menu: ClassVar[bool] = False
    """It closes when anything in it is chosen."""


@dataclass(frozen=True, slots=True)
class Device:
    """What is known about the browser and this copy of the site."""

    language: str = "en"
    address: str = ""
    """The page's URL, without a fragment; nothing if it is a file."""
    public_url: str = ""
    version: str = ""
    single_file: bool = False
    installed: bool = False
    """It runs from the Home Screen, where storage may be apart from the browser's."""
    has_relays: bool = False
    embed: str = ""
    """The fragment of a page that is the viewer in another page's frame."""
    seed: int = 0
    """Differs from one page load to the next."""


@dataclass(frozen=True, slots=True)
class State:
    screen: Screen = field(default_factory=Screen)
    device: Device = Device()
    settings: Settings = field(default_factory=Settings)
    progress: Mapping[str, int] = field(default_factory=dict)
    """Puzzles and lessons done. It saves itself, and of two values for a key the higher stays."""
    match: Match | None = None
    """The game in hand. It saves itself whenever it changes."""
    stored: Match | None = None
    """The game in hand as the store last had it."""
    parts: Mapping[type, Part] = field(default_factory=dict)
    scene: Scene | None = None
    """What the board shows, as of the end of the last event."""
    dialog: Dialog | None = None
    alert: Phrase | Refusal | None = None
    toast: Phrase | None = None
    """Passing news that is no failure."""
    news_until: float = 0.0
    engine: str = "loading"
    searches: Mapping[tuple[type, Job], Search] = field(default_factory=dict)
    """Each job with the kind of part that wants it, the most urgent first."""
    visible: bool = True
    now: float = 0.0
    """The device's date, in seconds since 1970. It may jump either way."""
    elapsed: float = 0.0
    """Seconds that never run back, for clocks and timers. They mean nothing on another device."""
    serial: int = 0
    """Counts the numbers handed out to jobs and games."""
    effects: tuple[Effect, ...] = ()
    """Asked for while an event is handled. `update` takes them out."""

    @property
    def language(self) -> str:
        return self.settings.language or self.device.language

    @property
    def today(self) -> int:
        """Count local days from 1970."""
        return int((self.now + time.localtime(self.now).tm_gmtoff) // 86_400)

    def __getitem__(self, kind: type[_P]) -> _P:
        """Return a feature's part, or its default if it has kept none."""
        part = self.parts.get(kind)
        return part if isinstance(part, kind) else kind()

    def keeping(self, part: Part) -> "State":
        return replace(self, parts={**self.parts, type(part): part})

    def showing(self, screen: Screen) -> "State":
        return replace(self, screen=screen)

    def then(self, act: Act) -> "State":
        """Run an action within the same event. This is how features reach each other."""
        return act.action.run(self, act.value)

    def asking(self, *effects: Effect) -> "State":
        return replace(self, effects=(*self.effects, *effects))

    def saying(self, *messages: Phrase) -> "State":
        """Speak through the live region."""
        return self.asking(Speak(messages))

    def telling(self, message: Phrase) -> "State":
        """Show passing news, and speak it."""
        return replace(self, toast=message).for_a_while().saying(message)

    def for_a_while(self, seconds: float = _TOAST_SECONDS) -> "State":
        return replace(self, news_until=self.elapsed + seconds).asking(Wake(seconds + 0.1, "news"))
