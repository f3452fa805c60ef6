"""One connection to one relay, by NIP-01. It may refuse, restart or go silent at any time."""

import json
from collections.abc import Callable
from enum import Enum
from typing import Any, Protocol

PATIENCE = 8.0
"""Seconds that a relay has to connect or to answer."""
_LONGEST_WAIT = 8.0
"""Seconds between tries to connect, at most."""
_LONGEST_FRAME = 2**17


class Trouble(Enum):
    UNREACHABLE = "unreachable"
    SLOW = "slow"
    BLOCKED = "blocked"
    WORK = "work"
    SIGN_IN = "sign_in"
    INVALID = "invalid"
    FAILED = "failed"


_PREFIXES = {
    "rate-limited": Trouble.SLOW,
    "blocked": Trouble.BLOCKED,
    "restricted": Trouble.BLOCKED,
    "mute": Trouble.BLOCKED,
    "pow": Trouble.WORK,
    "auth-required": Trouble.SIGN_IN,
    "invalid": Trouble.INVALID,
}

Answered = Callable[[Trouble | None, float], None]
"""Is told why an event was refused, or None if it was accepted, and the time."""


class Wire(Protocol):
    """Sockets by address. What happens on them is told to the `Hub`, but never at once."""

    def open(self, url: str) -> None: ...

    def send(self, url: str, text: str) -> None: ...

    def close(self, url: str) -> None:
        """After this, nothing more is told of that socket."""


def passed(seconds: float, since: float, now: float) -> bool:
    """Say whether a wait is over, as it also is if the device's date was set back."""
    return not -1 < now - since < seconds


class Backoff:
    """The wait after a refusal, which grows with each one in a row."""

    def __init__(self) -> None:
        self.trouble: Trouble | None = None
        self._tries, self._since, self._wait = 0, 0.0, 0.0

    def refused(self, trouble: Trouble, now: float) -> None:
        growth = 1.3 ** min(self._tries, 17)
        self._since, self._tries = now, self._tries + 1
        if trouble is Trouble.SIGN_IN and self._tries == 1 and not self.trouble:
            self._wait = 3.0  # signing in may yet mend it, and then there is nothing to tell
        else:
            self.trouble = trouble
            self._wait = min(8 * growth, 30) if trouble is Trouble.SLOW else 20 * growth

    def shorten(self, seconds: float = 0.0) -> None:
        self._wait = min(self._wait, seconds)

    def clear(self) -> None:
        self.trouble, self._tries, self._wait = None, 0, 0.0

    def is_over(self, now: float) -> bool:
        return passed(self._wait, self._since, now)


class Relay:
    def __init__(self, url: str, wire: Wire) -> None:
        self.url, self._wire = url, wire
        self.failures = 0
        self.reading, self.pace = Backoff(), Backoff()
        """Refusals of the subscription, and of any event for coming too fast."""
        self.slowed: float | None = None
        self._serial = 0
        self._dropped = 0.0
        self._reset()

    def _reset(self) -> None:
        self._connected = self.is_open = False
        self.synced = False
        """It has handed over what it had stored, so any further event is fresh."""
        self.steady_since = self.subscribed = 0.0
        self.subscription = ""
        self._asked: float | None = None
        """Since when the socket's opening, or the end of the stored events, is awaited."""
        self._waiting: dict[str, tuple[float, Answered]] = {}
        self.challenge = ""
        self.wants_sign_in = False
        self.signed_in: set[str] = set()

    @property
    def trouble(self) -> Trouble | None:
        unreachable = self.failures and not self.synced
        return self.reading.trouble or (Trouble.UNREACHABLE if unreachable else None)

    @property
    def is_asking(self) -> bool:
        return self._asked is not None

    def tick(self, now: float) -> None:
        wait = min(_LONGEST_WAIT, 2.0 ** min(self.failures - 2, 9))
        if not self._connected:
            if not self.failures or passed(wait, self._dropped, now):
                self._connected, self._asked = True, now
                self._wire.open(self.url)
        elif (self._asked is not None and passed(PATIENCE, self._asked, now)) or any(
            passed(PATIENCE, since, now) for since, _ in self._waiting.values()
        ):
            self.drop(now, silent=True)

    def opened(self) -> None:
        self.is_open, self._asked = True, None
        self.reading.shorten()

    def drop(self, now: float, silent: bool = False) -> None:
        """A connection that had lasted and is closed, as a phone's is in sleep, is no failure."""
        lasted = self.synced and passed(2 * PATIENCE, self.steady_since, now)
        self.failures, self._dropped = int(silent) if lasted else self.failures + 1, now
        self.close()

    def close(self) -> None:
        if self._connected:
            self._wire.close(self.url)
        self._reset()

    def subscribe(self, wanted: dict[str, Any], now: float) -> None:
        """Asking anew shows that the relay is alive, and fetches what it failed to pass on."""
        if self.subscription:
            self._send("CLOSE", self.subscription)
        self._serial += 1
        self.subscription, self.subscribed = f"ishiban-{self._serial}", now
        self._asked = now if self._asked is None else self._asked
        self._send("REQ", self.subscription, wanted)

    def publish(self, verb: str, event: dict[str, Any], answered: Answered, now: float) -> None:
        self._waiting[event["id"]] = now, answered
        self._send(verb, event)

    def awaits(self, event_id: str) -> bool:
        return event_id in self._waiting

    def read(self, text: str, now: float) -> dict[str, Any] | bool:
        """Return an event; or else whether the relay has just said that it has no more."""
        try:
            frame = json.loads(text) if len(text) <= _LONGEST_FRAME else None
        except (ValueError, RecursionError):
            return False
        match frame:
            case ["EVENT", _, dict(event)]:
                return event
            case ["EOSE", self.subscription] if self._asked is not None:
                self.steady_since = self.steady_since if self.synced else now
                self.synced, self._asked = True, None
                self.reading.clear()
                return True
            case ["CLOSED", self.subscription, *reason] if self.subscription:
                self.subscription, self.synced, self._asked = "", False, None
                self.reading.refused(self._trouble(reason), now)
            case ["OK", str(name), bool(accepted), *reason]:
                accepted = accepted or _prefix(reason) == "duplicate"
                # Some relays do not say which event they refuse.
                name = name if name or accepted else next(iter(self._waiting), "")
                if name in self._waiting:
                    self._waiting.pop(name)[1](None if accepted else self._trouble(reason), now)
            case ["AUTH", str(challenge)] if challenge != self.challenge:
                self.challenge, self.signed_in = challenge, set()
        return False

    def _trouble(self, reason: list[object]) -> Trouble:
        trouble = _PREFIXES.get(_prefix(reason), Trouble.FAILED)
        self.wants_sign_in |= trouble is Trouble.SIGN_IN
        return trouble

    def _send(self, *frame: object) -> None:
        self._wire.send(self.url, json.dumps(frame, separators=(",", ":")))


def _prefix(reason: list[object]) -> str:
    return reason[0].partition(":")[0] if reason and isinstance(reason[0], str) else ""
