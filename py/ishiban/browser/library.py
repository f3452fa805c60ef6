"""Asking the browser not to clear this site's data."""

from contextlib import suppress

from js import navigator
from pyodide.ffi import JsException

from ishiban.ui.core.effects import World, carries_out
from ishiban.ui.library.state import AskToPersist, Persistence


@carries_out(AskToPersist)
async def _ask(_: AskToPersist, world: World) -> None:
    promised = False
    with suppress(AttributeError, JsException):
        promised = bool(await navigator.storage.persist())
    world.send(Persistence(promised))
