"""All of a page's live games, over one connection and one subscription a relay."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ishiban.records.model.match import Match
from ishiban.remote.channel import Channel
from ishiban.remote.live import Heard
from ishiban.remote.relay import Relay, Trouble, Wire, passed
from ishiban.remote.signing import KIND, Crypto, Event
from ishiban.remote.table import table_of

POLL = 30.0
"""Seconds between subscriptions."""
_CHECK = 5.0
"""The same, while a friend's time seems to have run out."""
_SLEEP = 5.0
"""A page that misses its ticks for this many seconds was asleep."""
_SIGN_IN = 22242


@dataclass(frozen=True, slots=True)
class Following:
    games: tuple[Match, ...]
    in_hand: str
    """The id of the game in hand, if it is one of these."""
    visible: bool
    overdue: frozenset[str]
    """The games in which a friend's timeout is to be claimed, unless a move waits."""
    elapsed: float
    """The time that their clocks run by."""


class Hub:
    """Call `follow` after each change of a game, and `tick` about twice a second.

    Its `now` is the device's date, which runs on through a sleep.
    """

    def __init__(
        self, urls: Sequence[str], wire: Wire, crypto: Crypto, tell: Callable[[Heard], None]
    ) -> None:
        self._relays = {url: Relay(url, wire) for url in urls}
        self._crypto, self._tell = crypto, tell
        self._channels: dict[str, Channel] = {}
        self._outdated: set[Relay] = set()
        """Those whose subscription should be made anew."""
        self._asked_about: dict[Relay, list[Channel]] = {}
        self._overdue: frozenset[str] = frozenset()
        self._ticked: float | None = None

    def follow(self, wanted: Following, now: float) -> None:
        self._wake(now)
        relays, old, self._channels = list(self._relays.values()), self._channels, {}
        for match in wanted.games if relays else ():
            channel = old.get(match.id) or Channel(match, relays, self._crypto, self._tell, now)
            here, self._channels[match.id] = match.id == wanted.in_hand, channel
            channel.follow(match, here, here and wanted.visible, wanted.elapsed, now)
        if self._channels.keys() - old.keys():
            self._outdated.update(relays)
        self._overdue = wanted.overdue
        self.tick(now)

    def tick(self, now: float) -> None:
        self._wake(now)
        for relay in self._relays.values():
            if self._channels:
                relay.tick(now)
                self._sign_in(relay, now)
                if relay.is_open and self._should_subscribe(relay, now):
                    self._subscribe(relay, now)
            else:
                relay.close()
        for channel in list(self._channels.values()):
            channel.tick(now)

    def leave(self, now: float) -> None:
        for channel in self._channels.values():
            channel.leave(now)
        self._channels = {}
        self.tick(now)

    def opened(self, url: str, now: float) -> None:
        self._relays[url].opened()
        self.tick(now)

    def closed(self, url: str, now: float) -> None:
        self._relays[url].drop(now)
        self.tick(now)

    def received(self, url: str, text: str, now: float) -> None:
        self._wake(now)
        relay = self._relays[url]
        read = relay.read(text, now)
        if isinstance(read, dict):
            self._take(relay, read, now)
        elif read:
            for channel in self._asked_about[relay]:
                channel.synced(relay, now)
        if not (isinstance(read, dict) and relay.is_asking):  # else more is about to come
            self.tick(now)

    def _wake(self, now: float) -> None:
        gap, self._ticked = now - (now if self._ticked is None else self._ticked), now
        if gap > _SLEEP:
            self._outdated.update(self._relays.values())
            for channel in self._channels.values():
                channel.slept(gap, now)

    def _should_subscribe(self, relay: Relay, now: float) -> bool:
        if not relay.subscription:
            return relay.reading.is_over(now)
        overdue = (self._channels[game] for game in self._overdue if game in self._channels)
        wait = _CHECK if any(channel.is_steady(relay, now) for channel in overdue) else POLL
        return relay in self._outdated or passed(wait, relay.subscribed, now)

    def _subscribe(self, relay: Relay, now: float) -> None:
        self._outdated.discard(relay)
        channels = self._asked_about[relay] = list(self._channels.values())
        for channel in channels:
            channel.subscribed(relay)
        tags = {tag for channel in channels for tag in (channel.tag, channel.rematch_tag)}
        relay.subscribe({"kinds": [KIND], "#d": sorted(tags)}, now)

    def _take(self, relay: Relay, event: Event, now: float) -> None:
        match event:
            case {
                "id": str(),
                "pubkey": str(),
                "created_at": int(),
                "content": str(),
                "tags": [["d", str(tag)], *_],
            }:
                for channel in self._channels.values():
                    if tag == channel.tag:
                        channel.take(relay, event, now)
                    elif tag == channel.rematch_tag:
                        channel.take_rematch(event)

    def _sign_in(self, relay: Relay, now: float) -> None:
        """Answer by NIP-42 with each game's key, once a relay has said that it needs that."""
        for channel in self._channels.values() if relay.wants_sign_in and relay.challenge else ():
            table = table_of(channel.match)
            if table.public not in relay.signed_in:
                relay.signed_in.add(table.public)
                tags = [["relay", relay.url], ["challenge", relay.challenge]]
                draft = {"kind": _SIGN_IN, "created_at": int(now), "tags": tags, "content": ""}
                event = self._crypto.signed(table.private, draft)
                relay.publish("AUTH", event, partial(self._signed_in, relay), now)

    def _signed_in(self, relay: Relay, trouble: Trouble | None, _now: float) -> None:
        if trouble is None:
            relay.reading.shorten()
            for channel in self._channels.values():
                channel.signed_in(relay)
