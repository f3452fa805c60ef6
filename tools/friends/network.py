"""A network in simulated time, whose relays keep to NIP-01 and can be made to misbehave."""

import heapq
import json
import random
from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2s
from itertools import count
from typing import Any, Protocol

from ishiban.remote.signing import Event

MOST_SKEW = 900
"""Seconds by which a relay that checks dates lets an event's differ from its own."""


@lru_cache(maxsize=256)
def digest(text: str) -> str:
    return blake2s(text.encode()).hexdigest()


class Hashes:
    """Stands in for the library of signatures. It tells forgeries, though it keeps no secret."""

    def public(self, private: str) -> str:
        return digest(private)

    def signed(self, private: str, draft: Event) -> Event:
        event = {**draft, "pubkey": digest(private)}
        name = self._name(event)
        return {**event, "id": name, "sig": name[::-1] * 2}

    def verifies(self, event: Event) -> bool:
        name = self._name(event)
        return (event.get("id", name), event.get("sig")) == (name, name[::-1] * 2)

    def encrypted(self, secret: str, text: str) -> str:
        return secret[:8] + text

    def decrypted(self, secret: str, text: str) -> str | None:
        return text[8:] if text[:8] == secret[:8] else None

    def _name(self, event: Event) -> str:
        return digest(
            repr([event.get(k) for k in ("pubkey", "created_at", "kind", "tags", "content")])
        )


HASHES = Hashes()


class Client(Protocol):
    @property
    def online(self) -> bool: ...

    def happened(self, socket: "Socket", what: str, text: str = "") -> None: ...


class Network:
    def __init__(self, relays: int = 0, seed: int = 0) -> None:
        self.now = 1_000_000.0
        self.random = random.Random(seed)
        self.relays = {f"ws://{number}": Relay(self) for number in range(relays)}
        self.loss = self.delay = 0.0
        """The share of frames that never arrive, and the most seconds that one takes."""
        self._due: list[tuple[float, int, Callable[[], None]]] = []
        self._serial = count()

    def at(self, when: float, happening: Callable[[], None]) -> None:
        heapq.heappush(self._due, (when, next(self._serial), happening))

    def run_until(self, when: float) -> None:
        while self._due and self._due[0][0] <= when:
            due, _, happening = heapq.heappop(self._due)
            self.now = max(self.now, due)
            happening()
        self.now = when


class Socket:
    """What passes stays in order. Once its client has been offline, nothing passes any more."""

    def __init__(self, network: Network, client: Client, url: str) -> None:
        self.url, self.relay = url, network.relays[url]
        self._network, self._client = network, client
        self._free, self.broken = 0.0, False
        self.subscriptions: dict[str, list[str]] = {}
        self.used: set[str] = set()
        self.signed_in = False
        self.carry(lambda: self.relay.connect(self))

    def carry(self, arrival: Callable[[], None], lossy: bool = False) -> None:
        network = self._network
        self.broken |= not self._client.online
        if not (self.broken or (lossy and network.random.random() < network.loss)):
            self._free = max(self._free, network.now + network.delay * network.random.random())
            network.at(self._free, arrival)

    def send(self, text: str) -> None:
        self.carry(lambda: self.relay.take(self, json.loads(text)), lossy=True)

    def close(self) -> None:
        self.carry(lambda: self.relay.sockets.pop(self, None))

    def tell(self, what: str) -> None:
        self.carry(lambda: self._client.happened(self, what))

    def post(self, *frame: object) -> None:
        text = json.dumps(frame)
        self.carry(lambda: self._client.happened(self, "received", text), lossy=True)


class Relay:
    """`mode` is `up`, `down`, `silent`, or the prefix with which it refuses each event.

    With `auth-required` it takes nothing from those who have not signed in.
    """

    def __init__(self, network: Network) -> None:
        self._network, self.mode = network, "up"
        self.most_a_minute: int | None = None
        """For all its clients together, as for friends behind one router."""
        self.checks_dates = False
        self.stored: dict[tuple[str, str], Event] = {}
        self.sockets: dict[Socket, None] = {}
        self.offered: list[tuple[float, Event]] = []
        self._accepted: list[float] = []

    def stop(self, forgetting: bool = False) -> None:
        for socket in self.sockets:
            socket.tell("closed")
        self.mode, self.sockets, self.stored = "down", {}, {} if forgetting else self.stored

    def connect(self, socket: Socket) -> None:
        if self.mode != "down":
            self.sockets[socket] = None
        socket.tell("closed" if self.mode == "down" else "opened")

    def take(self, socket: Socket, frame: list[Any]) -> None:
        if self.mode == "silent" or socket not in self.sockets:
            return
        unknown = self.mode == "auth-required" and not socket.signed_in
        if unknown:
            socket.post("AUTH", "challenge")
        match frame:
            case ["AUTH", event]:
                socket.signed_in = ["challenge", "challenge"] in event["tags"]
                socket.post("OK", event["id"], socket.signed_in, "")
            case ["CLOSE", name]:
                socket.subscriptions.pop(name, None)
            case ["REQ", name, _] if unknown:
                socket.post("CLOSED", name, "auth-required: who are you?")
            case ["REQ", name, wanted] if name not in socket.used:  # some ignore a repeat
                socket.used.add(name)
                socket.subscriptions[name] = wanted["#d"]
                for (_, tag), event in self.stored.items():
                    if tag in wanted["#d"]:
                        socket.post("EVENT", name, event)
                socket.post("EOSE", name)
            case ["EVENT", event]:
                self.offered.append((self._network.now, event))
                refusal = "auth-required" if unknown else self._refusal(event)
                socket.post("OK", event["id"], not refusal, refusal and f"{refusal}: no")
                if not refusal:
                    self._keep(event)

    def broadcast(self, event: Event) -> None:
        for socket in self.sockets:
            for name, tags in socket.subscriptions.items():
                if event["tags"][0][1] in tags:
                    socket.post("EVENT", name, event)

    def _refusal(self, event: Event) -> str:
        now, most = self._network.now, self.most_a_minute
        if self.mode not in ("up", "auth-required"):
            return self.mode
        if self.checks_dates and abs(event["created_at"] - now) > MOST_SKEW:
            return "invalid"
        crowded = most and len(self._accepted) >= most and now - self._accepted[-most] < 60
        return "rate-limited" if crowded else ""

    def _keep(self, event: Event) -> None:
        self._accepted.append(self._network.now)
        place = event["pubkey"], event["tags"][0][1]
        if place not in self.stored or self.stored[place]["created_at"] < event["created_at"]:
            self.stored[place] = event
            self.broadcast(event)
