import base64
import json
from dataclasses import replace

import pytest

from ishiban.games.position import TIMEOUT
from ishiban.games.refusal import Refusal
from ishiban.records.formats.links.fragments import match_fragment, read_fragment
from ishiban.records.model.record import ROOT
from ishiban.remote import receiving, seating
from ishiban.remote.live import Reach
from ishiban.remote.message import (
    Letter,
    Post,
    message_of,
    packed_letter,
    packed_post,
    unpacked_post,
)
from ishiban.remote.reasons import BadMessage
from ishiban.remote.relay import Trouble
from ishiban.remote.signing import KEPT_SECONDS, event_of
from ishiban.remote.table import table_of, tabled
from ishiban.remote.taking_back import answered, asked, has_unsent_move, unplayed
from ishiban.remote.timing import is_delivered
from tools.friends.command import FAULTS, Trial
from tools.friends.devices import World
from tools.friends.network import HASHES

ONE_SHORT = "e1 a1 e2 a3 e4 i1"
"""White wins with e3."""


def play(devices, moves):
    for move in moves.split():
        next(device for device in devices if device.on_turn).play(move).world.wait()


def relay_of(device):
    return device.world.relays["ws://0"]


def inject(signer, source, *moves, others=(), **changes):
    """Publish `source`'s message, with more moves, under `signer`'s key."""
    message, game = message_of(source.match), source.match.record.game
    more = (game.parse(move) if isinstance(move, str) else move for move in moves)
    message = replace(message, moves=(*message.moves, *more), **changes)
    post = Post((message, *others))
    relay_of(signer).broadcast(event_of(HASHES, signer.match, post, int(signer.date) + 1))
    signer.world.wait()


def with_moves(link, moves):
    """Return a link with moves added, as anyone who has it can make."""
    opened = read_fragment(link)
    match, game = opened.match("", 0), opened.record.game
    record, end = match.record.extended(match.record.end(), map(game.parse, moves.split()))
    return match_fragment(replace(match, record=record), end, opened.extra)


def test_presence_follows_the_friend_and_an_idle_game_says_little():
    aki, ben = World(1).table()
    play([aki, ben], "e5 d4 a1")
    offered = relay_of(aki).offered
    offered.clear()
    aki.world.wait(600, 2)
    assert aki.status.together and ben.status.together and len(offered) == 2 * 15
    ben.asleep = True
    aki.world.wait(95)
    offered.clear()
    aki.world.wait(600, 2)
    assert not aki.status.present and not offered
    ben.asleep = False
    ben.world.wait(12)
    assert aki.status.together and ben.status.together
    ben.hub.leave(ben.date)
    aki.world.wait()
    assert not aki.status.present


def test_a_name_arrives_without_an_event_for_each_letter():
    aki, ben = World(1).table()
    relay_of(aki).offered.clear()
    for name in ("B", "Be", "Bea"):
        ben.keep(ben.match.seated([ben.match.players[0], replace(ben.match.players[1], name=name)]))
        aki.world.wait(1)
    aki.world.wait(2)
    assert aki.match.players[1].name == "Bea" and len(relay_of(aki).offered) == 1


def test_several_games_share_one_socket_and_those_not_in_hand_go_on():
    world = World(1)
    aki, ben = world.table()
    chie = world.host(live=True)
    aki.open_link(chie.link())
    play([chie, aki], "e5")
    first = ben.match.id
    aki.take_up(aki.games[first])
    play([aki], "a1")
    aki.take_up(aki.games[chie.match.id])
    play([ben], "i1")
    assert aki.games[first].position.seat == 0 and aki.games[first].record == ben.match.record
    assert [len(socket.subscriptions) for socket in relay_of(aki).sockets] == [1, 1, 1]
    relay_of(aki).offered.clear()
    aki.reload()
    world.wait(5)
    assert {event["tags"][0][1][-2:] for _, event in relay_of(aki).offered} == {":0"}
    assert len(relay_of(aki).offered) == 2  # that Aki is back in the game in hand, and the answer


