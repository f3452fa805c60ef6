"""The running page: events go into `update`, and its effects and new state come out."""

import asyncio
import gc
import random
import time
import traceback
from collections import deque
from collections.abc import Awaitable
from importlib import import_module
from typing import Any

from js import document, navigator, window
from pyodide.ffi import create_proxy
from pyodide.ffi.wrappers import add_event_listener

from ishiban.browser import address, board_input, preview
from ishiban.browser.controls import Controls
from ishiban.browser.display import Display
from ishiban.browser.engine_client import EnginePool
from ishiban.browser.offline import Offline, relays, site
from ishiban.browser.sketching import Sketching
from ishiban.browser.storage import LocalStorage, NoStorage
from ishiban.engine.messages import Answer
from ishiban.store.games import PREFIX
from ishiban.store.store import Store
from ishiban.ui.board import BoardEvent
from ishiban.ui.core import effects, routes
from ishiban.ui.core.effects import World, carries_out
from ishiban.ui.core.events import (
    EngineChanged,
    Failed,
    OfflineChanged,
    Tick,
    VisibilityChanged,
)
from ishiban.ui.core.jobs import Priority
from ishiban.ui.core.keeping import ListGames, Unsaved
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.playing import is_running
from ishiban.ui.core.settings import LANGUAGES
from ishiban.ui.core.state import Device
from ishiban.ui.core.timekeeper import STAMP, Timekeeper
from ishiban.ui.core.words import words_for
from ishiban.ui.friends.api import FindLive
from ishiban.ui.shell.keeper import Keeper
from ishiban.ui.shell.update import Event, first_state, update

_LARGE_BOARD = 200
"""From this many cells on, the board is painted before the rest is drawn or saved."""
_FOLLOW_MS = 20
"""The rest waits this long after the frame has begun, so that the frame gets out first."""
_BACKGROUND_DRAW_SECONDS = 0.4
"""The answers of a review are drawn this often at most, which leaves the cores to its workers."""


