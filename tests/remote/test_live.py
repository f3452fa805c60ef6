import base64
from dataclasses import replace

import pytest

from ishiban.games.position import TIMEOUT
from ishiban.games.refusal import Refusal
from ishiban.remote import seating
from ishiban.remote.live import Reach
from ishiban.remote.message import message_of, packed
from ishiban.remote.session import KIND
from ishiban.remote.table import table_of
from ishiban.remote.taking_back import answered, asked, has_unsent_move, open_ask, unplayed
from tests.remote.devices import World


def play(devices, moves):
    for move in moves.split():
        next(device for device in devices if device.on_turn).play(move).world.wait()


def inject(signer, source, *moves, **changes):
    """Publish `source`'s message, with more moves, under `signer`'s key."""
    message, game = message_of(source.match, source.now), source.match.record.game
    more = (game.parse(move) if isinstance(move, str) else move for move in moves)
    message = replace(message, moves=(*message.moves, *more), **changes)
    text = base64.b64encode(packed(message)).decode()
    event = signer.cipher.seal(KIND, f"{signer.cipher.topic}:0", int(signer.now) + 999, text)
    signer.world.relay.broadcast(event)
    signer.world.wait()


def test_moves_arrive_and_presence_follows_the_friend():
    aki, ben = World(1).table()
    play([aki, ben], "e5 d4 a1")
    assert aki.moves == ben.moves == "e5 d4 a1"
    aki.world.wait(100)
    assert (aki.status.here(aki.match), ben.status.here(ben.match)) == ({1}, {0})
    ben.asleep = True
    aki.world.wait(30)
    assert not aki.status.present
    ben.asleep = False
    ben.reload()
    aki.world.wait()
    assert aki.status.present and ben.status.present
    ben.session.leave(ben.now)
    aki.world.wait()
    assert not aki.status.present


def test_a_name_arrives_without_an_event_for_each_letter():
    aki, ben = World(1).table()
    log = aki.world.relay.log
    log.clear()
    for name in ("B", "Be", "Bea"):
        ben.keep(ben.match.seated([ben.match.players[0], replace(ben.match.players[1], name=name)]))
    aki.world.wait(1)
    assert aki.match.players[1].name == "Bea" and len(log) == 1


def test_the_first_to_accept_plays_and_later_ones_watch_even_while_the_host_is_away():
    world = World(1)
    aki = world.host(live=True).play("e5")
    link = aki.link()
    aki.shut()
    ben = world.guest(link)
    world.wait(1)
    chie = world.guest(link, "Chie")
    play([ben], "d4")
    aki.reload()
    world.wait(1)
    play([aki, ben], "a1 i1")
    late = world.guest(link, "Dai")
    world.wait(1)
    assert (ben.seat, chie.seat, late.seat) == (1, None, None)
    assert {device.moves for device in world.devices} == {"e5 d4 a1 i1"}
    assert [player.name for player in late.match.players] == ["Aki", "Ben"]


def test_of_two_who_accept_at_once_the_host_seats_one():
    world = World(1)
    aki = world.host(live=True).play("e5")
    world.wait(1)
    ben, chie = world.guest(aki.link()).play("d4"), world.guest(aki.link(), "Chie").play("d5")
    stray = chie.link()
    world.wait(1)
    assert (ben.seat, chie.seat) == (1, None)
    assert aki.moves == ben.moves == chie.moves == "e5 d4"
    with pytest.raises(Refusal, match="does not hold that seat"):
        aki.open_link(stray)


def test_only_a_seats_own_key_moves_for_it():
    world = World(1)
    aki, ben, chie = world.table("yavalath-3p")
    watcher = world.guest(aki.link(), "Dai")
    play([aki], "e5")
    keys = table_of(aki.match).keys
    inject(watcher, ben, "d4")
    inject(watcher, ben, "d4", keys=(keys[0], watcher.cipher.public, keys[2]))
    inject(chie, chie, "d5", "a2")
    inject(chie, chie, -3)
    inject(chie, chie, backs=1)
    assert {device.moves for device in (aki, ben, watcher)} == {"e5"}
    inject(ben, ben, "d4", "a1", "i1")
    assert aki.moves == watcher.moves == "e5 d4"


