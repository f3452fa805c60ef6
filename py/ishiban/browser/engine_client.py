"""The page's end of the engine: a pool of workers, which runs the jobs that the page wants."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any

from js import document, navigator, window
from pyodide.ffi import create_proxy
from pyscript import create_named_worker

from ishiban.browser.engine_schedule import Job, Schedule, Slot, pool_size
from ishiban.browser.offline import site
from ishiban.engine.messages import Answer, Request

LOADING_PATIENCE = 90
"""Seconds that a worker may take to download and start."""
SEARCH_PATIENCE = (8, 30)
"""The least and most seconds that a search may be silent. A slow start earns more."""

_serials = itertools.count(1)


class EnginePool:
    """`on_answer` hears a job's number and each report. `on_status` hears "loading", "compiled"
    and "failed". Neither is called from within `want`, and both may call it.
    """

    def __init__(
        self, on_answer: Callable[[int, Answer], None], on_status: Callable[[str], None]
    ) -> None:
        self._on_answer = on_answer
        self._on_status = on_status
        self._schedule = Schedule(_size())
        self._workers: dict[Slot, _Worker] = {}
        self._status = ""

    def start(self) -> None:
        """Start the first worker, unless that has been done. Until then jobs only wait."""
        if not self._status:
            self.restart()

    def restart(self) -> None:
        """Start one worker in place of all others. The unanswered jobs go to it."""
        for slot in list(self._workers):
            self._end(slot)
        self._schedule.size = _size()
        self._hire()
        self._tell("loading")

    def want(self, jobs: Sequence[Job]) -> None:
        """Run these jobs, the most urgent first, and cancel all others."""
        self._schedule.want(jobs)
        self._balance()

    def _balance(self) -> None:
        now = time.monotonic()
        for slot in list(self._schedule.assign(now)):
            self._workers[slot].run(slot.job[1] if slot.job else None)
        for slot in self._schedule.spare(now):
            self._end(slot)
        if self._schedule.is_short_handed(now):
            self._hire()

    def _hire(self) -> None:
        slot = Slot()

        def loaded() -> None:
            slot.ready, slot.since = True, time.monotonic()
            self._balance()
            self._tell("compiled")

        def answered(answer: Answer) -> None:
            assert slot.job
            number, request = slot.job
            if answer.final:
                self._schedule.finish(slot, time.monotonic())
            self._balance()  # first, so that the worker does not wait for the page to draw
            self._on_answer(number, replace(answer, number=request.number))

        def failed() -> None:
            """The others take over its job, and the device is not asked for as many again."""
            self._end(slot)
            self._schedule.size = len(self._workers)
            self._balance()
            if not self._workers:
                self._tell("failed")

        self._schedule.slots.append(slot)
        self._workers[slot] = _Worker(loaded, answered, failed, self._balance)

    def _end(self, slot: Slot) -> None:
        self._schedule.slots.remove(slot)
        self._workers.pop(slot).end()

    def _tell(self, status: str) -> None:
        if status != self._status:
            self._status = status
            self._on_status(status)


class _Worker:
    """One web worker, which is watched for failure. `on_tick` is called every second."""

    def __init__(
        self,
        on_loaded: Callable[[], None],
        on_answer: Callable[[Answer], None],
        on_failure: Callable[[], None],
        on_tick: Callable[[], None],
    ) -> None:
        self._on_answer = on_answer
        self._on_failure = on_failure
        # PyScript would hand back a dead worker if a name were used again.
        self._name = f"engine-{next(_serials)}"
        self._tasks: set[asyncio.Future[None]] = set()
        self._calls: Any = None
        self._ticket: int | None = None
        """Numbers the running search, so that the late reports of another are not taken for its."""
        self._silence = 0
        self._patience: float = LOADING_PATIENCE
        self._guard(self._load(on_loaded))
        self._guard(self._watch(on_tick))

    def run(self, request: Request | None) -> None:
        """Search for `request` in place of any running search, or only cancel that."""
        if self._ticket is None:
            self._silence = 0
        if request is None:
            self._ticket = None
            self._guard(self._calls.cancel())
        else:
            self._ticket = next(_serials)
            self._guard(self._calls.search(replace(request, number=self._ticket).to_json()))

    def end(self) -> None:
        self._ticket = None
        while self._tasks:
            self._tasks.pop().cancel()
        if script := document.querySelector(f'script[name="{self._name}"]'):
            if hasattr(script, "xworker"):
                script.xworker.terminate()
            script.remove()

    async def _load(self, on_loaded: Callable[[], None]) -> None:
        began, folder = time.monotonic(), site().folder
        calls = await create_named_worker(
            f"{folder}/worker.py", self._name, f"{folder}/worker.json"
        )
        calls.report = create_proxy(self._receive)
        await calls.load(site().address_of(""))
        least, most = SEARCH_PATIENCE
        self._silence, self._patience = 0, min(max(least, 3 * (time.monotonic() - began)), most)
        self._calls = calls
        on_loaded()

    def _receive(self, answer_json: str) -> None:
        """An empty report only says that the worker is alive."""
        self._silence = 0
        answer = Answer.from_json(answer_json) if answer_json else None
        if answer and answer.number == self._ticket:
            if answer.final:
                self._ticket = None
            self._on_answer(answer)

    async def _watch(self, on_tick: Callable[[], None]) -> None:
        # Ticks are counted, not the clock read, so that a sleeping device adds no silence.
        while self._silence < self._patience:
            await asyncio.sleep(1)
            if not document.hidden and (self._calls is None or self._ticket is not None):
                self._silence += 1
            on_tick()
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
                    self._on_failure()

        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(finished)


def _size() -> int:
    cores = getattr(navigator, "hardwareConcurrency", 0) or 2
    return pool_size(cores, getattr(navigator, "deviceMemory", None), navigator.maxTouchPoints > 0)
