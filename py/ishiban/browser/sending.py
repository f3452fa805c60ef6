"""Handing a link to a friend: by the share sheet, the clipboard or a QR code."""

from collections.abc import Awaitable, Callable
from typing import Any

from js import navigator, window
from pyodide.ffi import JsException

from ishiban.browser import outlets
from ishiban.browser.libraries import load_library
from ishiban.ui.common.links import for_chats
from ishiban.ui.core.events import Failed, News, Told
from ishiban.ui.core.phrase import phrase
from ishiban.ui.friends.actions import Encoded
from ishiban.ui.friends.state import Encode, Offer, ShowBoard

Send = Callable[[News], None]


def perform(effect: Offer | Encode | ShowBoard, send: Send) -> Awaitable[None] | None:
    if isinstance(effect, ShowBoard):
        window.scrollTo(0, 0)
        return None
    if isinstance(effect, Encode):
        return _encode(effect.url, send)
    sheet = None
    if effect.reachable and hasattr(navigator, "share"):
        # At once, while the tap still counts.
        sheet = navigator.share(text=effect.text, url=for_chats(effect.url))
    return _offer(sheet, effect.url, send)


async def _offer(sheet: Any, url: str, send: Send) -> None:
    try:
        if sheet is not None:
            await sheet
            return
    except JsException as error:
        if error.name in ("AbortError", "InvalidStateError"):  # closed, or open already
            return
    copied = await outlets.copy(url)
    send(Told(phrase("friends.copied" if copied else "friends.not_copied")))


async def _encode(url: str, send: Send) -> None:
    try:
        code = (await load_library("qr")).encode(url, border=4)
    except JsException:
        send(Failed(phrase("friends.no_code")))
        return
    send(Encoded(url, tuple("".join("01"[dark] for dark in row) for row in code.data.to_py())))
