"""The worker's end of the engine: search in slices, and listen to the page between them."""

import asyncio
import importlib
import time
from pathlib import Path

import micropip
from pyscript import sync

from ishiban.engine.messages import Request

SLICE_SECONDS = 0.04
REPORT_SECONDS = 0.18
# Pyodide sets a real timer only above 2 ms. With less, the page's calls wait for many slices.
PAUSE_SECONDS = 0.003


class EngineWorker:
    def __init__(self) -> None:
        self._current: Request | None = None

    async def load(self) -> None:
        """Install the compiled kernels, which PyScript has downloaded."""
        (wheel,) = Path("/wheels").glob("*.whl")
        await micropip.install(f"emfs:{wheel}", deps=False)
        importlib.invalidate_caches()
        from ishiban.engine.service import COMPILED, Engine

        if not COMPILED:
            raise ImportError("the kernels are not compiled")
        self._engine = Engine()

    async def search(self, request_json: str) -> None:
        """Report answers until the final one, or until another call takes this one's place."""
        request = self._current = Request.from_json(request_json)
        self._engine.begin(request)
        report_due = time.monotonic()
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

    def cancel(self) -> None:
        self._current = None
