"""The running page: events go into `update`, and its effects and new state come out."""

import asyncio
import gc
import random
import time
import traceback
from collections import deque
from collections.abc import Coroutine
from typing import Any

from js import Date, document, navigator, window
from pyodide.ffi.wrappers import add_event_listener

from ishiban.app import effects
from ishiban.app.events import (
    Act,
    EngineChanged,
    Failed,
    LinkOpened,
    OfflineChanged,
    Tick,
    VisibilityChanged,
)
from ishiban.app.keeping import StoreEffect
from ishiban.app.library import AskToPersist, Library, ListGames, Persistence
from ishiban.app.lineup import Home
from ishiban.app.phrase import phrase
from ishiban.app.settings import LANGUAGES
from ishiban.app.state import Device, State
from ishiban.app.store.store import Store
from ishiban.app.update import Event, update
from ishiban.browser import address, board_input, outlets
from ishiban.browser.controls import Controls
from ishiban.browser.display import Display
from ishiban.browser.engine_client import EngineClient
from ishiban.browser.offline import Offline, site
from ishiban.browser.storage import LocalStorage, persist
from ishiban.engine.messages import Answer
from ishiban.views.board import standalone_svg
from ishiban.views.words import words_for


class Page:
    def __init__(self) -> None:
        self._state = State(Home(), _device(), visible=not document.hidden)
        self._display = Display()
        self._store = Store(LocalStorage())
        self._engine = EngineClient(self._answered, lambda status: self.send(EngineChanged(status)))
        self._offline = Offline(
            lambda: self.send(OfflineChanged(True, self._state.update_ready)),
            lambda: self.send(OfflineChanged(self._state.offline_ready, True)),
        )
        self._events: deque[Event] = deque()
        self._focus: str | None = None
        self._answer_due = 0.0
        self._ticks: dict[float, asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Future[None]] = set()

    def start(self) -> None:
        route, match_id = address.noted() or (Act("home"), "")
        fragment = address.take_fragment()
        if fragment:
            self.send(*self._store.opened(Act("home"), ""), LinkOpened(fragment))
        elif route.name == "home":
            self.send(*self._store.opened(Act("resume"), ""))
        else:
            self.send(*self._store.opened(route, match_id))
        Controls(self.send, lambda: self._state).attach(self._display.root)
        board_input.attach(self._display.root, self.send)
        add_event_listener(window, "popstate", self._travelled)
        add_event_listener(
            window, "storage", lambda event: self._storage_changed(event.key or None)
        )
        add_event_listener(document, "visibilitychange", self._visibility_changed)
        # The worker and the service worker wait for the first board to be painted.
        asyncio.get_event_loop().call_later(0.05, self._start_helpers)

    def _start_helpers(self) -> None:
        # Otherwise the collector goes through all that start-up made, a little at every click.
        gc.freeze()
        gc.set_threshold(20_000)
        self._engine.start()
        self._offline.start()

    def send(self, *events: Event) -> None:
        """Handle events and all that their effects lead to, and then draw once."""
        busy = bool(self._events)
        self._events.extend(events)
        if busy:
            return
        before = self._state
        while self._events:
            try:
                self._state, asked = update(self._state, self._events[0], time.time())
                for effect in asked:
                    self._perform(effect)
            except Exception as error:
                failure = _reported(error)
                if not isinstance(self._events[0], Failed):
                    self._events.append(failure)
            self._events.popleft()
        if self._state is not before:
            self._draw()
        if self._focus:
            selector, self._focus = self._focus, None
            self._display.focus(selector)

    def _draw(self) -> None:
        """A screen that cannot be drawn gives way to Home, or it would greet every reload."""
        try:
            self._display.show(self._state)
        except Exception as error:
            if isinstance(self._state.screen, Home):
                raise
            self.send(Act("close"), Act("home"), _reported(error))

    def _perform(self, effect: effects.Effect) -> None:
        words = words_for(self._state.language)
        match effect:
            case StoreEffect():
                for result in self._store.perform(effect):
                    if isinstance(result, effects.Download):
                        self._perform(result)
                    else:
                        self.send(result)
            case effects.Think(request, pace):
                self._answer_due = time.monotonic() + pace
                self._engine.think(request)
            case effects.StopThinking():
                self._engine.cancel()
            case effects.RestartEngine():
                self._engine.start()
            case effects.Wake(seconds):
                if seconds in self._ticks:
                    self._ticks[seconds].cancel()
                self._ticks[seconds] = asyncio.get_event_loop().call_later(
                    seconds, self.send, Tick()
                )
            case effects.Speak(messages):
                self._display.speak(words.joined(*map(words.of, messages)))
            case effects.Sound(name):
                outlets.sound(name)
            case effects.Visit():
                address.note(effect)
            case effects.Focus(selector):
                self._focus = selector
            case effects.Copy(text):
                self._in_background(self._copy(text))
            case effects.Download(name, media_type, text):
                outlets.download(name, media_type, text)
            case effects.ExportPicture(form):
                self._export_picture(form)
            case effects.ApplyUpdate():
                self._offline.apply_update()
            case AskToPersist():
                self._in_background(self._persist())

    def _answered(self, answer: Answer) -> None:
        wait = self._answer_due - time.monotonic()
        if answer.final and wait > 0:
            asyncio.get_event_loop().call_later(wait, self.send, answer)
        else:
            self.send(answer)

    def _travelled(self, _event: object) -> None:
        if fragment := address.take_fragment():
            self.send(LinkOpened(fragment))
        else:
            self.send(*self._store.arrived(*address.noted() or (Act("home"), "")))

    def _storage_changed(self, key: str | None) -> None:
        self.send(*self._store.changed(key))
        if isinstance(self._state.screen, Library):
            self._perform(ListGames())

    def _visibility_changed(self, _event: object) -> None:
        """A frozen tab misses storage events, so it looks for itself on coming back."""
        if not document.hidden:
            self._storage_changed(None)
        elif comment := document.querySelector("textarea:focus"):
            comment.blur()  # which sends what has been typed
        self.send(VisibilityChanged(not document.hidden))

    def _export_picture(self, form: str) -> None:
        state = self._state
        if scene := state.screen.scene(state):
            svg = standalone_svg(scene, state.settings, words_for(state.language))
            name = f"{scene.game.name}-{len(scene.moves)}.{form}"
            if form == "png":
                self._in_background(outlets.download_png(name, svg))
            else:
                outlets.download(name, "image/svg+xml", svg)

    async def _copy(self, text: str) -> None:
        self.send(Act("copied", "yes" if await outlets.copy(text) else ""))

    async def _persist(self) -> None:
        self.send(Persistence(await persist()))

    def _in_background(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _reported(error: Exception) -> Failed:
    traceback.print_exception(error)
    return Failed(phrase("alert.crashed", error=type(error).__name__))


def _device() -> Device:
    wanted = (str(tag).partition("-")[0].lower() for tag in navigator.languages)
    return Device(
        language=next((language for language in wanted if language in LANGUAGES), LANGUAGES[0]),
        narrow=min(window.innerWidth, window.innerHeight) < 520,
        address=address.page_address(),
        public_url=site().public_url,
        version=site().version,
        single_file=site().single_file,
        utc_offset=-60 * Date.new().getTimezoneOffset(),
        seed=random.getrandbits(32),
    )