def test_events_expire_and_stay_small_however_long_the_game():
    aki, _ = World(1).table("edgecut-34")
    event = relay_of(aki).offered[-1][1]
    assert event["tags"][1] == ["expiration", str(event["created_at"] + KEPT_SECONDS)]
    times, moves = (9999.99,) * 6, (2000,) * 5000
    message = replace(
        message_of(aki.match), moves=moves, name="😀" * 40, spent=times, left=times[:2]
    )
    data = packed_post(Post((message,), (2**32 - 1,) * 2, True, True, 9999.0))
    # NIP-44 makes 3,504 characters of up to 2,560 bytes. Its next size is too large.
    assert len(base64.b64encode(data)) <= 2560
    with pytest.raises(Refusal, match="leaves out moves"):
        unpacked_post(data, aki.match)


def test_a_long_game_goes_on_from_the_moves_that_a_device_has(monkeypatch):
    monkeypatch.setattr("ishiban.remote.message._MOVES", 3)
    aki, ben = World(1).table()
    early = aki.link()
    play([aki, ben], "b1 c1 d1 f2 g3 h4")
    late, behind = aki.world.guest(aki.link()), aki.world.guest(early)
    play([aki], "i5")
    assert aki.moves == ben.moves == late.moves and behind.status.behind and not late.status.behind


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
    relay_of(aki).stop()
    ben, chie = world.guest(aki.link()).play("d4"), world.guest(aki.link(), "Chie").play("d5")
    stray = chie.link()
    aki.open_link(ben.link())
    relay_of(aki).mode = "up"
    world.wait(10)
    assert (ben.seat, chie.seat) == (1, None)
    assert aki.moves == ben.moves == chie.moves == "e5 d4"
    with pytest.raises(Refusal, match="does not hold that seat"):
        aki.open_link(stray)


def test_guests_take_the_seats_named_and_play_on_while_the_host_is_away():
    world = World(1)
    aki = world.host("yavalath-3p", live=True).play("e5")
    black, red = aki.link(1), aki.link(2)
    aki.shut()
    chie, ben = world.guest(red, "Chie"), world.guest(black)
    world.wait(1)
    twin = world.guest(black, "Dai")
    play([ben, chie], "d4 a1")
    assert (ben.seat, chie.seat, twin.seat) == (1, 2, None)
    assert ben.moves == chie.moves == twin.moves == "e5 d4 a1"


def test_one_who_found_the_seat_taken_can_be_invited_to_the_other():
    world = World(1)
    aki = world.host("yavalath-3p", live=True)
    ben = world.guest(aki.link(1))
    world.wait(1)
    chie = world.guest(aki.link(1), "Chie")
    world.wait(1)
    assert chie.seat is None and chie.open_link(aki.link(2))
    play([aki, ben, chie], "e5 d4 a1")
    assert [player.name for player in ben.match.players] == ["Aki", "Ben", "Chie"]


def test_a_friend_passes_on_what_the_relay_has_forgotten():
    world = World(1)
    aki, ben, chie = world.table("yavalath-3p")
    chie.shut()
    play([aki], "e5")
    aki.shut()
    relay_of(aki).stop(forgetting=True)
    relay_of(aki).mode = "up"
    ben.play("d4")
    chie.reload()
    world.wait(5)
    assert chie.moves == "e5 d4"


def test_only_a_seats_own_key_moves_for_it():
    world = World(1)
    aki, ben, chie = world.table("yavalath-3p")
    watcher = world.guest(aki.link(), "Dai")
    play([aki], "e5")
    keys, unsigned = table_of(aki.match).keys, replace(message_of(ben.match), moves=(30, 20))
    inject(watcher, ben, "d4")
    inject(watcher, ben, "d4", keys=(keys[0], table_of(watcher.match).public, keys[2]))
    inject(chie, chie, "d5", "a2")
    inject(chie, chie, others=[unsigned])
    inject(chie, chie, -3)
    inject(chie, chie, backs=1)
    assert {device.moves for device in (aki, ben, watcher)} == {"e5"}
    inject(ben, ben, "d4", "a1", "i1")
    assert aki.moves == watcher.moves == "e5 d4"


