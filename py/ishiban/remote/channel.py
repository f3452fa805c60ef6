"""One live game's traffic with all the relays. It decides nothing about the game itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import NamedTuple
from zlib import crc32

from ishiban.games.refusal import Refusal
from ishiban.records.model.match import Match
from ishiban.remote.live import Heard, Reach, Status, stance_of
from ishiban.remote.message import Message, Post
from ishiban.remote.reasons import BadMessage
from ishiban.remote.receiving import is_pending
from ishiban.remote.relay import Backoff, Relay, Trouble, passed
from ishiban.remote.signing import Crypto, Event, event_of, read_event, tag_of, told_by
from ishiban.remote.table import in_series, seat_of, table_of

BEAT = 40.0
"""Seconds between the events of a device that has the game in hand, while a friend has too."""
ABSENCE = 90.0
STEADY = 20.0
"""Seconds that a relay must have worked, for the others to have found their way back to it."""
_SETTLING = 2.0
"""Seconds that all but a change made on this page waits, for typing or another tab to finish."""
_THRIFT = 60.0
"""Seconds after being told to slow down in which only changes are published."""
_MOST_KEYS = 16
_EVENTS_KEPT = 64


class _Read(NamedTuple):
    created_at: int
    key: str
    post: Post


@dataclass(slots=True)
class _Slot:
    """This game at one relay."""

    relay: Relay
    synced: bool = False
    latest: dict[str, _Read] = field(default_factory=dict)
    """By key, this device's own too."""
    holds: tuple[int, ...] = ()
    """The stance in this device's event there."""
    confirmed: set[str] = field(default_factory=set)
    """The keys whose events have shown since the subscription was last made."""
    backoff: Backoff = field(default_factory=Backoff)
    in_flight: str = ""
    spoke: float = -inf
    repeats: int = 0
    """How often the present stance has been published for want of it there."""
    owed: bool = False
    """An event is due though nothing has changed."""
    asking: bool = False

    @property
    def trouble(self) -> Trouble | None:
        return self.relay.trouble or self.backoff.trouble or self.relay.pace.trouble

    def note(self, read: _Read) -> None:
        self.latest[read.key] = read
        self.confirmed.add(read.key)


