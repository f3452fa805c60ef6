"""Devices that pass links, and a network of relays in memory that can be made to misbehave."""

import hashlib
import json
import random
from dataclasses import replace
from itertools import count

from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name, mover, read_move, resignation
from ishiban.records.formats.links.fragments import read_fragment
from ishiban.records.formats.saves import read_save, write_save
from ishiban.records.model.clock import Clock
from ishiban.records.model.match import Match, Origin
from ishiban.records.model.players import Kind, Player
from ishiban.records.model.record import Record
from ishiban.remote import seating
from ishiban.remote.live import Status, after_hearing, kept_in_time
from ishiban.remote.message import link_fragment, read_link
from ishiban.remote.receiving import from_link, marked_sent
from ishiban.remote.session import Session
from ishiban.remote.table import seat_of, table_of


def digest(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()


class Cipher:
    """Stands in for the library: signed and sealed by hashes, which is enough to tell forgeries."""

    serial = count()

    def __init__(self, secret, private):
        self.secret, self.topic, self.public = secret, digest(secret), digest(private)

    def seal(self, kind, tag, created_at, text):
        event = {"kind": kind, "pubkey": self.public, "created_at": created_at}
        event |= {"tags": [["d", tag]], "content": text, "id": digest(next(self.serial))}
        return {**event, "sig": digest(self.secret, event)}

    def unseal(self, event):
        signed = {name: value for name, value in event.items() if name != "sig"}
        return event["content"] if event.get("sig") == digest(self.secret, signed) else None


class Relay:
    """`mode` is `up`, `down`, `silent` or `refusing`."""

    def __init__(self, world):
        self.world, self.mode, self.stored, self.log, self.clients = world, "up", {}, [], {}

    def take(self, client, frame):
        if self.mode == "silent" or client not in self.clients:
            return
        if frame[0] == "REQ":
            self.clients[client] = frame[2]["#d"]
            for event in self.stored.values():
                self.offer(client, event)
            client.post(["EOSE", frame[1]])
        elif self.mode == "refusing":
            client.post(["OK", frame[1]["id"], False, "blocked: no"])
        else:
            event = frame[1]
            place = event["pubkey"], event["tags"][0][1]
            if place not in self.stored or self.stored[place]["created_at"] < event["created_at"]:
                self.stored[place] = event
            self.log.append(event)
            client.post(["OK", event["id"], True, ""])
            self.broadcast(event)

    def offer(self, client, event):
        if event["tags"][0][1] in self.clients[client] and not self.world.loses():
            client.post(["EVENT", "game", event])

    def broadcast(self, event):
        for client in self.clients:
            self.offer(client, event)

    def stop(self, forgetting=False):
        self.mode = "down"
        for client in list(self.clients):
            client.hang_up()
        self.clients, self.stored = {}, {} if forgetting else self.stored


class Socket:
    def __init__(self, device, url):
        self.device, self.url, self.relay = device, url, device.world.relays[url]

    def tell(self, name, *arguments):
        def deliver():
            if self.device.sockets.get(self.url) is self and not self.device.asleep:
                getattr(self.device.session, name)(self.url, *arguments, self.device.now)

        self.device.world.queue.append(deliver)

    def post(self, frame):
        self.tell("received", frame if isinstance(frame, str) else json.dumps(frame))

    def hang_up(self):
        self.tell("closed")


class World:
    def __init__(self, relays=0, seed=0):
        self.now, self.queue, self.devices = 1_000_000.0, [], []
        self.relays = {f"ws://{number}": Relay(self) for number in range(relays)}
        self.relay = self.relays.get("ws://0")
        self.random, self.loss, self.disorder = random.Random(seed), 0.0, False

    def loses(self):
        return self.random.random() < self.loss

    def deliver(self, most=10_000):
        for _ in range(most):
            if self.queue:
                self.queue.pop(self.random.randrange(len(self.queue)) if self.disorder else 0)()
            else:
                return

    def wait(self, seconds=0):
        self.deliver()
        for _ in range(seconds):
            self.now += 1
            for device in self.devices:
                device.tick()
            self.deliver()

    def host(self, rules="yavalath", seat=0, clock=None, live=False, name="Aki"):
        record = Record.new(game_named(rules))
        seats = range(len(record.game.start.colours))
        players = [Player(name=name) if at == seat else Player(Kind.REMOTE) for at in seats]
        clock = clock and Clock.wound(*clock, len(seats))
        match = Match("game", record, (), self.now, self.now, clock=clock, origin=Origin.PLAYED)
        device = Device(self, name)
        keys = (digest("secret"), device.private) if live else ()
        device.take_up(seating.hosted(match.seated(players), *keys))
        return device

    def guest(self, link, name="Ben", skew=0):
        device = Device(self, name, skew)
        device.open_link(link)
        return device

    def table(self, rules="yavalath", **options):
        """Seat a device in every seat of a live game, in order."""
        host = self.host(rules, live=True, **options)
        devices, self.invitation = [host], host.link()
        for name, skew in (("Ben", 500), ("Chie", -300))[: len(host.match.players) - 1]:
            self.wait(1)
            devices.append(self.guest(self.invitation, name, skew))
        self.wait(2)
        return devices


class Device:
    def __init__(self, world, name, skew=0):
        self.world, self.name, self.skew = world, name, skew
        self.private = digest(len(world.devices))
        self.match = self.session = self.status = None
        self.sockets, self.asleep = {}, False
        world.devices.append(self)

    now = property(lambda self: self.world.now + self.skew)
    seat = property(lambda self: seat_of(self.match))
    on_turn = property(lambda self: self.seat is not None and self.match.position.seat == self.seat)

    @property
    def moves(self):
        record = self.match.record
        return " ".join(move_name(record.game, move) for move in record.moves_to(record.end()))

    @property
    def clocks(self):
        return self.match.clock.reading(self.match.position.seat, self.now)

    def take_up(self, match):
        table = table_of(match)
        self.shut()
        if table.secret:
            self.cipher = Cipher(table.secret, table.private)
            match = seating.keyed(match, self.cipher.public)
            if self.world.relays:
                self.session = Session(match, list(self.world.relays), self, self.cipher, self.hear)
                self.status = Status()
        self.keep(match)
        self.tick()

    def shut(self):
        for url in list(self.sockets):
            self.close(url)
        self.session = self.status = None

    def reload(self):
        self.take_up(read_save(write_save(self.match)))

    def keep(self, match):
        self.match = kept_in_time(match, self.status, self.now)
        if self.session:
            self.session.follow(self.match, self.now)

    def hear(self, heard):
        self.status = heard.status
        self.keep(after_hearing(self.match, heard, self.now))

    def tick(self):
        if not self.asleep:
            self.keep(self.match)
            if self.session:
                self.session.tick(self.now)

    def do(self, act, *arguments):
        self.keep(act(self.match, *arguments))
        return self

    def play(self, move):
        match, game = self.match, self.match.record.game
        move = read_move(game, move) if isinstance(move, str) else move
        seat = mover(match.position, move)
        record, _ = match.record.extended(match.record.end(), [move])
        if clock := match.clock:
            spent = clock.turn_time(self.now)
            clock = clock.charged(seat, spent, move >= 0 and bool(self.moves)).started(self.now)
        self.keep(replace(match, record=record, clock=clock))
        return self

    def resign(self):
        return self.play(resignation(self.match.position, self.seat))

    def link(self):
        self.do(marked_sent)
        return link_fragment(self.match)

    def open_link(self, fragment):
        """Return whether anything changed."""
        opened, before = read_fragment(fragment), self.match
        message = read_link(opened)
        if before is None:
            self.take_up(
                seating.invited(opened.match("", self.now), message, self.private, self.name)
            )
        else:
            self.do(from_link, message, self.now)
        return self.match is not before

    # The wire.

    def open(self, url):
        socket = self.sockets[url] = Socket(self, url)
        if socket.relay.mode == "down":
            socket.hang_up()
        else:
            socket.relay.clients[socket] = []
            socket.tell("opened")

    def send(self, url, text):
        socket = self.sockets[url]
        self.world.queue.append(lambda: socket.relay.take(socket, json.loads(text)))

    def close(self, url):
        socket = self.sockets.pop(url)
        self.world.queue.append(lambda: socket.relay.clients.pop(socket, None))
