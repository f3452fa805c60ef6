"""Which release this page is, and the service worker that keeps it and brings the next."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from pyodide.ffi import JsException, create_proxy
from pyscript import document, window


@dataclass(frozen=True, slots=True)
class Site:
    version: str
    public_url: str
    """Where shared links point. Empty if the build was given no address."""
    single_file: bool
    folder: str
    """Where this release's files are, relative to the page."""
    networks: str
    """Names the engine's networks."""

    def address_of(self, name: str) -> str:
        return str(window.URL.new(f"{self.folder}/{name}", window.location.href).href)


@cache
def site() -> Site:
    release = json.loads(_meta("ishiban-release"))
    public_url = _meta("ishiban-public-url")
    return Site(
        release["version"],
        public_url,
        release["single_file"],
        release["folder"],
        release["networks"],
    )


def relays() -> tuple[str, ...]:
    """Return the relays that the site's publisher named for live games."""
    return tuple(_meta("ishiban-relays").split())


def _meta(name: str) -> str:
    return str(document.querySelector(f'meta[name="{name}"]').content)


class Offline:
    """`on_ready`: everything now works with no network. `on_lost`: files have gone from the device
    and could not be fetched again. `on_update`: a new release is waiting.

    Where service workers are missing or blocked, none is called and the page works online.
    """

    def __init__(
        self,
        on_ready: Callable[[], None],
        on_update: Callable[[], None],
        on_lost: Callable[[], None],
    ) -> None:
        self._on_lost = on_lost
        self._on_ready = on_ready
        self._on_update = on_update
        self._registration: Any = None
        self._active: Any = None
        self._consented = False

    def start(self) -> None:
        self._starting = asyncio.ensure_future(self._register())

    def apply_update(self) -> None:
        """Reload into the new release. Another tab may have activated it already."""
        if self._registration and self._registration.waiting:
            self._consented = True
            self._registration.waiting.postMessage("activate")
        else:
            window.location.reload()

    async def _register(self) -> None:
        if site().single_file:
            self._on_ready()
            return
        try:
            workers = window.navigator.serviceWorker
            self._registration = await workers.register("sw.js")
        except (AttributeError, JsException):
            return
        if not self._registration:
            return
        self._active = self._registration.active
        workers.addEventListener("controllerchange", create_proxy(self._controller_changed))
        self._registration.addEventListener("updatefound", create_proxy(self._follow_install))
        document.addEventListener("visibilitychange", create_proxy(self._look_for_update))
        window.addEventListener("online", create_proxy(self._check_files))
        workers.onmessage = create_proxy(self._files_checked)
        self._follow_install()
        await workers.ready
        self._check_files()
        self._offer_waiting()

    def _check_files(self, _event: object = None) -> None:
        """Have the service worker fetch what its cache lacks, and say whether that is whole."""
        if self._registration.active:
            self._registration.active.postMessage("fill")

    def _files_checked(self, event: Any) -> None:
        (self._on_ready if event.data == "whole" else self._on_lost)()

    def _follow_install(self, _event: object = None) -> None:
        if installing := self._registration.installing:
            installing.addEventListener("statechange", create_proxy(self._offer_waiting))

    def _offer_waiting(self, _event: object = None) -> None:
        if self._registration.waiting and self._registration.active:
            self._on_update()

    def _controller_changed(self, _event: object) -> None:
        if self._consented:
            window.location.reload()
        elif self._active and self._active != self._registration.active:
            self._on_update()
        self._active = self._registration.active

    async def _look_for_update(self, _event: object) -> None:
        """An installed app may stay open for weeks, so ask each time that it comes forward."""
        if not document.hidden:
            self._check_files()
            try:
                await self._registration.update()
            except JsException:
                return  # no network
