"""The board's listeners: pointers, the wheel and keys become `BoardEvent`s."""

from collections.abc import Callable
from math import exp, floor, inf
from typing import Any

from js import window
from pyodide.ffi import create_proxy

from ishiban.ui.board.events import Activate, BoardEvent, Command, Hover, Point, Pointer, Slide
from ishiban.ui.board.gestures import Gestures, Sighting, Window
from ishiban.ui.board.keys import command_for

CLICK_FOLLOWS_MS = 500
"""A click this soon after a pointer was lifted from the board belongs to that pointer."""
WHEEL_LINE_PIXELS = 16
PINCH_PIXELS = 200
"""This much of the wheel, with Ctrl, zooms by a factor of e."""


def attach(root: Any, send: Callable[[BoardEvent], None]) -> None:
    """Listen on an element that outlives every board inside it."""
    listeners = _Listeners(root, send)
    for name, listener in (
        ("pointerdown", listeners.press),
        ("pointermove", listeners.move),
        ("pointerup", listeners.release),
        ("pointercancel", listeners.cancel),
        ("click", listeners.click),
        ("wheel", listeners.wheel),
        ("keydown", listeners.key),
    ):
        root.addEventListener(name, create_proxy(listener))


def _window_of(element: Any) -> Window:
    box = element.getBoundingClientRect()
    return Window(box.left, box.top, max(box.width, 1))


def _place(event: Any) -> Point:
    return event.clientX, event.clientY


def _pointer(event: Any) -> Pointer:
    return Pointer.TOUCH if event.pointerType in ("touch", "pen") else Pointer.MOUSE


class _Listeners:
    def __init__(self, root: Any, send: Callable[[BoardEvent], None]) -> None:
        self._root = root
        self._send = send
        self._gestures = Gestures()
        self._released = -inf
        self._hovered: tuple[int, int] | None = None
        self._wheeled: Slide | None = None
        self._frame = create_proxy(self._on_frame)
        self._frame_due = False

    def _emit(self, event: BoardEvent | None) -> None:
        if event is not None:
            self._send(event)

    def _sighting(self, inset: Any = None) -> Sighting | None:
        field = self._root.querySelector(".board-surface .field")
        if not field:
            return None
        stamp = field.closest(".board").getAttribute("data-stamp")
        return Sighting(_window_of(field), stamp, _window_of(inset) if inset else None)

    def _next_frame(self) -> None:
        if not self._frame_due:
            self._frame_due = True
            window.requestAnimationFrame(self._frame)

    def _on_frame(self, _: float) -> None:
        self._frame_due = False
        wheeled, self._wheeled = self._wheeled, None
        self._emit(self._gestures.motion() or wheeled)

    def press(self, event: Any) -> None:
        touched = event.target.closest(".board-surface, .board-inset")
        if not touched or event.button != 0:
            return
        if seen := self._sighting(touched if touched.matches(".board-inset") else None):
            finger = event.pointerId
            self._gestures.press(finger, _place(event), _pointer(event), seen, event.isPrimary)
            if event.isTrusted:
                touched.setPointerCapture(finger)

    def move(self, event: Any) -> None:
        if self._gestures.follows(event.pointerId):
            self._gestures.move(event.pointerId, _place(event))
            self._next_frame()
        elif (board := event.target.closest("[data-tracking]")) and (seen := self._sighting()):
            at = seen.window.share(_place(event))
            left, top, span = map(float, board.getAttribute("data-tracking").split())
            square = floor(left + at[0] * span), floor(top + at[1] * span)
            if square != self._hovered:
                self._hovered = square
                self._send(Hover(at))

    def release(self, event: Any) -> None:
        finger = event.pointerId
        if not self._gestures.follows(finger):
            return
        self._released, self._hovered = event.timeStamp, None
        if now := self._sighting():
            self._emit(self._gestures.release(finger, _place(event), event.timeStamp, now))
        else:
            self._gestures.cancel(finger)

    def cancel(self, event: Any) -> None:
        if self._gestures.follows(event.pointerId):
            self._emit(self._gestures.cancel(event.pointerId))

    def click(self, event: Any) -> None:
        if (button := event.target.closest("[data-board]")) and (seen := self._sighting()):
            if button.getAttribute("aria-disabled") != "true":
                pointer = Pointer.MOUSE if event.detail else Pointer.KEYBOARD
                self._send(Command(button.getAttribute("data-board"), pointer, seen.window.width))
        elif event.timeStamp - self._released > CLICK_FOLLOWS_MS and (
            cell := event.target.closest(".board-surface [data-index]")
        ):
            self._send(Activate(int(cell.getAttribute("data-index"))))

    def wheel(self, event: Any) -> None:
        """Zoom with Ctrl, as a trackpad's pinch does; pan a close-up; else let the page scroll."""
        wanted = ".zoomable" if event.ctrlKey else ".zoomed"
        if not event.target.closest(f"{wanted} .board-surface") or not (seen := self._sighting()):
            return
        event.preventDefault()
        unit = WHEEL_LINE_PIXELS if event.deltaMode else 1
        here = seen.window.share(_place(event))
        slide = self._wheeled or Slide(here, here)
        if event.ctrlKey:
            factor = slide.factor * exp(max(-1, min(-event.deltaY * unit / PINCH_PIXELS, 1)))
            self._wheeled = Slide(slide.start, slide.at, factor)
        else:
            scale = unit / seen.window.width
            at = slide.at[0] - event.deltaX * scale, slide.at[1] - event.deltaY * scale
            self._wheeled = Slide(slide.start, at, slide.factor)
        self._next_frame()

    def key(self, event: Any) -> None:
        if not event.target.closest(".board") or event.isComposing:
            return
        name = command_for(event.key, event.code, event.shiftKey)
        if name is None or event.ctrlKey or event.metaKey or event.altKey:
            return
        if name == "choose" and event.target.matches("button"):
            return
        event.preventDefault()
        if not (name == "choose" and event.repeat):
            self._root.querySelector(".board-surface").focus()
            self._send(Command(name))
