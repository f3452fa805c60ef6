"""Drawing marks by dragging: with the right button at any time, or with the arrow tool."""

from collections.abc import Callable
from typing import Any

from pyodide.ffi.wrappers import add_event_listener

from ishiban.records.model.marks import Ink
from ishiban.ui.board.events import Point
from ishiban.ui.board.gestures import Window
from ishiban.ui.core.events import News

_RIGHT = 2
_INKS = (Ink.GREEN, Ink.RED, Ink.BLUE, Ink.YELLOW)
_STEPS = 100
"""A pointer is reported whenever it has moved this fraction of the board."""
_NOWHERE = (-1.0, -1.0)


class Sketching:
    def __init__(self, root: Any, send: Callable[[News], None]) -> None:
        self._root, self._send = root, send
        self._stroke: tuple[Window, Point, Ink | None] | None = None
        self._reported: object = None
        add_event_listener(root, "pointerdown", self._press)
        add_event_listener(root, "contextmenu", self._menu)
        for name in ("pointermove", "pointerup", "pointercancel"):
            add_event_listener(root, name, self._follow)

    def _menu(self, event: Any) -> None:
        if event.target.closest("[data-sketch] .board-surface"):
            event.preventDefault()

    def _press(self, event: Any) -> None:
        """A second finger gives up the stroke of the first."""
        self._report(_NOWHERE, True)
        right = event.button == _RIGHT
        wanted = "[data-sketch]" if right else '[data-sketch="arrow"]'
        if not event.isPrimary or not (board := event.target.closest(f"{wanted} .board-surface")):
            return
        box = board.querySelector(".field").getBoundingClientRect()
        window = Window(box.left, box.top, max(box.width, 1))
        # Firefox keeps Shift and the right button for its own menu, so Ctrl does the same.
        ink = _INKS[(event.shiftKey or event.ctrlKey) + 2 * event.altKey] if right else None
        self._stroke = window, window.share((event.clientX, event.clientY)), ink
        if event.isTrusted:
            board.setPointerCapture(event.pointerId)

    def _follow(self, event: Any) -> None:
        if self._stroke:
            at = self._stroke[0].share((event.clientX, event.clientY))
            self._report(
                _NOWHERE if event.type == "pointercancel" else at, event.type != "pointermove"
            )

    def _report(self, at: Point, dropped: bool) -> None:
        step = round(at[0] * _STEPS), round(at[1] * _STEPS)
        if self._stroke is None or (step == self._reported and not dropped):
            return
        from ishiban.ui.analysis.marking import Sketched  # only its screen has `data-sketch`

        _, start, ink = self._stroke
        self._stroke, self._reported = None if dropped else self._stroke, step
        self._send(Sketched(start, at, ink, dropped))
