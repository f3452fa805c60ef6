"""From raw pointers to the board's events, so that nothing is played without intent."""

from dataclasses import dataclass
from math import dist, inf

from ishiban.ui.board.events import BoardEvent, Drag, LetGo, Locate, Point, Pointer, Slide, Tap

TRAVEL_PIXELS = 8
"""A pointer that goes further than this is not tapping."""
DOUBLE_TAP_MS = 300
DOUBLE_TAP_PIXELS = 20


@dataclass(frozen=True, slots=True)
class Window:
    """A square on the screen, in pixels."""

    left: float
    top: float
    width: float

    def share(self, pixel: Point) -> Point:
        return (pixel[0] - self.left) / self.width, (pixel[1] - self.top) / self.width


@dataclass(frozen=True, slots=True)
class Sighting:
    """The board as a pointer finds it."""

    window: Window
    stamp: str
    """Changes with the position and the turn."""
    inset: Window | None = None
    """The small second view, if that is what was touched."""


class Gestures:
    """Follows the pointers that went down on the board. Places are in pixels."""

    def __init__(self) -> None:
        self._places: dict[int, Point] = {}
        self._reported: dict[int, Point] = {}
        self._start: Point = (0, 0)
        self._pointer = Pointer.MOUSE
        self._seen = Sighting(Window(0, 0, 1), "")
        self._travelled = False
        self._last_tap: tuple[float, Point] = (-inf, (0, 0))

    def follows(self, finger: int) -> bool:
        return finger in self._places

    def press(self, finger: int, at: Point, pointer: Pointer, seen: Sighting, first: bool) -> None:
        """`first` says that no other finger is down, whatever releases were missed."""
        if first or not self._places:
            self._places = {}
            self._start, self._pointer, self._seen = at, pointer, seen
        self._travelled = bool(self._places)
        self._places[finger] = at
        self._reported = dict(self._places)

    def move(self, finger: int, at: Point) -> None:
        self._places[finger] = at
        self._travelled = self._travelled or dist(at, self._start) > TRAVEL_PIXELS

    def motion(self) -> BoardEvent | None:
        """Return all that moved since the last call as one event."""
        if not self._travelled or self._places == self._reported:
            return None
        before, now = list(self._reported.values())[:2], list(self._places.values())[:2]
        self._reported = dict(self._places)
        window = self._seen.window
        if self._seen.inset:
            return Locate(self._seen.inset.share(now[0]), window.width)
        if self._pointer is Pointer.MOUSE:
            return Drag(window.share(self._start), window.share(now[0]))
        factor = max(dist(*now), 1) / max(dist(*before), 1) if len(now) == 2 else 1
        return Slide(window.share(_middle(before)), window.share(_middle(now)), factor)

    def release(self, finger: int, at: Point, time: float, now: Sighting) -> BoardEvent | None:
        """A tap is void if the board changed or moved while the finger was down."""
        self.move(finger, at)
        seen = self._seen
        steady = now.stamp == seen.stamp and now.window == seen.window
        if self._travelled and self._pointer is Pointer.MOUSE and not seen.inset:
            if not steady:
                return self.cancel(finger)
            self._forget(finger)
            return Drag(seen.window.share(self._start), seen.window.share(at), dropped=True)
        motion = self.motion()
        self._forget(finger)
        if self._travelled or not steady or self._is_echo(time):
            return motion
        if seen.inset:
            return Locate(seen.inset.share(at), seen.window.width)
        return Tap(seen.window.share(self._start), self._pointer, seen.window.width)

    def cancel(self, finger: int) -> BoardEvent | None:
        """Give a pointer up."""
        self._forget(finger)
        holding = self._travelled and self._pointer is Pointer.MOUSE
        self._travelled = True
        return LetGo() if holding else None

    def _forget(self, finger: int) -> None:
        del self._places[finger]
        self._reported = dict(self._places)

    def _is_echo(self, time: float) -> bool:
        """The second half of a double tap would confirm what the first half proposed."""
        (then, there), self._last_tap = self._last_tap, (time, self._start)
        return (
            self._pointer is Pointer.TOUCH
            and time - then < DOUBLE_TAP_MS
            and dist(there, self._start) < DOUBLE_TAP_PIXELS
        )


def _middle(places: list[Point]) -> Point:
    return sum(x for x, _ in places) / len(places), sum(y for _, y in places) / len(places)
