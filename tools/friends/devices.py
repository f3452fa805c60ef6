"""Devices that do with a game what the page does, by link and over the network in memory."""

from collections.abc import Callable
from dataclasses import replace

from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name, mover, read_move, resignation
from ishiban.records.formats.links.fragments import read_fragment
from ishiban.records.formats.saves import read_save, write_save
from ishiban.records.model.clock import Clock
from ishiban.records.model.match import Match, Origin
from ishiban.records.model.players import Kind, Player
from ishiban.records.model.record import Record
from ishiban.remote import seating
from ishiban.remote.hub import Following, Hub
from ishiban.remote.live import Heard, Status, after_hearing
from ishiban.remote.receiving import from_link, joined, marked_sent
from ishiban.remote.signing import Crypto, link_fragment, read_link
from ishiban.remote.table import is_live, seat_of
from ishiban.remote.timing import kept_in_time, may_claim
from tools.friends.network import HASHES, Network, Socket, digest


class World(Network):
    crypto: Crypto = HASHES

    def __init__(self, relays: int = 0, seed: int = 0) -> None:
        super().__init__(relays, seed)
        self.devices: list[Device] = []

    def connect(self, device: "Device", url: str) -> Socket:
        return Socket(self, device, url)

    def wait(self, seconds: int = 0, step: int = 1) -> None:
        self.run_until(self.now)
        for _ in range(0, seconds, step):
            self.run_until(self.now + step)
            for device in self.devices:
                device.tick()
            self.run_until(self.now)

    def host(
        self,
        rules: str = "yavalath",
        seat: int = 0,
        clock: tuple[float, float] | None = None,
        live: bool = False,
        skew: float = 0,
    ) -> "Device":
        device, record = Device(self, "Aki", skew), Record.new(game_named(rules))
        seats = range(len(record.game.start.colours))
        players = tuple(Player(name="Aki") if at == seat else Player(Kind.REMOTE) for at in seats)
        wound = Clock.wound(*clock, len(seats)) if clock else None
        name = f"game{len(self.devices)}"
        match = Match(name, record, players, self.now, self.now, clock=wound, origin=Origin.PLAYED)
        secret = digest(name) if live else ""
        device.take_up(seating.hosted(match, device.private, device.public, secret))
        return device

    def guest(self, link: str, name: str = "Ben", skew: float = 0) -> "Device":
        device = Device(self, name, skew)
        device.open_link(link)
        return device

    def table(
        self, rules: str = "yavalath", clock: tuple[float, float] | None = None
    ) -> list["Device"]:
        """Seat a device in every seat of a live game, in order. Their dates differ."""
        host = self.host(rules, clock=clock, live=True)
        guests = zip(range(1, len(host.match.players)), ("Ben", "Chie"), (500, -300), strict=False)
        devices = [host, *(self.guest(host.link(seat), name, skew) for seat, name, skew in guests)]
        self.wait(3)
        return devices


