"""The browser's local storage, as the store needs it."""

from contextlib import suppress

from js import Object, navigator, window
from pyodide.ffi import JsException

from ishiban.app.store.shelf import Unavailable


class LocalStorage:
    """With site data blocked, even naming `localStorage` throws."""

    def keys(self) -> list[str]:
        try:
            return list(Object.keys(window.localStorage))
        except (AttributeError, JsException):
            return []

    def read(self, key: str) -> str | None:
        try:
            text = window.localStorage.getItem(key)
        except (AttributeError, JsException):
            return None
        return text if isinstance(text, str) else None

    def write(self, key: str, text: str | None) -> None:
        try:
            if text is None:
                window.localStorage.removeItem(key)
            else:
                window.localStorage.setItem(key, text)
        except (AttributeError, JsException) as error:
            raise Unavailable(full="quota" in str(error).lower()) from error


async def persist() -> bool:
    """Ask the browser not to clear this site's data, and return whether it promised."""
    with suppress(AttributeError, JsException):
        return bool(await navigator.storage.persist())
    return False