class Page:
    def __init__(self) -> None:
        self._state = self._shown = first_state(_device(), visible=not document.hidden)
        self._embed = self._state.device.embed
        storage, session = (
            NoStorage() if self._embed else LocalStorage(area)
            for area in ("localStorage", "sessionStorage")
        )
        self._storage = storage
        preview.forget(storage)
        self._display, self._history = Display(), address.History()
        self._keeper = Keeper(Store(storage, session), self.send, self._in_background)
        self._time = Timekeeper(storage)
        self._engine = EnginePool(self._answered, lambda status: self.send(EngineChanged(status)))
        self._offline = Offline(
            lambda: self.send(OfflineChanged(True, self._state[OfflineChanged].update_ready)),
            lambda: self.send(OfflineChanged(self._state[OfflineChanged].ready, True)),
            lambda: self.send(OfflineChanged(False, self._state[OfflineChanged].update_ready)),
        )
        self._queue: deque[Event | effects.Effect] = deque()
        self._busy = False
        self._focus: str | None = None
        self._answers_due: dict[int, float] = {}
        self._background: set[int] = set()
        self._draw_due = 0.0
        self._ticks: dict[str, asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Future[None]] = set()
        # Bound in JavaScript, so that no Python runs within the frame.
        self._after_paint = window.setTimeout.bind(
            window, create_proxy(lambda *_: self.send()), _FOLLOW_MS
        )

    def start(self) -> None:
        self._carry_effects()
        Controls(self.send, lambda: self._state).attach(self._display.root)
        board_input.attach(self._display.root, self._board_used)
        add_event_listener(window, "popstate", self._travelled)
        if self._embed:
            self.send(routes.EMBED(self._embed))
            return
        Sketching(self._display.root, self.send)
        (route, match_id), fragment = address.noted(), address.take_fragment()
        if fragment:
            self.send(*self._keeper.opened(routes.HOME(), ""), routes.LINK(fragment))
        elif route == routes.HOME():
            self.send(*self._keeper.opened(routes.RESUME(), ""))
        else:
            self.send(*self._keeper.opened(route, match_id))
        add_event_listener(window, "storage", lambda event: self._look_at(event.key or None))
        add_event_listener(window, "beforeunload", self._leaving)
        add_event_listener(document, "visibilitychange", self._visibility_changed)
        # The worker and the service worker wait for the first board to be painted.
        asyncio.get_event_loop().call_later(0.05, self._start_helpers)

    def _start_helpers(self) -> None:
        # Otherwise the collector goes through all that start-up made, a little at every click.
        gc.freeze()
        gc.set_threshold(20_000)
        self._engine.start()
        self._offline.start()
        self._find_live_games()

    def _find_live_games(self) -> None:
        if self._state.device.has_relays:
            self.send(FindLive())

    def send(self, *events: Event | effects.Effect, draw: bool = True) -> None:
        """Handle events and all that they lead to, and then draw once.

        An event that comes meanwhile, as one that a draw sets off, waits its turn.
        """
        self._queue.extend(events)
        if self._busy:
            return
        self._busy = True
        try:
            while self._queue or (draw and self._shown is not self._state):
                self._step() if self._queue else self._draw()
        finally:
            self._busy = False

    def _board_used(self, event: BoardEvent) -> None:
        """On a large board, paint the board at once, and let the panels and saving follow."""
        self.send()
        before = self._state
        if self._busy or not before.scene or len(before.scene.position.stones) < _LARGE_BOARD:
            self.send(event)
            return
        self._queue.append(event)
        self._step()
        if self._state.alert is not before.alert or type(self._state.screen) is not type(
            before.screen
        ):
            self.send()
        elif self._state is not before:
            self._display.show_board(self._state)
            window.requestAnimationFrame(self._after_paint)

    def _step(self) -> None:
        item = self._queue.popleft()
        try:
            if isinstance(item, effects.Effect):
                self._perform(item)
            else:
                now, running = time.time(), is_running(self._state.match)
                elapsed = self._time.elapsed(now, time.monotonic(), document.hidden, running)
                self._state, asked = update(self._state, item, now, elapsed)
                self._queue.extendleft(reversed(asked))
        except Exception as error:
            failure = _reported(error)
            if not isinstance(item, Failed):
                self._queue.append(failure)

    def _draw(self) -> None:
        """A screen that cannot be drawn gives way to Home, or it would greet every reload."""
        state = self._shown = self._state
        try:
            self._display.show(state)
        except Exception as error:
            if state.screen.route() == routes.HOME() and not state.dialog:
                raise
            self._queue.extend([routes.CLOSE(), routes.HOME(), _reported(error)])
            return
        if state.dialog:
            self._history.dialog_opened()
        if self._focus:
            selector, self._focus = self._focus, None
            self._display.focus(selector)

    def _perform(self, effect: effects.Effect) -> None:
        if type(effect) not in effects.CARRIERS:
            feature = type(effect).__module__.split(".")[2]
            import_module(f"ishiban.browser.{feature}")
        self._queue.extend(self._keeper.perform(effect))

    def _carry_effects(self) -> None:
        carries_out(effects.Work)(self._work)
        carries_out(effects.Wake)(self._wake)
        carries_out(effects.Speak)(self._speak)
        carries_out(effects.Focus)(self._focus_after_drawing)
        carries_out(effects.Visit)(lambda visit, _: self._history.note(visit))
        carries_out(effects.RestartEngine)(lambda *_: self._engine.restart())
        carries_out(effects.ApplyUpdate)(lambda *_: self._offline.apply_update())

    def _work(self, work: effects.Work, _: World) -> None:
        due, now = self._answers_due, time.monotonic()
        numbered = [(job.request.number, job) for job in work.jobs]
        self._answers_due = {n: due.get(n, now + job.pace) for n, job in numbered}
        self._background = {n for n, job in numbered if job.priority >= Priority.REVIEW}
        self._engine.want([(number, job.request) for number, job in numbered])
        if work.jobs and self._embed:
            self._engine.start()

    def _wake(self, wake: effects.Wake, _: World) -> None:
        if wake.purpose in self._ticks:
            self._ticks[wake.purpose].cancel()
        loop = asyncio.get_event_loop()
        self._ticks[wake.purpose] = loop.call_later(wake.seconds, self.send, Tick())

    def _speak(self, speech: effects.Speak, _: World) -> None:
        words = words_for(self._state.language)
        self._display.speak(words.joined(*map(words.of, speech.messages)))

    def _focus_after_drawing(self, focus: effects.Focus, _: World) -> None:
        self._focus = focus.selector

    def _answered(self, number: int, answer: Answer) -> None:
        wait = self._answers_due.get(number, 0.0) - time.monotonic()
        if answer.final and wait > 0:
            asyncio.get_event_loop().call_later(wait, self.send, answer)
        elif number in self._background and len(self._background) > 1:
            self.send(answer, draw=False)
            if time.monotonic() > self._draw_due:
                self._draw_due = time.monotonic() + _BACKGROUND_DRAW_SECONDS
                asyncio.get_event_loop().call_later(_BACKGROUND_DRAW_SECONDS + 0.01, self.send)
        else:
            self.send(answer)

    def _travelled(self, _event: object) -> None:
        if self._embed or address.embed_fragment():
            window.location.reload()  # the viewer and the app start differently
        elif fragment := address.take_fragment():
            self._history.forget_spare()
            self.send(routes.LINK(fragment))
        elif self._history.left_spare(for_dialog=self._state.dialog is not None):
            self.send(routes.CLOSE())
        else:
            self.send(*self._keeper.arrived(*address.noted()))

    def _look_at(self, key: str | None) -> None:
        if key == STAMP:
            return
        self.send()
        self.send(*self._keeper.changed(key), *[ListGames()] * self._state.screen.lists)
        if key is None or key.startswith(PREFIX):
            self._find_live_games()

    def _visibility_changed(self, _event: object) -> None:
        """A frozen tab misses storage events, so it looks for itself on coming back."""
        if not document.hidden:
            preview.forget(self._storage)
            self._look_at(None)
        self.send(VisibilityChanged(not document.hidden))
        if document.hidden:
            preview.keep(self._state, self._storage)

    def _leaving(self, event: Any) -> None:
        """Have the browser ask first, if leaving would lose games."""
        self.send()
        if self._state[Unsaved].problem and self._keeper.store.games.has_unstored:
            event.preventDefault()
            event.returnValue = True

    def _in_background(self, work: Awaitable[None]) -> None:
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
        address=address.page_address(),
        public_url=site().public_url,
        version=site().version,
        single_file=site().single_file,
        installed=bool(getattr(navigator, "standalone", False))
        or window.matchMedia("(display-mode: standalone)").matches,
        has_relays=bool(relays()),
        embed=address.embed_fragment(),
        seed=random.getrandbits(32),
    )