def test_repeated_stale_oversized_and_garbled_events_play_nothing():
    world = World(1)
    aki, ben = world.table()
    play([aki, ben], "e5 d4 a1")
    inject(ben, ben, "e5")
    inject(ben, ben, 9999)
    event = world.relay.log[-1]
    frames = ["", "[", "[" * 100_000, "x" * 10**6, "null", [], ["EVENT"], ["EVENT", "game", {}]]
    frames += [["EVENT", "game", {**event, "id": "1", name: 7}] for name in event]
    frames += [["EVENT", "game", ben.cipher.seal(KIND, event["tags"][0][1], 1, "é?")]]
    frames += [["OK", "game", True], ["EOSE", "game"], ["NOTICE", "hello"]]
    for device in (aki, ben):
        device.reload()
        world.wait()
        for frame in [*frames, *(["EVENT", "game", event] for event in world.relay.log[::-1])]:
            device.sockets["ws://0"].post(frame)
    play([aki, ben], "i1")
    assert aki.moves == ben.moves == "e5 d4 a1 i1"


@pytest.mark.parametrize("fault", ["down", "silent", "refusing"])
def test_an_outage_loses_neither_a_move_nor_the_friends_time(fault):
    world = World(1)
    aki, ben = world.table(clock=(30, 0))
    world.relay.stop(forgetting=True) if fault == "down" else setattr(world.relay, "mode", fault)
    aki.play("e5")
    world.wait(120)
    assert (aki.status.reach, ben.status.reach) == (Reach.DOWN, Reach.DOWN)
    assert (aki.moves, ben.moves) == ("e5", "")
    world.relay.mode = "up"
    world.wait(18)
    assert aki.moves == ben.moves == "e5" and aki.status.reaches(aki.match)
    assert aki.clocks[1] > 10


@pytest.mark.parametrize("fault", ["down", "silent", "refusing"])
def test_one_relay_of_several_is_enough(fault):
    world = World(2)
    world.relay.mode = fault
    aki, ben = world.table()
    play([aki, ben], "e5 d4")
    assert aki.moves == ben.moves == "e5 d4" and aki.status.reach is Reach.UP


def test_with_no_relay_the_game_goes_on_by_link_and_later_live_again():
    world = World(1)
    world.relay.stop()
    aki = world.host(live=True)
    ben = world.guest(aki.play("e5").link())
    assert has_unsent_move(ben.play("d5").match)
    aki.open_link(ben.do(unplayed).play("d4").link())
    world.relay.mode = "up"
    world.wait(10)
    play([aki, ben], "a1 i1")
    assert aki.moves == ben.moves == "e5 d4 a1 i1" and not has_unsent_move(ben.match)


def test_clocks_wait_for_both_and_agree_whatever_the_devices_time_of_day():
    world = World(1)
    aki = world.host(live=True, clock=(60, 2))
    world.wait(500)
    ben = world.guest(aki.link(), skew=-4000)
    world.wait(7)
    play([aki], "e5")
    world.wait(20)
    assert aki.clocks == ben.clocks == (60, 40)
    world.wait(40)
    assert aki.moves == ben.moves == "e5 timeout"


@pytest.mark.parametrize(("leap", "kept"), [(-0.01, True), (-3600, False)])
def test_only_a_clock_set_far_back_starts_the_connection_afresh(leap, kept):
    aki, ben = World(1).table()
    socket = aki.play("e5").sockets["ws://0"]
    aki.skew += leap
    aki.tick()
    aki.world.wait(2)
    assert (aki.sockets["ws://0"] is socket) == kept
    play([ben], "d4")
    assert aki.moves == "e5 d4"


