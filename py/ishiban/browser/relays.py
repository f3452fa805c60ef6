"""WebSockets, timers and nostr-tools, for the live games."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from js import JSON, WebSocket, window
from pyodide.ffi import JsException, create_proxy, to_js
from pyodide.ffi.wrappers import add_event_listener

from ishiban.browser.libraries import load_library
from ishiban.browser.offline import relays
from ishiban.remote.hub import Following, Hub
from ishiban.remote.signing import Event
from ishiban.ui.core.effects import World
from ishiban.ui.core.events import Failed, News
from ishiban.ui.core.phrase import phrase
from ishiban.ui.friends.following import CryptoLoaded, Relayed
from ishiban.ui.friends.state import Follow, LoadCrypto

_TICK_SECONDS = 0.5


class _Nostr:
    """A secret serves as a key that encrypts to itself."""

    def __init__(self, library: Any) -> None:
        self._library = library
        self._public = cache(lambda private: library.getPublicKey(_bytes(private)))
        self._key = cache(lambda it: library.getConversationKey(_bytes(it), self.public(it)))

    def public(self, private: str) -> str:
        return str(self._public(private))

    def signed(self, private: str, draft: Event) -> Event:
        event = self._library.finalizeEvent(JSON.parse(json.dumps(draft)), _bytes(private))
        return dict(json.loads(JSON.stringify(event)))

    def verifies(self, event: Event) -> bool:
        with suppress(JsException):
            named = JSON.parse(json.dumps(event))
            if "id" not in event:
                named.id = self._library.getEventHash(named)
            return bool(self._library.verifyEvent(named))
        return False

    def encrypted(self, secret: str, text: str) -> str:
        return str(self._library.encrypt(text, self._key(secret)))

    def decrypted(self, secret: str, text: str) -> str | None:
        with suppress(JsException):
            return str(self._library.decrypt(text, self._key(secret)))
        return None


def _bytes(digits: str) -> Any:
    return to_js(bytes.fromhex(digits))


class _Line:
    """The hub's wire and its timer."""

    def __init__(self, crypto: _Nostr, send: Callable[[News], None]) -> None:
        self.crypto = crypto
        # A relay that is named by a path is on the page's own host.
        own = window.location.origin.replace("http", "ws", 1)
        urls = [own + url if url[0] == "/" else url for url in relays()]
        self._hub = Hub(urls, self, crypto, lambda heard: send(Relayed(heard)))
        self._following: Following | None = None
        self._sockets: dict[str, Any] = {}
        self._listener = create_proxy(self._happened)
        self._ticking = False
        add_event_listener(window, "pagehide", lambda _: self._hub.leave(time.time()))
        add_event_listener(
            window, "pageshow", lambda _: self._following and self.follow(self._following)
        )

    def follow(self, following: Following) -> None:
        self._following = following
        self._hub.follow(following, time.time())
        if not self._ticking:
            self._tick()

    def _tick(self) -> None:
        self._ticking = bool(self._following and self._following.games)
        if self._ticking:
            asyncio.get_event_loop().call_later(_TICK_SECONDS, self._tick)
            self._hub.tick(time.time())

    def _happened(self, event: Any) -> None:
        url = next((url for url, socket in self._sockets.items() if socket == event.target), None)
        if url is None:
            return
        if event.type == "open":
            self._hub.opened(url, time.time())
        elif event.type == "close":
            self._hub.closed(url, time.time())
        elif isinstance(text := event.data, str):
            self._hub.received(url, text, time.time())

    def open(self, url: str) -> None:
        with suppress(JsException):  # as ws: is from an https page; the hub's patience ends it
            socket = self._sockets[url] = WebSocket.new(url)
            socket.onopen = socket.onmessage = socket.onclose = self._listener

    def send(self, url: str, text: str) -> None:
        if self._sockets[url].readyState == WebSocket.OPEN:
            self._sockets[url].send(text)

    def close(self, url: str) -> None:
        if socket := self._sockets.pop(url, None):
            socket.onopen = socket.onmessage = socket.onclose = None
            socket.close()


_line: _Line | None = None


async def load(effect: LoadCrypto, world: World) -> None:
    global _line
    try:
        library = await load_library("nostr")
    except JsException:  # which browsers remember until the page is reloaded
        world.send(Failed(phrase("friends.no_library")))
        return
    _line = _line or _Line(_Nostr(library), world.send)
    in_room = any(url[0] == "/" for url in relays())
    world.send(CryptoLoaded(_line.crypto, in_room), *effect.then)


def follow(effect: Follow, _: World) -> None:
    assert _line is not None
    _line.follow(effect.following)
