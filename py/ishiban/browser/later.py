"""The code and puzzles that the first move does not need, fetched once the page is drawn."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from js import XMLHttpRequest, navigator, window
from pyodide.ffi import JsException

import code_packs
from ishiban import assets
from ishiban.browser.offline import site

_PACKS = ("features.pack", "library.pack")
_PUZZLES = ("puzzles-yavalath.txt", "puzzles-edgecut.txt")
_AFTER_PAINT_SECONDS = 0.05

_tasks: list[asyncio.Future[None]] = []


async def prepare() -> None:
    """Call this before the page starts. It waits for the packs only if they are on the device."""
    code_packs.sources.update({name: partial(_fetch_at_once, name) for name in _PACKS})
    assets.sources.update({name: partial(_fetch_at_once, name) for name in _PUZZLES})
    if _is_stored():
        await _fetch_all(0)
    else:
        _tasks.append(asyncio.ensure_future(_fetch_all(_AFTER_PAINT_SECONDS)))


def _is_stored() -> bool:
    with suppress(AttributeError, JsException):
        return site().single_file or bool(navigator.serviceWorker.controller)
    return False


async def _fetch_all(delay: float) -> None:
    await asyncio.sleep(delay)
    packs = [_fetch_pack(name) for name in code_packs.sources]
    await asyncio.gather(*packs, *(fetch_into(assets.sources, name) for name in _PUZZLES))


async def _fetch_pack(name: str) -> None:
    arrived: dict[str, Callable[[], bytes]] = {}
    await fetch_into(arrived, name)
    if name in code_packs.sources:
        code_packs.sources.update(arrived)


async def fetch_charsets() -> bool:
    """Fetch the library that turns a file's bytes into text. Say whether it can be imported."""
    if "charset_normalizer" not in sys.modules:
        await fetch_into(code_packs.sources, "charsets.pack")
    return "charset_normalizer" in sys.modules or "charsets.pack" in code_packs.sources


async def fetch_into(sources: dict[str, Callable[[], bytes]], name: str) -> None:
    with suppress(JsException):  # whatever needs it will try again
        response = await window.fetch(site().address_of(name))
        content = (await response.arrayBuffer()).to_bytes()
        if response.ok:
            sources[name] = lambda: content


def _fetch_at_once(name: str) -> bytes:
    """An import cannot wait, so one that comes before its pack holds up the page for it."""
    request = XMLHttpRequest.new()
    request.open("GET", site().address_of(name), False)
    request.overrideMimeType("text/plain; charset=x-user-defined")  # a character for each byte
    request.send()
    if request.status != 200:
        raise ImportError(f"{name}: {request.status}")
    return bytes(request.responseText.encode("utf-16-le")[::2])