class Device:
    """`match` is the game in hand, and `games` are all that it follows."""

    def __init__(self, world: World, name: str, skew: float = 0) -> None:
        self.world, self.name, self.skew = world, name, skew
        self.private = digest(f"device {len(world.devices)}")
        self.public = world.crypto.public(self.private)
        self.games: dict[str, Match] = {}
        self.statuses: dict[str, Status] = {}
        self.in_hand = ""
        self.hub: Hub | None = None
        self.sockets: dict[str, Socket] = {}
        self.asleep = self.cut_off = False
        self._overdue: frozenset[str] = frozenset()
        world.devices.append(self)

    @property
    def date(self) -> float:
        return self.world.now + self.skew

    @property
    def online(self) -> bool:
        return not (self.asleep or self.cut_off)

    @property
    def match(self) -> Match:
        return self.games[self.in_hand]

    @property
    def status(self) -> Status:
        return self.statuses.get(self.in_hand, Status())

    @property
    def seat(self) -> int | None:
        return seat_of(self.match)

    @property
    def on_turn(self) -> bool:
        return self.seat is not None and self.match.position.seat == self.seat

    @property
    def moves(self) -> str:
        record = self.match.record
        return " ".join(move_name(record.game, move) for move in record.main_line)

    @property
    def clocks(self) -> tuple[float, ...]:
        assert self.match.clock
        return self.match.clock.reading(self.match.position.seat, self.world.now)

    def take_up(self, match: Match) -> None:
        self.in_hand = match.id
        if self.hub is None:
            self.hub = Hub(list(self.world.relays), self, self.world.crypto, self._hear)
        self.keep(match)

    def shut(self) -> None:
        """End the page without warning."""
        for url in list(self.sockets):
            self.close(url)
        self.hub, self.statuses = None, {}

    def reload(self) -> None:
        self.shut()
        self.games = {name: read_save(write_save(game)) for name, game in self.games.items()}
        self.take_up(self.match)

    def keep(self, match: Match) -> None:
        self.games[match.id] = kept_in_time(match, self.world.now)
        self._follow()

    def tick(self) -> None:
        if self.hub and not self.asleep:
            games = {k: kept_in_time(game, self.world.now) for k, game in self.games.items()}
            changed = any(games[name] is not game for name, game in self.games.items())
            self.games = games
            self._follow() if changed or self._overdue != self._due() else self.hub.tick(self.date)

    def do(self, act: Callable[..., Match], *arguments: object) -> "Device":
        self.keep(act(self.match, *arguments))
        return self

    def play(self, move: int | str) -> "Device":
        match, now = self.match, self.world.now
        code = read_move(match.record.game, move) if isinstance(move, str) else move
        seat, clock = mover(match.position, code), match.clock
        record, _ = match.record.extended(match.record.end(), [code])
        if clock and seat is not None:
            credited = code >= 0 and bool(match.record.main_line)
            clock = clock.charged(seat, clock.turn_time(now), credited).started(now)
        self.keep(replace(match, record=record, clock=clock))
        return self

    def resign(self) -> "Device":
        return self.play(resignation(self.match.position, self.seat or 0))

    def link(self, invited: int | None = None) -> str:
        """Return a link, which by default invites to the next free seat if there is one."""
        self.do(marked_sent)
        invited = next(iter(seating.free_seats(self.match)), None) if invited is None else invited
        return link_fragment(self.match, invited, self.world.crypto)

    def open_link(self, fragment: str) -> bool:
        """Return whether anything changed."""
        opened = read_fragment(fragment)
        assert opened
        letter, before = read_link(opened, self.world.crypto), self.games.get(opened.identity)
        if before is None:
            sent = opened.match("", self.date)
            self.take_up(joined(sent, letter, self.private, self.public, self.name))
        else:
            self.take_up(from_link(before, letter, self.date))
        return self.match is not before

    def _due(self) -> frozenset[str]:
        return frozenset(k for k, game in self.games.items() if may_claim(game, self.world.now))

    def _follow(self) -> None:
        self._overdue = self._due()
        if self.hub:
            games = tuple(filter(is_live, self.games.values()))
            wanted = Following(games, self.in_hand, True, self._overdue, self.world.now)
            self.hub.follow(wanted, self.date)

    def _hear(self, heard: Heard) -> None:
        game, self.statuses[heard.match_id] = self.games[heard.match_id], heard.status
        if (after := after_hearing(game, heard, self.world.now, self.date)) is not game:
            self.keep(after)

    # The wire.

    def open(self, url: str) -> None:
        self.sockets[url] = self.world.connect(self, url)

    def send(self, url: str, text: str) -> None:
        self.sockets[url].send(text)

    def close(self, url: str) -> None:
        self.sockets.pop(url).close()

    def happened(self, socket: Socket, what: str, text: str = "") -> None:
        socket.broken |= not self.online
        if self.hub and self.sockets.get(socket.url) is socket and not socket.broken:
            getattr(self.hub, what)(socket.url, *[text] * (what == "received"), self.date)
