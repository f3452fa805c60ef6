"""Which worker runs which job, and how many workers there are. Nothing here needs a browser."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ishiban.engine.messages import Request
from ishiban.games.game import LEVELS

Job = tuple[int, Request]
"""The number stands for the request for as long as the job is wanted."""

MOST_WORKERS = 4
START_SECONDS = 1.0
"""About what a worker costs to start. Less work than this is not worth another."""
IDLE_SECONDS = 20.0


def pool_size(cores: int, gigabytes: float | None, handheld: bool) -> int:
    """A worker may take 70 MB. Safari and Firefox do not tell the device's memory."""
    gigabytes = gigabytes or (4 if handheld else 8)
    spare_cores = cores if cores <= 2 else cores - 1
    return max(1, min(spare_cores, int(gigabytes // 2), MOST_WORKERS))


@dataclass(eq=False, slots=True)
class Slot:
    """A worker, as the schedule sees it."""

    ready: bool = False
    job: Job | None = None
    since: float = 0.0
    """When it took its job, or fell idle."""
    tree: str | None = None
    """The rules of the search whose tree it holds, if a later search could build on that."""


@dataclass(slots=True)
class Schedule:
    size: int
    slots: list[Slot] = field(default_factory=list)
    _wanted: Sequence[Job] = ()
    _done: set[int] = field(default_factory=set)
    _queued_since: float | None = None
    _job_seconds: float = 0.15

    def want(self, jobs: Sequence[Job]) -> None:
        """Most urgent first. A finished job is not run again while it stays listed."""
        self._wanted = tuple(dict(jobs).items())
        self._done &= {number for number, _ in jobs}

    def finish(self, slot: Slot, now: float) -> None:
        assert slot.job
        self._done.add(slot.job[0])
        self._job_seconds += (now - slot.since - self._job_seconds) / 4
        slot.job, slot.since = None, now

    def assign(self, now: float) -> Iterator[Slot]:
        """Give the most urgent jobs to the ready workers. Yield each whose job has changed."""
        ready, undone = [slot for slot in self.slots if slot.ready], self._undone()
        due = dict(undone[: len(ready)])
        free = [slot for slot in ready if not (slot.job and due.pop(slot.job[0], None))]
        given: dict[Slot, Job] = {}
        # The searches that can use a tree choose first. The others spare one if they can.
        for job in sorted(due.items(), key=lambda job: not _tree_of(job)):
            left = (slot for slot in free if slot not in given)
            given[min(left, key=lambda s: (s.tree != _tree_of(job), bool(s.tree)))] = job
        for slot in free:
            if slot.job or slot in given:
                slot.job, slot.since = given.get(slot), now
                if slot.job and slot.job[1].within is None:
                    slot.tree = _tree_of(slot.job)
                yield slot
        if len(undone) <= len(ready) or not ready:
            self._queued_since = None
        elif self._queued_since is None:
            self._queued_since = now

    def is_short_handed(self, now: float) -> bool:
        """Has the queue lasted, or will it last, for as long as one more worker takes to start?"""
        waiting = len(self._undone()) - len(self.slots)
        if self._queued_since is None or waiting <= 0 or len(self.slots) >= self.size:
            return False
        ahead = waiting * self._job_seconds / len(self.slots)
        return now - self._queued_since + ahead >= START_SECONDS

    def spare(self, now: float) -> list[Slot]:
        """The workers that have long been idle, less one if no other would be left."""
        ready = sorted((slot for slot in self.slots if slot.ready), key=lambda slot: not slot.tree)
        idle = [slot for slot in ready if not slot.job and now - slot.since >= IDLE_SECONDS]
        return idle[1:] if idle == ready else idle

    def _undone(self) -> list[Job]:
        return [job for job in self._wanted if job[0] not in self._done]


def _tree_of(job: Job) -> str | None:
    """A search with a node limit, its own or its level's, always starts afresh."""
    request = job[1]
    unlimited = request.nodes is None and request.level in (None, LEVELS[-1])
    return request.rules if unlimited and request.within is None else None
