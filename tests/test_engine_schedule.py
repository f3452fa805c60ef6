"""The pool's decisions, with no browser and a clock of our own."""

import random

import pytest

from ishiban.browser.engine_schedule import IDLE_SECONDS, START_SECONDS, Schedule, Slot, pool_size
from ishiban.engine.messages import Request

BOUNDED = Request(0, "yavalath", nodes=100)
ENDLESS = Request(0, "yavalath")


def pool(workers, size=4):
    return Schedule(size, [Slot(ready=True) for _ in range(workers)])


def running(schedule, jobs, now=0.0):
    schedule.want([job if isinstance(job, tuple) else (job, BOUNDED) for job in jobs])
    list(schedule.assign(now))
    return [slot.job and slot.job[0] for slot in schedule.slots]


@pytest.mark.parametrize(
    ("cores", "gigabytes", "handheld", "size"),
    [
        (1, 8, False, 1),
        (2, 8, False, 2),
        (4, 8, False, 3),
        (16, 32, False, 4),
        (8, 2, True, 1),
        (8, 0.5, True, 1),
        (6, None, True, 2),
        (8, None, False, 4),
    ],
)
def test_the_size_fits_the_cores_and_the_memory(cores, gigabytes, handheld, size):
    assert pool_size(cores, gigabytes, handheld) == size


def test_an_outranked_job_waits_and_an_unlisted_one_is_cancelled():
    schedule = pool(2)
    assert running(schedule, [1, 2, 3]) == [1, 2]
    assert running(schedule, [9, 1, 2, 3]) == [1, 9]
    assert running(schedule, [1, 2, 3]) == [1, 2]
    assert running(schedule, [2]) == [None, 2]


def test_a_finished_job_runs_again_only_after_it_was_unlisted():
    schedule = pool(1)
    running(schedule, [1])
    schedule.finish(schedule.slots[0], 0.1)
    assert running(schedule, [1]) == [None]
    running(schedule, [])
    assert running(schedule, [1]) == [1]


def test_a_search_without_a_node_limit_returns_to_its_tree():
    schedule = pool(2)
    assert running(schedule, [1, (2, ENDLESS)]) == [2, 1]
    schedule.slots.reverse()
    assert running(schedule, [3, (4, ENDLESS)]) == [3, 4]
    running(schedule, [])
    schedule.slots.reverse()
    assert running(schedule, [5]) == [None, 5]
    assert running(schedule, [(6, ENDLESS)]) == [6, None]


def test_only_a_long_queue_earns_another_worker():
    schedule = pool(1, size=2)
    running(schedule, [1])
    assert not schedule.is_short_handed(100)
    running(schedule, [1, 2])
    assert not schedule.is_short_handed(0)
    assert schedule.is_short_handed(START_SECONDS)
    running(schedule, range(40))
    assert schedule.is_short_handed(0)
    schedule.slots.append(Slot())
    assert not schedule.is_short_handed(100)


def test_no_second_worker_starts_while_the_first_loads():
    schedule = Schedule(4, [Slot()])
    assert running(schedule, range(40)) == [None]
    assert not schedule.is_short_handed(100)


def test_idle_workers_end_but_for_the_one_with_the_tree():
    schedule = pool(3)
    running(schedule, [1, 2, (3, ENDLESS)])
    schedule.slots.reverse()
    running(schedule, [], now=5)
    assert schedule.spare(4 + IDLE_SECONDS) == []
    assert schedule.spare(5 + IDLE_SECONDS) == schedule.slots[:2]


def test_whatever_happens_the_most_urgent_jobs_run_once_each_undisturbed():
    chance, schedule, listed, done = random.Random(1), pool(3), [], set()
    for now in range(3000):
        if chance.random() < 0.5:
            listed = chance.sample(range(8), chance.randrange(7))
            done &= set(listed)
            schedule.want([(number, ENDLESS if number % 3 else BOUNDED) for number in listed])
        elif (slot := chance.choice(schedule.slots)).job:
            done.add(slot.job[0])
            schedule.finish(slot, now)
        due = [number for number in listed if number not in done][:3]
        before = {slot: slot.job for slot in schedule.slots}
        changed = list(schedule.assign(now))
        assert sorted(slot.job[0] for slot in schedule.slots if slot.job) == sorted(due)
        assert changed == [slot for slot in schedule.slots if slot.job != before[slot]]
        assert not any(before[slot] and before[slot][0] in due for slot in changed)