def test_a_link_of_a_live_game_moves_only_under_its_seats_key():
    world = World(1)
    aki, ben = world.table()
    play([aki, ben], "e5 d4")
    watcher = world.guest(aki.link(), "Dai")
    assert watcher.seat is None
    secret, forged = table_of(aki.match).secret, with_moves(ben.link(), "a1 i1")
    opened = read_fragment(forged)
    unsigned = packed_letter(Letter(message_of(aki.match), secret))
    links = (
        forged,
        with_moves(aki.link(), "a1"),
        match_fragment(opened.match("", 0), ROOT, unsigned),
    )
    for link in links:
        for open_link in (aki.open_link, ben.open_link, watcher.open_link, world.guest):
            with pytest.raises(Refusal) as caught:
                open_link(link)
            assert caught.value.reason is BadMessage.REMOTE_UNSIGNED


def test_three_go_on_by_signed_links_while_no_relay_works():
    world = World(1)
    relay_of(aki := world.host("yavalath-3p", live=True)).stop()
    ben = world.guest(aki.play("e5").link())
    chie = world.guest(ben.play("d4").link(), "Chie")
    aki.open_link(chie.play("a1").link())
    ben.open_link(aki.play("i1").link())
    assert (chie.seat, ben.moves) == (2, "e5 d4 a1 i1")
    record, _ = ben.match.record.extended(ben.match.record.end(), [1, 2])
    ben.keep(replace(ben.match, record=record))  # his own move, and then Chie's
    aki.open_link(ben.link())
    assert aki.moves == "e5 d4 a1 i1 a2"


def test_repeated_stale_oversized_and_garbled_events_play_nothing():
    world = World(1)
    aki, ben = world.table()
    play([aki, ben], "e5 d4 a1")
    inject(ben, ben, "e5")
    inject(ben, ben, 9999)
    events = [event for _, event in relay_of(aki).offered][::-1]
    event, secret = events[0], table_of(aki.match).secret
    frames = [[], ["EVENT"], ["EVENT", "x", {}], ["OK", "x", True], ["OK", [], False], ["AUTH", 7]]
    frames += [["EVENT", "x", {**event, "id": "1", name: 7}] for name in event]
    for text in ("é?", "", "AAAA", "/" * 400):
        draft = {**event, "content": HASHES.encrypted(secret, text)}
        frames.append(["EVENT", "x", HASHES.signed(ben.private, draft)])
    frames += [["EOSE", "x"], ["CLOSED", "x"], ["NOTICE", "hello"]]
    frames += [["EVENT", "x", event] for event in events]
    for device in (aki, ben):
        device.reload()
        world.wait()
        for text in ["", "[", "[" * 100_000, "x" * 10**6, "null", *map(json.dumps, frames)]:
            device.hub.received("ws://0", text, device.date)
    play([aki, ben], "i1")
    assert aki.moves == ben.moves == "e5 d4 a1 i1" and not table_of(aki.match).rival


@pytest.mark.parametrize(
    ("fault", "trouble"),
    [
        ("down", Trouble.UNREACHABLE),
        ("silent", Trouble.UNREACHABLE),
        ("blocked", Trouble.BLOCKED),
        ("restricted", Trouble.BLOCKED),
        ("pow", Trouble.WORK),
        ("invalid", Trouble.INVALID),
        ("no prefix", Trouble.FAILED),
    ],
)
def test_a_win_made_in_an_outage_stands_and_the_cause_is_known(fault, trouble):
    world = World(1)
    aki, ben = world.table(clock=(30, 0))
    play([aki, ben], ONE_SHORT)
    relay = relay_of(aki)
    relay.stop(forgetting=True) if fault == "down" else setattr(relay, "mode", fault)
    relay.offered.clear()
    aki.play("e3")
    world.wait(120)
    assert (aki.status.reach, aki.status.trouble) == (Reach.DOWN, trouble)
    assert not is_delivered(aki.match) and len(relay.offered) <= 2 * 6
    relay.mode = "up"
    world.wait(60)
    assert aki.moves == ben.moves and ben.match.position.winner == 0 and is_delivered(aki.match)
    assert table_of(aki.match).ended == (1,) and not table_of(ben.match).claims


