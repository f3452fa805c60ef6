"""Listening to buttons, fields, keys and dropped files, with one listener of each kind."""

from collections.abc import Callable
from typing import Any

from js import document
from pyodide.ffi.wrappers import add_event_listener

from ishiban.app.events import Act, Failed, FileOpened
from ishiban.app.phrase import phrase
from ishiban.app.state import ALL_STEPS, State
from ishiban.app.update import Event
from ishiban.records.limits import BACKUP_BYTES

_IME_KEY = 229
_LIST_STEPS = {"Home": -ALL_STEPS, "End": ALL_STEPS, "ArrowUp": -1, "ArrowDown": 1}
_ARROW_STEPS = {"ArrowLeft": -1, "ArrowRight": 1}
_SHORTCUTS = {"[": Act("step", "-1"), "]": Act("step", "1"), "?": Act("open", "keys")}


class Controls:
    def __init__(self, send: Callable[[Event], None], state: Callable[[], State]) -> None:
        self._send, self._state = send, state

    def attach(self, root: Any) -> None:
        add_event_listener(root, "click", self._click)
        add_event_listener(root, "change", self._change)
        add_event_listener(root, "submit", self._submit)
        add_event_listener(document, "keydown", self._key)
        add_event_listener(document, "paste", self._paste)
        add_event_listener(document, "dragover", self._drag)
        add_event_listener(document, "drop", self._drop)

    def _click(self, event: Any) -> None:
        if event.target.tagName == "DIALOG":
            self._send(Act("close"))
        control = event.target.closest("[data-action]")
        if control and not control.hasAttribute("aria-disabled"):
            value = control.getAttribute("data-value") or ""
            self._send(Act(control.getAttribute("data-action"), value))

    def _change(self, event: Any) -> None:
        field = event.target
        if field.type == "file":
            self._read(field.files)
            field.value = ""
        elif action := field.getAttribute("data-change"):
            value = field.value if field.type != "checkbox" or field.checked else ""
            self._send(Act(action, f"{field.name}={value}"))

    def _submit(self, event: Any) -> None:
        """Send the text of a form's field, and leave it there to be mended if it is refused."""
        event.preventDefault()
        form = event.target
        field = form.querySelector("input, textarea")
        self._send(Act(form.getAttribute("data-submit"), field.value))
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
        if key == "Escape" and (state.dialog or state.alert):
            event.preventDefault()
            self._send(Act("close" if state.dialog else "dismiss"))
        elif not state.dialog and not _in_field(event.target) and self._shortcut(event, state):
            event.preventDefault()

    def _shortcut(self, event: Any, state: State) -> bool:
        key, target = event.key, event.target
        steps = {} if target.closest(".board") else _ARROW_STEPS
        if target.closest("[data-steps]"):
            steps = {**steps, **_LIST_STEPS}
        if key in steps:
            self._send(Act("step", str(steps[key])))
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
            self._send(Act("import", text))

    def _drag(self, event: Any) -> None:
        if "Files" in event.dataTransfer.types:
            event.preventDefault()

    def _drop(self, event: Any) -> None:
        if event.dataTransfer.files.length:
            event.preventDefault()
            self._read(event.dataTransfer.files)

    def _read(self, files: Any) -> None:
        for index in range(files.length):
            # One byte over the limit is enough for the reader to refuse the file by name.
            files.item(index).slice(0, BACKUP_BYTES + 1).arrayBuffer().then(
                lambda buffer: self._send(FileOpened(buffer.to_bytes())),
                lambda _: self._send(Failed(phrase("library.unreadable"))),
            )


def _in_field(target: Any) -> bool:
    return bool(target.closest("input, textarea, select"))
