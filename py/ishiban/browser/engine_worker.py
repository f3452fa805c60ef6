"""The worker's end of the engine: search in slices, and listen to the page between them."""

import asyncio
import importlib
import time
from functools import cache, partial
from pathlib import Path

import js
import micropip
from pyscript import sync

import ishiban
from ishiban.engine.messages import Request
from ishiban.games.catalogue import game_named

SLICE_SECONDS = 0.04
REPORT_SECONDS = 0.18
# Pyodide sets a real timer only above 2 ms. With less, the page's calls wait for many slices.
PAUSE_SECONDS = 0.003
DOWNLOAD_PATIENCE = 90

_PACKAGE = Path(ishiban.__file__).parent


class EngineWorker:
    def __init__(self) -> None:
        self._current: Request | None = None

    async def load(self, folder: str) -> None:
        """Install the compiled kernels, which PyScript has downloaded. Data is under `folder`."""
        (wheel,) = Path("/wheels").glob("*.whl")
        await micropip.install(f"emfs:{wheel}", deps=False)
        importlib.invalidate_caches()
        from ishiban.engine.selfcheck import check
        from ishiban.engine.service import COMPILED, Engine

        if not COMPILED:
            raise ImportError("the kernels are not compiled")
        self._engine, self._folder = Engine(), folder
        self._check_once = cache(partial(check, self._engine))

    async def search(self, request_json: str) -> None:
        """Report answers until the final one, or until another call takes this one's place.

        A book or a network is fetched when a search first misses it, and that search starts over.
        """
        request = self._current = Request.from_json(request_json)
        while self._current is request:
            try:
                await self._search(request)
                return
            except FileNotFoundError as missing:
                await self._fetch(Path(missing.filename))

    def cancel(self) -> None:
        self._current = None

    async def _search(self, request: Request) -> None:
        self._check_once(game_named(request.rules).family)
        self._engine.begin(request)
        # A search with a node limit is often over before a report of its progress would be read.
        report_due = time.monotonic() + (REPORT_SECONDS if request.nodes else 0)
        while self._current is request:
            # The timer runs out during the slice, so waiting for it costs only the page's calls.
            pause = asyncio.Event()
            asyncio.get_running_loop().call_later(PAUSE_SECONDS, pause.set)
            answer = self._engine.advance(SLICE_SECONDS)
            if answer.final or time.monotonic() >= report_due:
                sync.report(answer.to_json())
                report_due = time.monotonic() + REPORT_SECONDS
            if answer.final:
                return
            await pause.wait()

    async def _fetch(self, path: Path) -> None:
        name = "-".join(path.resolve().relative_to(_PACKAGE).parts)
        download = asyncio.ensure_future(_download(self._folder + name))
        for _ in range(DOWNLOAD_PATIENCE):
            if (await asyncio.wait([download], timeout=1))[0]:
                break
            sync.report("")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(download.result())


async def _download(address: str) -> bytes:
    response = await js.fetch(address)
    if not response.ok:
        raise OSError(f"{address}: {response.status}")
    return bytes((await response.arrayBuffer()).to_bytes())