def test_a_relay_that_asks_is_signed_in_to_and_one_that_goes_on_asking_is_named(monkeypatch):
    world = World(1)
    world.relays["ws://0"].mode = "auth-required"
    aki, ben = world.table()
    play([aki, ben], "e5 d4")
    assert ben.moves == aki.moves == "e5 d4" and aki.status.trouble is None
    monkeypatch.setattr(relay_of(aki), "_refusal", lambda _: "auth-required")
    aki.play("a1").world.wait(10)
    assert aki.status.trouble is Trouble.SIGN_IN


def test_a_wrong_date_is_told_and_correcting_it_is_enough():
    world = World(1)
    aki, ben = world.table()
    relay_of(aki).checks_dates, aki.skew = True, 1000
    aki.play("e5").world.wait(10)
    assert aki.status.trouble is Trouble.INVALID and not ben.moves
    aki.skew = 0
    world.wait(10)
    assert ben.moves == "e5" and aki.status.reach is Reach.UP


def test_a_fast_game_waits_for_a_rate_limit_and_loses_no_time_by_it():
    world = World(1)
    relay_of(aki := world.host(live=True, clock=(15, 0))).most_a_minute = 8
    ben, troubles = world.guest(aki.link()), set()
    world.wait(3)
    for turn, move in enumerate([*ONE_SHORT.split(), "e3"]):
        mover, other = (aki, ben)[:: -1 if turn % 2 else 1]
        mover.play(move)
        for _ in range(100):
            if not other.moves.endswith(move):
                world.wait(1)
                troubles.add((mover.status.reach, mover.status.trouble))
    assert aki.moves == ben.moves == f"{ONE_SHORT} e3"
    assert troubles == {(Reach.UP, None), (Reach.UP, Trouble.SLOW)}


@pytest.mark.parametrize("fault", ["down", "silent", "blocked"])
def test_one_relay_of_several_is_enough(fault):
    world = World(2)
    world.relays["ws://0"].mode = fault
    aki, ben = world.table()
    play([aki, ben], "e5 d4")
    assert aki.moves == ben.moves == "e5 d4" and aki.status.reach is Reach.UP


def test_with_no_relay_the_game_goes_on_by_link_and_later_live_again():
    world = World(1)
    relay_of(aki := world.host(live=True)).stop()
    ben = world.guest(aki.play("e5").link())
    assert has_unsent_move(ben.play("d5").match)
    aki.open_link(ben.do(unplayed).play("d4").link())
    assert is_delivered(aki.match) and not is_delivered(ben.match)
    relay_of(aki).mode = "up"
    world.wait(10)
    play([aki, ben], "a1 i1")
    assert aki.moves == ben.moves == "e5 d4 a1 i1" and not has_unsent_move(ben.match)


def test_clocks_wait_for_both_and_agree_whatever_the_devices_dates():
    world = World(1)
    aki = world.host(live=True, clock=(90, 2)).play("e5")
    world.wait(500, 2)
    ben = world.guest(aki.link(), skew=-4000)
    world.wait(63)
    watcher = world.guest(aki.link(), "Dai", skew=9000)
    world.wait(2)
    for device in (aki, ben, watcher):
        assert device.clocks == pytest.approx((90, 25), abs=1.5)
    world.wait(27)
    assert {device.moves for device in world.devices} == {"e5 timeout"}
    assert not any(table_of(device.match).claims for device in world.devices)


@pytest.mark.parametrize(("absence", "left"), [("asleep", 38), ("cut_off", 88)])
def test_a_turn_counts_while_the_phone_sleeps_but_not_while_it_waits_in_an_outage(absence, left):
    world = World(1)
    aki, ben = world.table(clock=(100, 0))
    setattr(ben, absence, True)
    play([aki], "e5")
    world.wait(50)
    setattr(ben, absence, False)
    world.wait(20)
    assert ben.moves == "e5" and ben.clocks == pytest.approx(aki.clocks, abs=1.5)
    assert ben.clocks[1] == pytest.approx(left, abs=10)


