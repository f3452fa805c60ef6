"""The page's end of the engine: start the worker, pass requests on, and notice when it fails."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable
from typing import Any

from pyodide.ffi import create_proxy
from pyscript import create_named_worker, document, window

from ishiban.browser.offline import site
from ishiban.engine.messages import Answer, Request

LOADING_PATIENCE = 90
"""Seconds that a worker may take to download and start."""
SEARCH_PATIENCE = (8, 30)
"""The least and most seconds that a search may be silent. A slow start earns more."""

_worker_numbers = itertools.count(1)


class EngineClient:
    """`on_status` hears "loading", "compiled" and "failed"."""

    def __init__(
        self, on_answer: Callable[[Answer], None], on_status: Callable[[str], None]
    ) -> None:
        self._on_answer = on_answer
        self._on_status = on_status
        self._report = create_proxy(self._receive)
        self._tasks: set[asyncio.Future[None]] = set()
        self._name: str | None = None
        self._worker: Any = None
        self._request: Request | None = None
        self._silence = 0
        self._patience: float = LOADING_PATIENCE

    def start(self) -> None:
        """Start a worker in place of any other. A request that is unanswered goes to it."""
        self._discard_worker()
        # PyScript would hand back the dead worker if a name were used again.
        self._name = f"engine-{next(_worker_numbers)}"
        self._silence, self._patience = 0, LOADING_PATIENCE
        self._guard(self._load(self._name))
        self._guard(self._watch())
        self._on_status("loading")

    def think(self, request: Request) -> None:
        """Search for `request` in place of any running search."""
        if self._worker is not None and self._request is None:
            self._silence = 0
        self._request = request
        self._send()

    def cancel(self) -> None:
        if self._worker is not None and self._request is not None:
            self._guard(self._worker.cancel())
        self._request = None

    async def _load(self, name: str) -> None:
        began, folder = time.monotonic(), site().folder
        worker = await create_named_worker(f"{folder}/worker.py", name, f"{folder}/worker.json")
        worker.report = self._report
        await worker.load()
        least, most = SEARCH_PATIENCE
        self._silence, self._patience = 0, min(max(least, 3 * (time.monotonic() - began)), most)
        self._worker = worker
        self._send()
        self._on_status("compiled")

    def _send(self) -> None:
        if self._worker is not None and self._request is not None:
            self._guard(self._worker.search(self._request.to_json()))

    def _receive(self, answer_json: str) -> None:
        self._silence = 0
        answer = Answer.from_json(answer_json)
        if self._request is not None and answer.number == self._request.number:
            if answer.final:
                self._request = None
            self._on_answer(answer)

    async def _watch(self) -> None:
        # Ticks are counted, not the clock read, so that a sleeping device adds no silence.
        while self._silence < self._patience:
            await asyncio.sleep(1)
            if not document.hidden and (self._worker is None or self._request is not None):
                self._silence += 1
        raise TimeoutError("the worker does not answer")

    def _guard(self, work: Awaitable[None]) -> None:
        """Run `work` for as long as this worker lasts. If it fails, so has the worker."""

        def finished(task: asyncio.Future[None]) -> None:
            error = None if task.cancelled() else task.exception()
            if task in self._tasks:
                self._tasks.remove(task)
                if error is None:
                    self._silence = 0  # a search that was replaced before its first report
                else:
                    window.console.warn(f"The engine failed: {error}")
                    self._discard_worker()
                    self._on_status("failed")

        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(finished)

    def _discard_worker(self) -> None:
        while self._tasks:
            self._tasks.pop().cancel()
        script = document.querySelector(f'script[name="{self._name}"]')
        if script:
            if hasattr(script, "xworker"):
                script.xworker.terminate()
            script.remove()
        self._name = self._worker = None
