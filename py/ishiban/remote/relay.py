"""One relay, spoken to by NIP-01. It may refuse, restart or go silent at any time."""

import json
from collections.abc import Mapping
from typing import Any, Protocol

PATIENCE = 8.0
"""Seconds that a relay has to connect or to answer."""
LONGEST_WAIT = 8.0
"""Seconds between tries at most."""
_LONGEST_FRAME = 2**17
_SUBSCRIPTION = "game"

Event = dict[str, Any]


class Wire(Protocol):
    """Sockets by address. What happens on them is told to the `Session`, but never at once."""

    def open(self, url: str) -> None: ...

    def send(self, url: str, text: str) -> None: ...

    def close(self, url: str) -> None:
        """After this, nothing more is told of that socket."""


def passed(seconds: float, since: float, now: float) -> bool:
    """Say whether a wait is over, as it also is if the device's clock was set far back."""
    return not -PATIENCE < now - since < seconds


class Relay:
    def __init__(self, url: str, wire: Wire, wanted: Mapping[str, object]) -> None:
        self._url, self._wire, self._wanted = url, wire, wanted
        self._connected = False
        self._waiting: dict[str, tuple[float, object]] = {}
        """Since when each answer is awaited, by event id or subscription, and what it is about."""
        self._dropped = self._answered = 0.0
        self.failures = 0
        self.synced = False
        """It has handed over what it had stored, so any further event is fresh."""
        self.steady_since = 0.0
        self.refusing = False
        self.holds: object = None
        """What the last event that it accepted was about."""

    @property
    def up(self) -> bool:
        return self.synced and not self.refusing

    def tick(self, now: float) -> None:
        wait = min(LONGEST_WAIT, 2.0 ** min(self.failures - 2, 9))
        if not self._connected and (not self.failures or passed(wait, self._dropped, now)):
            self._connected = True
            self._waiting = {_SUBSCRIPTION: (now, None)}
            self._wire.open(self._url)
        elif any(passed(PATIENCE, since, now) for since, _ in self._waiting.values()):
            self.refusing |= self.synced and _SUBSCRIPTION not in self._waiting
            self.drop(now)

    def drop(self, now: float) -> None:
        if self._connected:
            self._wire.close(self._url)
        lasted = self.synced and passed(LONGEST_WAIT, self.steady_since, now)
        self.failures = 1 if lasted and not self.refusing else self.failures + 1
        self._connected = self.synced = False
        self._waiting, self._dropped, self.holds = {}, now, None

    def subscribe(self, now: float) -> None:
        """Asking again shows that the relay is alive, and fetches what it failed to pass on."""
        self._waiting.setdefault(_SUBSCRIPTION, (now, None))
        self._send("REQ", _SUBSCRIPTION, self._wanted)

    def publish(self, event: Event, about: object, now: float) -> None:
        self._waiting[event["id"]] = (now, about)
        self._send("EVENT", event)

    def read(self, text: str, now: float) -> Event | bool:
        """Return an event; or else whether the relay has just promptly said that it has no more."""
        try:
            frame = json.loads(text) if len(text) <= _LONGEST_FRAME else None
        except (ValueError, RecursionError):
            return False
        match frame:
            case ["EVENT", _, dict(event)]:
                return event
            case ["EOSE", _] if _SUBSCRIPTION in self._waiting:
                asked, _ = self._waiting.pop(_SUBSCRIPTION)
                if not self.synced or passed(4 * PATIENCE, self._answered, now):
                    self.steady_since = now
                self.synced, self._answered = True, now
                return not passed(PATIENCE, asked, now)
            case ["OK", str(name), True, *_] if name in self._waiting and name != _SUBSCRIPTION:
                self.holds, self.refusing = self._waiting.pop(name)[1], False
            case ["OK", _, False, *_]:  # some relays do not say which event
                self._waiting = {k: v for k, v in self._waiting.items() if k == _SUBSCRIPTION}
                self.holds, self.refusing, self.steady_since = None, True, now
            case ["CLOSED", *_]:
                self.drop(now)
        return False

    def _send(self, *frame: object) -> None:
        self._wire.send(self._url, json.dumps(frame, separators=(",", ":")))
