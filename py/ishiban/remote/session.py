"""One live game's traffic with all the relays. It decides nothing about the game itself."""

import base64
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from ishiban.games.refusal import Refusal
from ishiban.records.model.match import Match
from ishiban.remote.live import Heard, Reach, Status, stance_of
from ishiban.remote.message import Message, message_of, packed, unpacked
from ishiban.remote.relay import Event, Relay, Wire, passed
from ishiban.remote.table import numbered, seat_of, table_of

KIND = 30078
BEAT = 10.0
"""Seconds between a device's events, while anyone else is there."""
LONELY_BEAT = 60.0
ABSENCE = 25.0
STEADY = 20.0
"""Seconds that a relay must have worked, for the others to have found their way back to it."""
_MOST_STRANGERS = 8


class Cipher(Protocol):
    """The game's secret and this device's key, in a library's hands."""

    topic: str
    """A name for the game that does not give the secret away."""

    def seal(self, kind: int, tag: str, created_at: int, text: str) -> Event: ...

    def unseal(self, event: Event) -> str | None:
        """Return an event's text, or None unless both its signature and its encryption are good."""


class Session:
    """Call `follow` after each change of the game, and `tick` about twice a second."""

    def __init__(
        self,
        match: Match,
        urls: Sequence[str],
        wire: Wire,
        cipher: Cipher,
        tell: Callable[[Heard], None],
    ) -> None:
        number = numbered(match.identity)[1]
        self._tag, self._rematch_tag = (f"{cipher.topic}:{number + step}" for step in (0, 1))
        wanted = {"kinds": [KIND], "#d": [self._tag, self._rematch_tag]}
        self._relays = {url: Relay(url, wire, wanted) for url in urls}
        self._cipher, self._tell = cipher, tell
        self._match, self._stance = match, stance_of(match)
        self._said: tuple[object, ...] | None = None
        self._spoke = self._polled = 0.0
        self._created_at = self._tries = 0
        self._seen: deque[str] = deque(maxlen=200)
        self._latest: dict[str, tuple[int, Message]] = {}
        self._unread: list[Message] = []
        self._present: dict[str, float] = {}
        self._rematch: set[str] = set()
        self._status = Status()

    def follow(self, match: Match, now: float) -> None:
        if match is not self._match:
            self._match, self._stance = match, stance_of(match)
            if self._stance != self._said:
                self._tries = 0
            # A name that is being typed waits for a tick, or it would cost an event a letter.
            if (self._stance or ())[1:] != (self._said or ())[1:]:
                self._publish(now)
            self._report()

    def tick(self, now: float) -> None:
        for relay in self._relays.values():
            relay.tick(now)
        self._present = {k: at for k, at in self._present.items() if not passed(ABSENCE, at, now)}
        beat = BEAT if self._present else LONELY_BEAT
        if passed(beat if self._delivered else min(beat, 2.0**self._tries), self._spoke, now):
            self._publish(now)
        if passed(BEAT, self._polled, now):
            self._polled = now
            for relay in self._synced:
                relay.subscribe(now)
        self._report()

    def leave(self, now: float) -> None:
        self._publish(now, leaving=True)
        for relay in self._relays.values():
            relay.drop(now)

    def opened(self, url: str, now: float) -> None:
        self._polled = now
        self._relays[url].subscribe(now)

    def closed(self, url: str, now: float) -> None:
        self._relays[url].drop(now)
        self._report()

    def received(self, url: str, text: str, now: float) -> None:
        relay = self._relays[url]
        was_synced, read = relay.synced, relay.read(text, now)
        unseen = isinstance(read, dict) and self._take(read, was_synced, now)
        steady = relay.up and relay.holds == self._stance and now - relay.steady_since >= STEADY
        if relay.synced or not isinstance(read, dict):
            # What was stored is heard before this device speaks: the seat may be gone.
            self._report(sure=read is True and steady)
        if relay.synced and (unseen or not was_synced):
            self._publish(now)
        if relay.synced:
            self.tick(now)  # a hidden tab's timers are slow

    @property
    def _synced(self) -> list[Relay]:
        return [relay for relay in self._relays.values() if relay.synced]

    @property
    def _delivered(self) -> bool:
        return any(relay.up and relay.holds == self._stance for relay in self._relays.values())

    def _take(self, event: Event, fresh: bool, now: float) -> bool:
        """Note an event's message. Return whether its sender has yet to learn that we are here."""
        match event:
            case {"id": str(name), "pubkey": str(key), "created_at": int(created_at), "tags": tags}:
                if name in self._seen or (message := self._opened(event)) is None:
                    return False
            case _:
                return False
        self._seen.append(name)
        table = table_of(self._match)
        if tags == [["d", self._rematch_tag]] and key in table.keys:
            self._rematch.add(key)
        strangers = self._latest.keys() - set(table.keys)
        welcome = key in table.keys or key in strangers or len(strangers) < _MOST_STRANGERS
        if tags != [["d", self._tag]] or message.key != key or not welcome:
            return False
        self._unread.append(message)
        if key == table.public:
            self._created_at = max(self._created_at, created_at)
        if key in self._latest and created_at <= self._latest[key][0]:
            return False
        self._latest[key] = created_at, message
        if not fresh or key == table.public:
            return False
        if message.seat not in message.sees:
            self._present.pop(key, None)
            return False
        self._present[key] = now
        return seat_of(self._match) not in message.sees and table.keys[message.seat] in ("", key)

    def _opened(self, event: Event) -> Message | None:
        try:
            text = self._cipher.unseal(event)
            return unpacked(base64.b64decode(text), len(self._match.players)) if text else None
        except (Refusal, ValueError):
            return None

    def _publish(self, now: float, leaving: bool = False) -> None:
        seat, relays = seat_of(self._match), self._synced
        if seat is None or not relays:
            return
        keys = table_of(self._match).keys
        sees = () if leaving else (seat, *(at for at, k in enumerate(keys) if k in self._present))
        message = replace(message_of(self._match, now), sees=sees)
        # Of two events in one second, a relay may keep either.
        self._created_at = max(self._created_at + 1, int(now))
        text = base64.b64encode(packed(message)).decode()
        event = self._cipher.seal(KIND, self._tag, self._created_at, text)
        self._seen.append(event["id"])
        self._tries = 1 if self._delivered else min(self._tries + 1, 9)
        self._said, self._spoke = self._stance, now
        for relay in relays:
            relay.publish(event, self._stance, now)

    def _report(self, sure: bool = False) -> None:
        relays = self._relays.values()
        if any(relay.up for relay in relays):
            reach = Reach.UP
        elif any(not (relay.failures or relay.refusing) for relay in relays):
            reach = Reach.CONNECTING
        else:
            reach = Reach.DOWN
        status = Status(
            reach,
            frozenset(self._present),
            frozenset(self._rematch),
            self._said,
            self._stance if self._delivered else None,
        )
        unread = self._unread if self._synced else []
        if status != self._status or unread or (sure and self._match.clock):
            latest = [message for _, message in self._latest.values()] if unread else []
            stale = [message for message in unread if message not in latest]
            self._status, self._unread = status, [] if unread else self._unread
            self._tell(Heard(self._match.id, status, (*stale, *latest), sure))
