"""Time that counts only what has elapsed, from two clocks that each fall short.

The time of day can be set back and forth. The monotonic clock may stand still while the device
sleeps. So a leap of the time of day is believed only if it goes forward while the page is hidden,
and does not undo an earlier leap back.
"""

import json
from contextlib import suppress

from ishiban.store.shelf import Storage, Unavailable

_KEY = "ishiban:time"
_LEAP_SECONDS = 2.0
_KEPT_SECONDS = 12 * 3600


class Timekeeper:
    """The correction is stored for half a day, so that a reload and other tabs agree with it."""

    def __init__(self, storage: Storage, wall: float, monotonic: float) -> None:
        self._storage = storage
        self._gap = wall - monotonic
        self._hidden = False
        self._correction = 0.0
        with suppress(TypeError, ValueError):
            correction, when = json.loads(storage.read(_KEY) or "")
            if abs(wall - when) < _KEPT_SECONDS:
                self._correction = float(correction)

    def now(self, wall: float, monotonic: float, hidden: bool) -> float:
        leap, self._gap = wall - monotonic - self._gap, wall - monotonic
        may_have_slept, self._hidden = self._hidden or hidden, hidden
        if abs(leap) >= _LEAP_SECONDS:
            if leap < 0 or not may_have_slept:
                self._correct(-leap, wall)
            elif 0 < 0.9 * self._correction <= leap:
                self._correct(-min(leap, self._correction), wall)
        return wall + self._correction

    def _correct(self, seconds: float, wall: float) -> None:
        self._correction += seconds
        with suppress(Unavailable):
            self._storage.write(_KEY, json.dumps([self._correction, wall]))
