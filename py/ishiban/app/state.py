"""All that the page knows, and the part of it that differs from screen to screen."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ishiban.app.board import BoardState
from ishiban.app.effects import Effect, Speak, Wake
from ishiban.app.events import Act
from ishiban.app.phrase import Phrase
from ishiban.app.scene import Scene
from ishiban.app.settings import Settings
from ishiban.engine.messages import Answer, Request
from ishiban.games.refusal import Refusal
from ishiban.records.match import Match
from ishiban.study.review import Inquiry

ALL_STEPS = 100_000
"""More steps than any game has moves, so that stepping this far reaches its end."""
_TOAST_SECONDS = 4.0


class Screen:
    """A screen is a frozen dataclass that overrides what it needs of these.

    Any of the methods that return a state may raise Refusal instead: the user is told, and the
    state stays as it was.
    """

    __slots__ = ()

    def route(self) -> Act:
        """Return the action that opens this screen again, after Back, Forward or a reload."""
        raise NotImplementedError

    def scene(self, state: "State") -> Scene | None:
        return None

    def phase(self, state: "State") -> str:
        """Return the page's `data-state`."""
        scene = self.scene(state)
        if scene is None:
            return "idle"
        return "over" if scene.position.over else "human"

    def moved(self, state: "State", move: int) -> "State":
        """The user tried a move, on the board or by typing."""
        return state

    def picked(self, state: "State", cell: int) -> "State":
        return state

    def stepped(self, state: "State", steps: int) -> "State":
        """Go back or forward through the moves. A step past either end stops there."""
        return state

    def question(self, state: "State") -> Request | None:
        """Return what the engine should be working on, numbered 0.

        It is asked whenever it differs from the last one, which cancels that one.
        """
        return None

    def pace(self, state: "State") -> float:
        """Return the seconds that the answer should take at least, so that the eye can follow."""
        return 0.0

    def answered(self, state: "State", answer: Answer) -> "State":
        """The engine reported on the present question. Stale answers never get here."""
        return state

    def ticked(self, state: "State") -> "State":
        return state

    def suspended(self, state: "State") -> "State":
        """The screen is being left or hidden: put into the match whatever should be saved."""
        return state

    def caught_up(self, state: "State") -> "State":
        """Another tab changed `state.match`, so node numbers mean nothing any more."""
        return state


@dataclass(frozen=True, slots=True)
class Device:
    """What is known about the browser and this copy of the site."""

    language: str = "en"
    narrow: bool = False
    address: str = ""
    """The page's URL, without a fragment; nothing if it is a file."""
    public_url: str = ""
    version: str = ""
    single_file: bool = False
    utc_offset: float = 0.0
    """The seconds that local time is ahead."""
    seed: int = 0
    """Differs from one page load to the next."""


@dataclass(frozen=True, slots=True)
class Search:
    question: Request
    number: int
    done: bool = False


@dataclass(frozen=True, slots=True)
class State:
    screen: Screen
    device: Device = Device()
    settings: Settings = field(default_factory=Settings)
    progress: Mapping[str, int] = field(default_factory=dict)
    """Puzzles and lessons done. It saves itself, and of two values for a key the higher stays."""
    match: Match | None = None
    """The game in hand. It saves itself whenever it changes."""
    stored: Match | None = None
    """The game in hand as the store last had it."""
    inquiry: Inquiry | None = None
    """The latest review, kept so that coming back to it costs no search."""
    board: BoardState = field(default_factory=BoardState)
    dialog: object = None
    sharing: bool = False
    alert: Phrase | Refusal | None = None
    toast: Phrase | None = None
    """Passing news that is no failure."""
    toast_until: float = 0.0
    engine: str = "loading"
    search: Search | None = None
    unsaved: Phrase | None = None
    """Why storage does not hold all of the user's work, while that lasts."""
    offline_ready: bool = False
    update_ready: bool = False
    visible: bool = True
    now: float = 0.0
    serial: int = 0
    """Counts the numbers handed out to requests and games."""
    effects: tuple[Effect, ...] = ()
    """Asked for while an event is handled. `update` takes them out."""
    follow_up: Act | None = None

    @property
    def language(self) -> str:
        return self.settings.language or self.device.language

    def showing(self, screen: Screen) -> "State":
        return replace(self, screen=screen)

    def following(self, act: Act) -> "State":
        """Run an action next, within the same event. This is how features reach each other."""
        return replace(self, follow_up=act)

    def asking(self, *effects: Effect) -> "State":
        return replace(self, effects=(*self.effects, *effects))

    def saying(self, *messages: Phrase) -> "State":
        """Speak through the live region."""
        return self.asking(Speak(messages))

    def telling(self, message: Phrase) -> "State":
        """Show passing news, and speak it."""
        state = replace(self, toast=message, toast_until=self.now + _TOAST_SECONDS)
        return state.saying(message).asking(Wake(_TOAST_SECONDS + 0.1))
