"""The address bar and the history. A route lives in its history entry, never in the URL."""

import json
from contextlib import suppress

from js import history, location
from pyodide.ffi import JsException

from ishiban.app.effects import Visit
from ishiban.app.events import Act


def page_address() -> str:
    """Return the page's URL without query or fragment, or nothing if it is a local file."""
    return "" if location.protocol == "file:" else str(location.origin + location.pathname)


def take_fragment() -> str:
    """Return the fragment and clear it, so that a reload does not take it in again."""
    fragment = str(location.hash)[1:]
    if fragment:
        with suppress(JsException):
            history.replaceState(None, "", location.href.partition("#")[0])
    return fragment


def note(visit: Visit) -> None:
    entry = json.dumps([visit.action, visit.value, visit.match_id])
    # Safari throws after 100 changes in 30 seconds, and play matters more than Back.
    with suppress(JsException):
        (history.pushState if visit.new_entry else history.replaceState)(entry, "")


def noted() -> tuple[Act, str] | None:
    """Return the route and the game of the present history entry, if it has them."""
    try:
        action, value, match_id = json.loads(history.state)
    except (TypeError, ValueError):
        return None
    return Act(action, value), match_id