def test_a_phone_that_slept_finds_its_clock_running():
    world = World(1)
    aki, ben = world.table(clock=(90, 0))
    ben.asleep = True
    play([aki], "e5")
    world.wait(50)
    ben.asleep = False
    world.wait(12)
    assert ben.moves == "e5" and ben.clocks == pytest.approx(aki.clocks, abs=1.5)


@pytest.mark.parametrize("moving", [False, True])
def test_a_friend_who_has_gone_loses_on_time_after_the_grace_on_both_devices(moving):
    world = World(1)
    aki, ben = world.table(clock=(30, 0))
    play([aki], "e5")
    ben.shut()
    if moving:
        ben.play("d4")
    ben.asleep = True
    world.wait(39)
    assert aki.moves == "e5"
    world.wait(12)
    assert aki.moves == "e5 timeout"
    ben.asleep = False
    ben.reload()
    world.wait(2)
    assert aki.moves == ben.moves == "e5 timeout"


def test_a_timeout_that_cannot_be_true_is_ignored():
    world = World(1)
    aki, ben = world.table(clock=(30, 0))
    play([aki], "e5")
    inject(aki, aki, TIMEOUT)
    inject(aki, aki, used=999)
    assert ben.moves == "e5" and ben.clocks[1] > 20


def test_a_take_back_restores_both_clocks_and_a_rematch_is_offered():
    world = World(1)
    aki, ben = world.table(clock=(60, 5))
    play([aki, ben], "e5 d4")
    before = aki.clocks
    world.wait(9)
    play([aki], "a1")
    aki.do(asked).world.wait(3)
    ben.do(answered, True).world.wait()
    assert aki.moves == ben.moves == "e5 d4" and aki.clocks == ben.clocks == before

    ben.resign().world.wait()
    ben.take_up(seating.rematch(ben.match, ben.now))
    ben.play("c3").world.wait(1)
    assert aki.status.rematch == {ben.cipher.public} and aki.moves == "e5 d4 resign-black"
    aki.take_up(seating.rematch(aki.match, aki.now))
    world.wait(1)
    assert aki.moves == "c3" and aki.on_turn


@pytest.mark.parametrize("seed", [*range(11), 130])
def test_all_devices_end_with_one_game_after_loss_repeats_and_disorder(seed):
    world = World(2, seed)
    rules = ("yavalath-five-swap", "yavalath-five-3p", "edgecut-8")[seed % 3]
    devices = world.table(rules, clock=(40, 1) if seed % 2 else None)
    world.guest(devices[0].link(), "Dai")
    chance, links = world.random, []
    world.loss, world.disorder = 0.3, True
    for _ in range(150):
        device, relay = chance.choice(devices), chance.choice(list(world.relays.values()))
        position, luck = device.match.position, chance.random()
        if luck < 0.35 and device.on_turn:
            device.play(chance.choice(device.match.record.game.legal_moves(position)))
        elif luck < 0.45 and open_ask(device.match):
            device.do(answered, chance.random() < 0.8)
        elif 0.45 < luck < 0.52:
            device.do(asked)
        elif 0.52 < luck < 0.53 and not position.over and device.seat in position.live:
            device.resign()
        elif 0.53 < luck < 0.57:
            device.reload()
        elif 0.57 < luck < 0.61:
            relay.stop(forgetting=chance.random() < 0.5)
        elif 0.61 < luck < 0.72:
            relay.mode = chance.choice(["up", "up", "up", "silent", "refusing"])
        elif 0.72 < luck < 0.78 and relay.log:
            relay.broadcast(chance.choice(relay.log))
        elif 0.78 < luck < 0.84:
            links.append(chance.choice(devices).link())
            device.open_link(chance.choice(links))
        elif luck > 0.9:
            world.wait(3)
        world.deliver(chance.randrange(12))
    world.loss = 0
    for relay in world.relays.values():
        relay.mode = "up"
    world.guest(world.invitation, "Emi")
    world.wait(130 if seed % 2 else 30)
    assert len({(device.moves, table_of(device.match).backs) for device in world.devices}) == 1
    assert devices[0].moves or table_of(devices[0].match).backs
