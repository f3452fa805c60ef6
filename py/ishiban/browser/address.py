"""The address bar and the history. A route lives in its history entry, never in the URL."""

import json
from contextlib import suppress

from js import history, location
from pyodide.ffi import JsException

from ishiban.ui.core.actions import Act, UnknownAction
from ishiban.ui.core.effects import Visit
from ishiban.ui.core.routes import HOME


def page_address() -> str:
    """Return the page's URL without query or fragment, or nothing if it is a local file."""
    return "" if location.protocol == "file:" else str(location.origin + location.pathname)


def embed_fragment() -> str:
    """Return the fragment if it asks for the viewer. That one stays in the address."""
    fragment = str(location.hash)[1:]
    return fragment if "embed=1" in fragment.split("&") else ""


def take_fragment() -> str:
    """Return the fragment and clear it, so that a reload does not take it in again."""
    fragment = str(location.hash)[1:]
    if fragment:
        with suppress(JsException):
            history.replaceState(None, "", location.href.partition("#")[0])
    return fragment


class History:
    """While a dialog is open there is a spare entry, so that Back closes the dialog and no more.

    Going back is asynchronous, so the spare entry is not removed. The next screen uses it.
    """

    def __init__(self) -> None:
        self._entry = ""
        self._spare = False

    def note(self, visit: Visit) -> None:
        self._entry = json.dumps([visit.action, visit.value, visit.match_id])
        self._write(new=visit.new_entry and not self._spare)
        self._spare = self._spare and not visit.new_entry

    def dialog_opened(self) -> None:
        if not self._spare:
            self._spare = True
            self._write(new=True)

    def forget_spare(self) -> None:
        self._spare = False

    def left_spare(self, for_dialog: bool) -> bool:
        """Say whether Back only left the spare entry. With no dialog to close, go on back."""
        spare, self._spare = self._spare, False
        if spare:
            self._write(new=False)
            if not for_dialog:
                history.back()
        return spare

    def _write(self, new: bool) -> None:
        if embed_fragment():
            return  # a frame's entries would be its host page's too
        # Safari throws after 100 changes in 30 seconds, and play matters more than Back.
        with suppress(JsException):
            (history.pushState if new else history.replaceState)(self._entry, "")


def noted() -> tuple[Act, str]:
    """Return the route and the game of the present history entry, or else the way home."""
    try:
        action, value, match_id = json.loads(history.state)
        return Act.read(action, value), match_id
    except (TypeError, ValueError, UnknownAction):
        return HOME(), ""