class Channel:
    def __init__(
        self,
        match: Match,
        relays: Sequence[Relay],
        crypto: Crypto,
        tell: Callable[[Heard], None],
        now: float,
    ) -> None:
        self.match, self._crypto, self._tell = match, crypto, tell
        secret, games = table_of(match).secret, (match.identity, in_series(match.identity, 1))
        self.tag, self.rematch_tag = (tag_of(crypto, secret, game) for game in games)
        self._slots = {relay: _Slot(relay) for relay in relays}
        self._stance, self._changed = _stance(match), -inf
        self._said: int | None = None
        self._here = self._stale = self._unasked = False
        self._too_far: set[str] = set()
        self._own_turn = _is_own_turn(match)
        self._away, self._woke = 0.0 if self._own_turn else inf, now
        self._read: dict[str, _Read] = {}
        self._unread: list[tuple[Post, bool]] = []
        self._present: dict[str, float] = {}
        self._rematch: frozenset[str] = frozenset()
        self._status = Status()
        self._followed = 0.0, now
        """The last time by the game's clock, with its date."""
        self._last_event: tuple[object, Event] = None, {}

    def follow(self, match: Match, here: bool, urgent: bool, elapsed: float, now: float) -> None:
        """`elapsed` is the time that the game's clock runs by."""
        before, self.match, self._followed = self.match, match, (elapsed, now)
        if match is not before:
            stance, own_turn = _stance(match), _is_own_turn(match)
            if stance != self._stance:
                moved = stance[:1] != self._stance[:1]
                self._stance, self._changed = stance, -inf if moved and urgent else now
                for slot in self._slots.values():
                    slot.repeats = 0
                    slot.backoff.shorten(0 if moved else inf)
            if self._own_turn and not own_turn:
                self._away = 0.0
            self._own_turn = own_turn
            # What was cut short at a step that this game lacked may fit now.
            if match.record is not before.record:
                self._stale |= any(is_pending(match, message) for message in self._messages())
        if here != self._here:
            self._here = here
            if here or self._present:
                self._speak(asking=here)

    def slept(self, seconds: float, now: float) -> None:
        if self._away or not self._own_turn:
            self._away, self._woke, self._unasked = self._away + seconds, now, True
        if self._here and seconds > ABSENCE - BEAT / 2:
            self._speak(asking=True)

    def tick(self, now: float) -> None:
        """Publish what is due, and tell what is new."""
        if self._present:
            self._present = {k: t for k, t in self._present.items() if not passed(ABSENCE, t, now)}
        if self._unasked and self._own_turn and self._away and self._is_timed:
            self._unasked = False
            self._speak(asking=True)
        for slot in self._slots.values():
            slot.synced &= slot.relay.synced
            if slot.synced and self._is_due(slot, now):
                self._publish(slot, now)
        self._report(now)

    def leave(self, now: float) -> None:
        """Say at once whatever is left to say, as the page closes."""
        told, self._here = self._here and self._present, False
        for slot in self._slots.values():
            if slot.synced and self._stance and (told or slot.holds != self._stance):
                self._publish(slot, now)

    def subscribed(self, relay: Relay) -> None:
        self._slots[relay].confirmed.clear()

    def signed_in(self, relay: Relay) -> None:
        self._slots[relay].backoff.shorten()

    def is_steady(self, relay: Relay, now: float) -> bool:
        slot = self._slots[relay]
        return slot.synced and slot.holds == self._stance and now - relay.steady_since >= STEADY

    def synced(self, relay: Relay, now: float) -> None:
        """The relay has handed over all that it holds."""
        slot, public = self._slots[relay], table_of(self.match).public
        if not (public in slot.confirmed or relay.awaits(slot.in_flight)):
            slot.holds = ()
            slot.latest.pop(public, None)
        if not slot.synced:
            out_of_touch = not any(other.synced for other in self._slots.values())
            slot.synced, slot.repeats = True, 0
            slot.backoff.shorten(BEAT / 2)
            if out_of_touch and (self._here or self._is_timed):
                self._speak(asking=True)
        # What was stored is heard before this device speaks: the seat may be gone.
        self._report(now, sure=self.is_steady(relay, now))
        if not self._own_turn:
            self._away = 0.0

    def take(self, relay: Relay, event: Event, now: float) -> None:
        slot, known = self._slots[relay], event["id"] in self._read
        if not known:
            try:
                post = read_event(self._crypto, self.match, event)
            except Refusal as refusal:
                if refusal.reason is BadMessage.REMOTE_TOO_FAR:
                    self._too_far.add(event["pubkey"])
                return
            self._note(event, post)
        read, table = self._read[event["id"]], table_of(self.match)
        own, earlier = read.key == table.public, slot.latest.get(read.key)
        if earlier and read.key in slot.confirmed and earlier.created_at > read.created_at:
            return
        room = earlier or own or read.key in table.keys or len(slot.latest) < _MOST_KEYS
        if own or (room and read.post.messages):
            slot.note(read)
        if own:
            slot.holds = read.post.stance
        self._stale |= not own and earlier != read and bool(read.post.messages)
        if not known and read.post.messages:
            self._unread.append((read.post, slot.synced))
            self._too_far.discard(read.key)
        if not known and slot.synced:
            self._greet(slot, read, now)

    def take_rematch(self, event: Event) -> None:
        table, key = table_of(self.match), event["pubkey"]
        news = key in table.keys and key != table.public and key not in self._rematch
        if news and self._crypto.verifies(event):
            self._rematch |= {key}

    @property
    def _is_timed(self) -> bool:
        return bool(self.match.clock and self.match.clock.since is not None)

    def _used(self, now: float) -> float | None:
        clock, (elapsed, then) = self.match.clock, self._followed
        return clock.turn_time(elapsed + max(0.0, now - then)) if clock else None

    def _note(self, event: Event, post: Post) -> None:
        if len(self._read) >= _EVENTS_KEPT:
            del self._read[next(iter(self._read))]
        self._read[event["id"]] = _Read(event["created_at"], event["pubkey"], post)

    def _greet(self, slot: _Slot, read: _Read, now: float) -> None:
        """Note who has just spoken, and answer a newcomer."""
        post, key = read.post, read.key
        if key == table_of(self.match).public:  # in another tab
            slot.spoke, slot.owed, self._changed = now, slot.asking, now
            return
        newcomer = post.here and bool(post.messages) and key not in self._present
        self._present.pop(key, None)
        if post.here and post.messages:
            self._present[key] = now
        asked = post.asking and (self._here or self._is_timed)
        unaware = newcomer and self._here and passed(BEAT, slot.spoke, now)
        used = self._used(now) if self._own_turn else None
        mistaken = used is not None and (post.used or 0) > used + _SETTLING
        if asked or unaware or mistaken:
            self._speak()

    def _speak(self, asking: bool = False) -> None:
        """Have an event published though nothing has changed."""
        if self._stance or (asking and not self.match.position.over):
            for slot in self._slots.values():
                slot.owed, slot.asking = True, slot.asking or asking

    def _is_due(self, slot: _Slot, now: float) -> bool:
        relay = slot.relay
        if self._stance and slot.holds != self._stance:
            wait = _SETTLING ** min(slot.repeats, 8) if slot.repeats else 0
            due = passed(wait, slot.spoke, now) and passed(_SETTLING, self._changed, now)
        elif relay.slowed is not None and not passed(_THRIFT, relay.slowed, now):
            return False
        elif slot.owed or slot.backoff.trouble:
            due = passed(_SETTLING / 2, slot.spoke, now)
        else:
            due = bool(self._stance and self._here and self._present) and passed(
                BEAT, slot.spoke, now
            )
        free = due and not relay.awaits(slot.in_flight)
        return free and slot.backoff.is_over(now) and relay.pace.is_over(now)

    def _publish(self, slot: _Slot, now: float) -> None:
        used = None if self._away and slot.asking else self._used(now)
        post = Post(told_by(self._crypto, self.match), self._stance, self._here, slot.asking, used)
        # Of two events in one second, a relay may keep either.
        own = slot.latest.get(table_of(self.match).public)
        created_at = max(int(now), own.created_at + 1 if own else 0)
        if self._last_event[0] != (post, created_at):  # as it is for a second relay
            self._last_event = (
                (post, created_at),
                event_of(self._crypto, self.match, post, created_at),
            )
        event = self._last_event[1]
        self._note(event, post)
        answered = partial(self._answered, slot, self._read[event["id"]])
        slot.in_flight, slot.spoke, slot.owed, slot.asking = event["id"], now, False, False
        self._said = next(iter(self._stance), None)
        slot.relay.publish("EVENT", event, answered, now)

    def _answered(self, slot: _Slot, read: _Read, trouble: Trouble | None, now: float) -> None:
        if trouble is None:
            slot.repeats += read.post.stance == self._stance != slot.holds
            slot.holds = read.post.stance
            slot.note(read)
            slot.backoff.clear()
            slot.relay.pace.clear()
            return
        if not self._stance:  # a watcher does as well without
            return
        slot.owed, slot.asking = True, slot.asking or read.post.asking
        if trouble is Trouble.SLOW:
            slot.relay.slowed = now
        (slot.relay.pace if trouble is Trouble.SLOW else slot.backoff).refused(trouble, now)

    def _report(self, now: float, sure: bool = False) -> None:
        status = self._status_now()
        hearing = (self._unread or self._stale) and any(s.synced for s in self._slots.values())
        if status == self._status and not hearing and not (sure and self._is_timed):
            return
        self._status, posts = status, self._unread if hearing else []
        messages = self._messages() if hearing else ()
        if hearing:
            self._unread, self._stale = [], False
        awake = max(0.0, now - self._woke)
        self._tell(Heard(self.match.id, status, messages, tuple(posts), self._away, awake, sure))

    def _messages(self) -> tuple[Message, ...]:
        """Return all that the relays hold: what was passed on, and then each key's, by age."""
        reads = (read for slot in self._slots.values() for read in slot.latest.values())
        held = [read.post.messages for read in sorted(reads, key=lambda read: read.created_at)]
        return *(it for each in held for it in each[1:]), *(each[0] for each in held if each)

    def _status_now(self) -> Status:
        slots, table = self._slots.values(), table_of(self.match)
        working = [s.trouble for s in slots if s.synced and s.trouble in (None, Trouble.SLOW)]
        troubles = [slot.trouble for slot in slots]
        if working:
            reach, trouble = Reach.UP, Trouble.SLOW if all(working) else None
        elif not all(troubles):
            reach, trouble = Reach.CONNECTING, None
        else:  # a relay's own reason says more than another's silence
            reach, trouble = Reach.DOWN, max(troubles, key=lambda it: it is not Trouble.UNREACHABLE)
        held = self._stance and any(slot.holds[:1] == self._stance[:1] for slot in slots)
        return Status(
            reach,
            trouble,
            frozenset(self._present),
            self._here and all(key in self._present or key == table.public for key in table.keys),
            self._rematch,
            self._said,
            self._stance[0] if held else None,
            not self._too_far.isdisjoint(table.keys),
        )


def _is_own_turn(match: Match) -> bool:
    return not match.position.over and match.position.seat == seat_of(match)


def _stance(match: Match) -> tuple[int, ...]:
    """Return checksums of what this seat has to tell and of its name; nothing for a watcher."""
    stance, seat = stance_of(match), seat_of(match)
    if stance is None or seat is None:
        return ()
    return stance, crc32(match.players[seat].name.encode(errors="replace"))