@pytest.mark.parametrize("rules", ["yavalath", "yavalath-3p"])
@pytest.mark.parametrize("moving", [False, True])
def test_a_claimed_timeout_stands_unless_a_move_was_made_in_time(rules, moving):
    world = World(1)
    aki, ben, *third = devices = world.table(rules, clock=(30, 0))
    play([aki], "e5")
    ben.shut()
    if moving:
        ben.play("d4")
    world.wait(39)
    assert aki.moves == "e5"
    world.wait(8)
    assert aki.moves == "e5 timeout" and table_of(aki.match).claims == (1,)
    play(third, "a1" * len(third))
    ben.reload()
    world.wait(3)
    assert {d.moves for d in devices} == {"e5 d4" if moving else "e5 timeout" + " a1" * len(third)}
    assert not any(table_of(device.match).claims for device in devices)


def test_nobody_else_can_run_a_players_clock_out():
    world = World(1)
    aki, ben = world.table(clock=(30, 0))
    play([aki], "e5")
    inject(aki, aki, TIMEOUT)
    assert ben.moves == "e5" and ben.clocks[1] == 30


def test_two_different_moves_by_one_seat_are_a_dispute_until_a_side_gives_way():
    world = World(1)
    aki, ben = world.table()
    play([aki, ben], ONE_SHORT)
    backup = aki.match
    play([aki], "e3")
    aki.shut()
    relay_of(aki).stored.clear()
    aki.games[backup.id] = backup
    aki.play("i5").reload()
    world.wait(40)
    assert table_of(aki.match).rival and table_of(ben.match).rival
    assert seating.score_of(ben.match) == (0, 0)
    aki.do(receiving.conceded).world.wait(3)
    assert aki.moves == ben.moves and seating.score_of(ben.match) == (1, 0)
    assert not table_of(aki.match).rival and not table_of(ben.match).rival


def test_a_take_back_restores_both_clocks_and_a_rematch_carries_the_score():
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
    ben.take_up(seating.rematch(ben.match, ben.date))
    ben.play("c3").world.wait(1)
    assert aki.status.rematch == {table_of(ben.match).public}
    aki.take_up(seating.rematch(aki.match, aki.date))
    world.wait(1)
    assert aki.moves == "c3" and aki.on_turn
    assert seating.score_of(aki.resign().match) == (1, 1)


def test_a_watcher_cannot_take_a_seat_in_the_rematch():
    world = World(1)
    aki, ben = world.table()
    watcher = world.guest(aki.link(), "Dai")
    ben.resign().world.wait()
    again = seating.rematch(watcher.match, watcher.date)
    watcher.take_up(seating.seated(tabled(again, keys=("", aki.public)), 0))
    world.wait(3)
    for device in (ben, aki):
        device.take_up(seating.rematch(device.match, device.date))
        world.wait(3)
    assert (ben.seat, aki.seat) == (0, 1) and table_of(aki.match).keys[0] == ben.public


def test_a_damaged_table_never_stops_a_live_game_from_being_shown():
    aki, *_ = World(1).table("yavalath-3p")
    match = aki.match
    for name in match.remote:
        for value in (None, -1, "x", [9], ["zz"], ["00"], {}):
            aki.shut()
            aki.take_up(replace(match, remote={**match.remote, name: value}))
            assert read_fragment(aki.link()).extra


def test_simulated_games_end_alike_on_every_device():
    # In 1379, one who is to lose a seat has claimed the host's timeout.
    # In 3718, a timeout crosses a third player's resignation.
    counts = [Trial(seed).run() for seed in (*range(20), 1379, 3718)]
    assert [fault for each in counts for fault in FAULTS if each[fault]] == []
    assert sum(each["moves"] for each in counts) > 100


def test_the_simulation_notices_a_timeout_that_beats_a_move(monkeypatch):
    monkeypatch.setattr("tools.friends.command._QUIET_STEPS", 40)
    monkeypatch.setattr(receiving, "leading", lambda ours, _: ours)
    assert any(Trial(seed).run()["robbed"] for seed in range(40))
