"""Elapsed time, which clocks and timers run on. Changing the device's date does not move it.

In sight it follows the monotonic clock. That starts afresh with each page and may stand while the
device sleeps, so time away is told by the date, from a stamp that the tabs share.
"""

import json
from contextlib import suppress

from ishiban.records.model.limits import FAR_FUTURE
from ishiban.store.shelf import Storage, Unavailable

STAMP = "ishiban:elapsed"
_FRESH_SECONDS, _SLACK_SECONDS = 0.5, 2.0


class Timekeeper:
    """The stamp is an elapsed time and its date. With none, elapsed time starts at the date."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._text: str | None = ""
        self._stamp = 0.0, 0.0
        self._elapsed = self._monotonic = 0.0
        self._hidden = False

    def elapsed(self, date: float, monotonic: float, hidden: bool, running: bool) -> float:
        """`running` says that the game in hand has a clock that runs."""
        self._elapsed += monotonic - self._monotonic
        was_hidden, self._hidden, self._monotonic = self._hidden, hidden, monotonic
        restamped = self._looked()
        then, on = self._stamp
        told = then + max(0.0, date - on)
        if restamped and not running and abs(self._elapsed - told) > _SLACK_SECONDS:
            self._elapsed = told
        elif was_hidden and not hidden:
            self._elapsed = max(self._elapsed, told)
        if not (hidden and was_hidden):
            if running and (hidden or self._elapsed - then > _FRESH_SECONDS):
                # A date that is set back and then right again is no time away.
                self._write(max(date, on + self._elapsed - then))
            elif abs(self._elapsed - told) > _SLACK_SECONDS:
                self._write(date)
        return self._elapsed

    def _looked(self) -> bool:
        """Read the stamp, and say whether it is news to this tab."""
        text = self._storage.read(STAMP)
        if text == self._text:
            return False
        self._text = text
        with suppress(TypeError, ValueError, RecursionError):
            then, on = json.loads(text or "")
            if 0 <= then < FAR_FUTURE and 0 <= on < FAR_FUTURE:
                self._stamp = then, on
        return True

    def _write(self, date: float) -> None:
        self._stamp = self._elapsed, date
        with suppress(Unavailable):
            text = "[{:.3f},{:.3f}]".format(*self._stamp)
            self._storage.write(STAMP, text)
            self._text = text
