"""Asking the browser not to clear this site's data."""

from collections.abc import Callable
from contextlib import suppress

from js import navigator
from pyodide.ffi import JsException

from ishiban.ui.library.state import AskToPersist, Persistence


async def perform(_: AskToPersist, send: Callable[[Persistence], None]) -> None:
    promised = False
    with suppress(AttributeError, JsException):
        promised = bool(await navigator.storage.persist())
    send(Persistence(promised))
