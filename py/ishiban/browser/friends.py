"""Handing a link to a friend: by the share sheet, the clipboard or a QR code."""

from collections.abc import Awaitable
from typing import Any

from js import navigator, window
from pyodide.ffi import JsException

from ishiban.browser import core, relays
from ishiban.browser.libraries import load_library
from ishiban.ui.common.links import for_chats
from ishiban.ui.core.effects import World, carries_out
from ishiban.ui.core.events import Failed, Told
from ishiban.ui.core.phrase import phrase
from ishiban.ui.friends.actions import Encoded
from ishiban.ui.friends.state import Encode, Follow, LoadCrypto, Offer, ShowBoard

carries_out(LoadCrypto)(relays.load)
carries_out(Follow)(relays.follow)


@carries_out(ShowBoard)
def _show_board(_: ShowBoard, __: World) -> None:
    window.scrollTo(0, 0)


@carries_out(Offer)
def _open_sheet(effect: Offer, world: World) -> Awaitable[None]:
    sheet = None
    if effect.reachable and hasattr(navigator, "share"):
        # At once, while the tap still counts.
        sheet = navigator.share(text=effect.text, url=for_chats(effect.url))
    return _offer(sheet, effect.url, world)


async def _offer(sheet: Any, url: str, world: World) -> None:
    try:
        if sheet is not None:
            await sheet
            return
    except JsException as error:
        if error.name in ("AbortError", "InvalidStateError"):  # closed, or open already
            return
    copied = await core.copy(url)
    world.send(Told(phrase("friends.copied" if copied else "friends.not_copied")))


@carries_out(Encode)
async def _encode(effect: Encode, world: World) -> None:
    url = effect.url
    try:
        code = (await load_library("qr")).encode(url, border=4)
    except JsException:
        world.send(Failed(phrase("friends.no_code")))
        return
    world.send(
        Encoded(url, tuple("".join("01"[dark] for dark in row) for row in code.data.to_py()))
    )
