"""Simulate live games over a faulty network, and check how each ends.

Two or three players and a watcher meet loss, delay, outages, refusals, sleep, reloads and wrong
dates. After a while the faults end, and the game is played out.
"""

import argparse
from collections import Counter
from contextlib import suppress

from ishiban.games.position import TIMEOUT
from ishiban.games.refusal import Refusal
from ishiban.remote.line import line_of, plays
from ishiban.remote.seating import free_seats
from ishiban.remote.table import table_of
from ishiban.remote.taking_back import answered, asked, open_ask
from tools.friends.devices import Device, World

RULES = ("yavalath-compact-swap", "yavalath-compact-3p", "edgecut-6")
FAULTS = ("disagreed", "stuck", "robbed")
_MODES = ("up", "up", "up", "up", "silent", "blocked", "pow", "error", "auth-required")
_SKEWS = (0, 0, 0, 40, -600, 1000, -86_400, 365 * 86_400)
_STEP = 3
_FAULTY_STEPS, _QUIET_STEPS = 30, 600


class Trial:
    def __init__(self, seed: int) -> None:
        self.world = world = World(1 + seed % 5 // 3, seed)
        self.chance = chance = world.random
        self.counts = Counter[str]()
        self._made: set[object] = set()
        """Each move that a player made, as its take-backs and the plays before it."""
        self._claimed: set[object] = set()
        self._links: list[str] = []
        world.loss, world.delay = chance.choice((0, 0.02, 0.1)), chance.choice((0.05, 0.5, 2))
        for relay in world.relays.values():
            relay.most_a_minute = chance.choice((None, None, None, 8))
            relay.checks_dates = chance.random() < 0.3
        clock = chance.choice((None, (20, 3), (45, 1)))
        rules = RULES[seed % len(RULES)]
        host = world.host(rules, chance.randrange(2), clock, True, chance.choice(_SKEWS))
        invitations = [host.link(seat) for seat in free_seats(host.match)]
        if chance.random() < 0.22:  # one invitation reaches two people
            invitations.append(invitations[0])
        for invitation in invitations:
            world.guest(invitation, skew=chance.choice(_SKEWS))
            world.wait(_STEP * chance.randrange(2), _STEP)
        self._watched = False

    def run(self) -> Counter[str]:
        for _ in range(_FAULTY_STEPS):
            self._misbehave()
            self._step(0.5)
        self._mend()
        for _ in range(_QUIET_STEPS):
            if self._has_settled():
                break
            self._step(0.9)
        else:
            over = all(device.match.position.over for device in self.world.devices)
            self.counts["disagreed" if over else "stuck"] += 1
        self._count()
        return self.counts

    def _step(self, eagerness: float) -> None:
        for device in list(self.world.devices):
            device.tick()
            if device.hub and not device.asleep and device.seat is not None:
                self._act(device, eagerness)
            table, line = table_of(device.match), plays(line_of(device.match.record))
            ends = (at for at, step in enumerate(line) if step.move == TIMEOUT)
            self._claimed.update(
                line[: at + 1] for at in ends if table.claims and line[at].seat in table.claims
            )
        self.world.run_until(self.world.now + _STEP)

    def _act(self, device: Device, eagerness: float) -> None:
        match, luck = device.match, self.chance.random()
        position, table = match.position, table_of(match)
        if not self._watched and all(table.keys) and device.seat == table.host:
            self._watched = True
            self.world.guest(device.link(), "Dai", self.chance.choice(_SKEWS))
        if open_ask(match) and luck < 0.4:
            device.do(answered, self.chance.random() < 0.7)
        elif device.on_turn and luck < eagerness:
            self._made.add(
                (table.backs, table.keys[device.seat or 0], plays(line_of(match.record)))
            )
            device.play(self.chance.choice(match.record.game.legal_moves(position)))
        elif luck > 0.985:
            device.do(asked)
        elif luck > 0.984 and not position.over and device.seat in position.live:
            device.resign()

    def _misbehave(self) -> None:
        chance, luck = self.chance, self.chance.random()
        device = chance.choice(self.world.devices)
        relay = chance.choice(list(self.world.relays.values()))
        if luck < 0.03:
            relay.stop(forgetting=chance.random() < 0.5)
        elif luck < 0.14:
            relay.mode = chance.choice(_MODES)
        elif luck < 0.21:
            device.asleep = True
        elif luck < 0.27:
            device.cut_off = True
        elif luck < 0.31:
            device.shut()
        elif luck < 0.55:
            self._restore(device)
        elif luck < 0.58:
            device.skew = chance.choice(_SKEWS)
        elif luck < 0.62 and relay.offered:
            relay.broadcast(chance.choice(relay.offered)[1])
        elif luck < 0.70 and device.hub and not device.asleep:
            self._pass_link(device)

    def _pass_link(self, device: Device) -> None:
        sender = self.chance.choice(self.world.devices)
        if sender.seat is not None and not sender.asleep:
            self._links.append(sender.link())
            with suppress(Refusal):  # as is that of someone who lost their seat
                device.open_link(self.chance.choice(self._links[-2:]))

    def _restore(self, device: Device) -> None:
        device.asleep = device.cut_off = False
        if device.hub is None:
            device.reload()

    def _mend(self) -> None:
        """End the faults. A player who is told that the date is wrong corrects it."""
        self.world.loss = 0
        for relay in self.world.relays.values():
            relay.mode = "up"
        for device in self.world.devices:
            self._restore(device)
            if any(relay.checks_dates for relay in self.world.relays.values()):
                device.skew = 0

    def _has_settled(self) -> bool:
        matches = [device.match for device in self.world.devices]
        open_ = any(not m.position.over or table_of(m).claims or table_of(m).rival for m in matches)
        return not open_ and len({match.record.main_line for match in matches}) == 1

    def _count(self) -> None:
        match = self.world.devices[0].match
        table, line = table_of(match), plays(line_of(match.record))
        for at, (seat, move) in enumerate(line):
            if move == TIMEOUT:
                self.counts["timeouts"] += 1
                self.counts["robbed"] += (table.backs, table.keys[seat], line[:at]) in self._made
        stood = {line[:at] for at in range(len(line) + 1)}
        self.counts["claims"] += len(self._claimed)
        self.counts["claims overturned"] += len(self._claimed - stood)
        self.counts["take-backs"] += table.backs
        self.counts["moves"] += len(line)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    options = parser.parse_args()
    total = Counter[str]()
    for seed in range(options.first, options.first + options.games):
        counts = Trial(seed).run()
        total += counts
        for fault in FAULTS:
            if counts[fault]:
                print(f"seed {seed}: {fault}", flush=True)
    for name in (*FAULTS, *sorted(total.keys() - set(FAULTS))):
        print(f"{name}: {total[name]}")
    return int(any(total[fault] for fault in FAULTS))
