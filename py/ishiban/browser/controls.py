"""Listening to buttons, fields, keys and dropped files, with one listener of each kind."""

import asyncio
from collections.abc import Callable
from typing import Any

from js import document, performance
from pyodide.ffi import JsException, create_proxy
from pyodide.ffi.wrappers import add_event_listener

from ishiban.browser.later import fetch_charsets
from ishiban.records.model.limits import BACKUP_BYTES
from ishiban.ui.core import routes
from ishiban.ui.core.actions import Act
from ishiban.ui.core.echoes import Echoes
from ishiban.ui.core.state import ALL_STEPS, State
from ishiban.ui.shell.update import Event

_IME_KEY = 229
_END_STEPS = {"Home": -ALL_STEPS, "End": ALL_STEPS}
_LIST_STEPS = {**_END_STEPS, "ArrowUp": -1, "ArrowDown": 1}
_ARROW_STEPS = {"ArrowLeft": -1, "ArrowRight": 1}
_SHORTCUTS = {"[": routes.STEP(-1), "]": routes.STEP(1), "?": routes.OPEN("keys")}


class Controls:
    def __init__(self, send: Callable[[Event], None], state: Callable[[], State]) -> None:
        self._send, self._state = send, state
        self._echoes, self._echoing = Echoes(), False
        self._reading: asyncio.Future[None] | None = None

    def attach(self, root: Any) -> None:
        for kind in ("pointerdown", "click"):
            root.addEventListener(kind, create_proxy(self._screen_echo), True)
        add_event_listener(root, "click", self._click)
        add_event_listener(root, "change", self._change)
        add_event_listener(root, "input", self._input)
        add_event_listener(root, "submit", self._submit)
        add_event_listener(document, "keydown", self._key)
        add_event_listener(document, "paste", self._paste)
        add_event_listener(document, "dragover", self._drag)
        add_event_listener(document, "drop", self._drop)

    def _screen_echo(self, event: Any) -> None:
        if event.type == "pointerdown":
            control = event.target.closest("[data-action], .board, label, dialog")
            name = f"{control.tagName} {_action_of(control)}" if control else ""
            place = event.clientX, event.clientY
            self._echoing = self._echoes.pressed(name, place, event.timeStamp)
        if self._echoing and (event.type == "pointerdown" or event.detail):
            event.preventDefault()
            event.stopPropagation()

    def _click(self, event: Any) -> None:
        control = event.target.closest("[data-action]")
        if event.target.tagName == "DIALOG":
            self._send(routes.CLOSE())
        elif control and not control.hasAttribute("aria-disabled"):
            self._send(Act.read(*_action_of(control)))
        self._echoes.answered(performance.now())

    def _change(self, event: Any) -> None:
        field = event.target
        if field.type == "file":
            self._read(field.files)
            field.value = ""
        elif action := field.getAttribute("data-change"):
            value = field.value if field.type != "checkbox" or field.checked else ""
            self._send(Act.read(action, f"{field.name}={value}"))

    def _input(self, event: Any) -> None:
        field = event.target
        if action := field.getAttribute("data-input"):
            self._send(Act.read(action, f"{field.name}={field.value}"))

    def _submit(self, event: Any) -> None:
        """Send the text of a form's field, and leave it there to be mended if it is refused."""
        event.preventDefault()
        form = event.target
        field = form.querySelector("input, textarea")
        self._send(Act.read(form.getAttribute("data-submit"), field.value))
        if self._state().alert is None:
            form.reset()
        elif field.tagName == "INPUT":
            field.select()

    def _key(self, event: Any) -> None:
        key = getattr(event, "key", "")
        if getattr(event, "isComposing", False) or getattr(event, "keyCode", 0) == _IME_KEY:
            # Safari sends the Enter that confirms Japanese input after the composition has ended.
            if key == "Enter" and not event.isComposing:
                event.preventDefault()
            return
        if not key or event.defaultPrevented or event.ctrlKey or event.metaKey or event.altKey:
            return
        state = self._state()
        form = key == "Escape" and event.target.closest("[data-cancel]")
        if form:
            self._send(Act.read(form.getAttribute("data-cancel")))
        elif key == "Escape" and (state.dialog or state.alert):
            event.preventDefault()
            self._send(routes.CLOSE() if state.dialog else routes.DISMISS())
        elif not state.dialog and not _in_field(event.target) and self._shortcut(event, state):
            event.preventDefault()

    def _shortcut(self, event: Any, state: State) -> bool:
        key, target = event.key, event.target
        steps = {} if target.closest(".board") else _ARROW_STEPS
        if target.closest("[data-steps]"):
            steps = {**steps, **_LIST_STEPS}
        elif state.device.embed and not target.closest(".board"):
            steps = {**steps, **_END_STEPS}  # or they would scroll the page around the frame
        if key in steps:
            self._send(routes.STEP(steps[key]))
        elif state.settings.shortcuts and key in _SHORTCUTS:
            self._send(_SHORTCUTS[key])
        elif state.settings.shortcuts and key == "/":
            if box := document.querySelector("[data-move-input]"):
                box.focus()
        else:
            return False
        return True

    def _paste(self, event: Any) -> None:
        """Import what is pasted outside any field, or into the move box with its line breaks."""
        text = event.clipboardData.getData("text").strip()
        whole_record = "\n" in text and event.target.closest("[data-move-input]")
        if text and (whole_record or not _in_field(event.target)):
            event.preventDefault()
            self._send(routes.IMPORT(text))

    def _drag(self, event: Any) -> None:
        if "Files" in event.dataTransfer.types:
            event.preventDefault()

    def _drop(self, event: Any) -> None:
        if event.dataTransfer.files.length:
            event.preventDefault()
            self._read(event.dataTransfer.files)

    def _read(self, files: Any) -> None:
        async def read(chosen: list[Any]) -> None:
            ready = await fetch_charsets()
            contents = [(str(it.name), await _content(it) if ready else None) for it in chosen]
            self._send(routes.FILES(tuple(contents)))

        self._reading = asyncio.ensure_future(read([files.item(n) for n in range(files.length)]))


async def _content(file: Any) -> bytes | None:
    """One byte over the limit is enough for the reader to refuse the file by name."""
    try:
        return bytes((await file.slice(0, BACKUP_BYTES + 1).arrayBuffer()).to_bytes())
    except JsException:
        return None


def _action_of(control: Any) -> tuple[str, str]:
    return control.getAttribute("data-action") or "", control.getAttribute("data-value") or ""


def _in_field(target: Any) -> bool:
    return bool(target.closest("input, textarea, select"))
