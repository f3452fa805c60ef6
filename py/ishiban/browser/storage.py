"""The browser's local storage, as the store needs it."""

import json
from collections.abc import Iterable
from contextlib import suppress

from js import JSON, Object, navigator, window
from pyodide.ffi import JsException

from ishiban.store.shelf import Unavailable
from ishiban.ui.core.effects import World, carries_out
from ishiban.ui.core.keeping import AskToPersist, Persistence


@carries_out(AskToPersist)
async def _ask(_: AskToPersist, world: World) -> None:
    promised = False
    with suppress(AttributeError, JsException):
        promised = bool(await navigator.storage.persist())
    world.send(Persistence(promised))


class LocalStorage:
    """With site data blocked, even naming `localStorage` throws."""

    def __init__(self, area: str = "localStorage") -> None:
        self._area = area

    def keys(self) -> list[str]:
        try:
            return list(json.loads(JSON.stringify(Object.keys(getattr(window, self._area)))))
        except (AttributeError, JsException):
            return []

    def items(self) -> Iterable[tuple[str, str]]:
        """All in one call, as each crossing to JavaScript costs more than an entry does."""
        try:
            entries: dict[str, str] = json.loads(JSON.stringify(getattr(window, self._area)))
            return entries.items()
        except (AttributeError, TypeError, JsException):
            return ()

    def read(self, key: str) -> str | None:
        try:
            text = getattr(window, self._area).getItem(key)
        except (AttributeError, JsException):
            return None
        return text if isinstance(text, str) else None

    def write(self, key: str, text: str | None) -> None:
        try:
            if text is None:
                getattr(window, self._area).removeItem(key)
            else:
                getattr(window, self._area).setItem(key, text)
        except (AttributeError, JsException) as error:
            raise Unavailable(full="quota" in str(error).lower()) from error


class NoStorage:
    """An embedded viewer neither reads nor writes what the app has stored."""

    def keys(self) -> list[str]:
        return []

    def items(self) -> Iterable[tuple[str, str]]:
        return ()

    def read(self, key: str) -> str | None:
        return None

    def write(self, key: str, text: str | None) -> None:
        pass
