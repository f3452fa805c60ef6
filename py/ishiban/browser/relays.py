"""WebSockets, timers and nostr-tools, for the live game in hand."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from js import JSON, WebSocket, window
from pyodide.ffi import JsException, create_proxy, to_js
from pyodide.ffi.wrappers import add_event_listener

from ishiban.browser.libraries import load_library
from ishiban.browser.offline import relays
from ishiban.records.model.match import Match
from ishiban.remote.live import Heard
from ishiban.remote.relay import Event
from ishiban.remote.session import Session
from ishiban.remote.table import table_of
from ishiban.ui.core.effects import World
from ishiban.ui.core.events import Failed, News
from ishiban.ui.core.phrase import phrase
from ishiban.ui.friends.following import Keyed, Relayed
from ishiban.ui.friends.state import Follow

_TICK_SECONDS = 0.5
_LEAP_SECONDS = 2.0


class _Cipher:
    """The secret serves as a key that encrypts to itself, so its public key can name the game."""

    def __init__(self, nostr: Any, secret: str, private: str) -> None:
        shared, self._private = to_js(bytes.fromhex(secret)), to_js(bytes.fromhex(private))
        self._nostr = nostr
        self.topic, self.public = str(nostr.getPublicKey(shared)), nostr.getPublicKey(self._private)
        self._key = nostr.getConversationKey(shared, self.topic)

    def seal(self, kind: int, tag: str, created_at: int, text: str) -> Event:
        content = self._nostr.encrypt(text, self._key)
        draft = {"kind": kind, "created_at": created_at, "tags": [["d", tag]], "content": content}
        event = self._nostr.finalizeEvent(JSON.parse(json.dumps(draft)), self._private)
        return dict(json.loads(JSON.stringify(event)))

    def unseal(self, event: Event) -> str | None:
        with suppress(JsException, KeyError):
            text = str(self._nostr.decrypt(event["content"], self._key))
            return text if self._nostr.verifyEvent(JSON.parse(json.dumps(event))) else None
        return None


class _Line:
    """The session's wire, and its life from one game to the next."""

    def __init__(self, send: Callable[[News], None]) -> None:
        self._send = send
        self._nostr: Any = None
        self._loading = False
        self._match: Match | None = None
        self._session: Session | None = None
        self._followed = ""
        self._offset = 0.0
        self._sockets: dict[str, Any] = {}
        self._listener = create_proxy(self._happened)
        self._timer: asyncio.TimerHandle | None = None
        add_event_listener(window, "pagehide", lambda _: self._leave())
        add_event_listener(window, "pageshow", lambda _: self._follow())

    def want(self, effect: Follow) -> Awaitable[None] | None:
        self._match = effect.match
        if abs(effect.now - self._now) > _LEAP_SECONDS:  # the page corrects for a clock that is set
            self._offset = effect.now - time.time()
        if self._nostr:
            # At once, so that a move is on its way before it is drawn.
            self._follow()
        elif effect.match and not self._loading:
            self._loading = True
            return self._load()
        return None

    async def _load(self) -> None:
        try:
            self._nostr = await load_library("nostr")
        except JsException:  # which browsers remember until the page is reloaded
            self._send(Failed(phrase("friends.no_library")))
        self._follow()

    @property
    def _now(self) -> float:
        return time.time() + self._offset

    def _follow(self) -> None:
        match = self._match
        if match is None or match.id != self._followed:
            self._leave()
        if match is None or not self._nostr:
            return
        if self._session:
            self._session.follow(match, self._now)
        elif not self._followed:
            table = table_of(match)
            cipher = _Cipher(self._nostr, table.secret, table.private)
            if not table.public:
                self._send(Keyed(match.id, cipher.public))
                return
            self._followed = match.id
            if relays():
                self._session = Session(match, relays(), self, cipher, self._tell)
                self._tick()

    def _tell(self, heard: Heard) -> None:
        self._send(Relayed(heard))

    def _tick(self) -> None:
        if self._session:
            self._timer = asyncio.get_event_loop().call_later(_TICK_SECONDS, self._tick)
            self._session.tick(self._now)

    def _leave(self) -> None:
        session, self._session, self._followed = self._session, None, ""
        if self._timer:
            self._timer.cancel()
        if session:
            session.leave(self._now)

    def _happened(self, event: Any) -> None:
        url = next((url for url, socket in self._sockets.items() if socket == event.target), None)
        if url is None or self._session is None:
            return
        if event.type == "open":
            self._session.opened(url, self._now)
        elif event.type == "close":
            self._session.closed(url, self._now)
        elif isinstance(text := event.data, str):
            self._session.received(url, text, self._now)

    def open(self, url: str) -> None:
        with suppress(JsException):  # as ws: is from an https page; the session's patience ends it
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


def follow(effect: Follow, world: World) -> Awaitable[None] | None:
    global _line
    _line = _line or _Line(world.send)
    return _line.want(effect)
