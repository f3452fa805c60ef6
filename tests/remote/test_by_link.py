import random
from dataclasses import replace

import pytest

from ishiban.games.refusal import Refusal
from ishiban.records.formats.links.fragments import match_fragment, read_fragment
from ishiban.records.model.players import Kind, Player
from ishiban.remote import seating
from ishiban.remote.message import Letter, message_of, packed_message, unpacked_message
from ishiban.remote.reasons import BadMessage
from ishiban.remote.receiving import from_link, owes
from ishiban.remote.signing import link_fragment, read_link
from ishiban.remote.table import table_of
from ishiban.remote.taking_back import (
    answered,
    asked,
    has_unsent_move,
    open_ask,
    possible_ask,
    unplayed,
)
from tools.friends.devices import World


def pair(moves="", rules="yavalath", **options):
    world = World()
    devices = [world.host(rules, **options)]
    devices.append(world.guest(devices[0].link()))
    for move in moves.split():
        mover, other = devices if devices[0].on_turn else devices[::-1]
        other.open_link(mover.play(move).link())
    return devices


def refusal(device, link):
    before = device.match
    with pytest.raises(Refusal) as caught:
        device.open_link(link)
    assert device.match is before
    return caught.value.reason


def forged(device, moves, **changes):
    """Return the device's link with other moves."""
    game = device.match.record.game
    record, _ = device.match.record.new(game).extended(0, map(game.parse, moves.split()))
    match = replace(device.match, record=record)
    return link_fragment(replace(table_of(match), **changes).on(match), None, None)


def test_a_whole_game_with_the_pie_rule_keeps_seats_and_names():
    aki, ben = pair("e5 swap a1 e6 a3 e8 i1 e7", "yavalath-swap")
    assert (aki.seat, ben.seat) == (0, 1)
    assert aki.moves == ben.moves and aki.match.position.winner == 1
    for device in (aki, ben):
        assert [player.name for player in device.match.players] == ["Aki", "Ben"]


def test_the_host_may_take_the_second_seat():
    aki, ben = pair(seat=1)
    assert ben.on_turn and not aki.on_turn


def test_old_repeated_and_own_links_change_nothing():
    aki, ben = pair()
    links = []
    for device, other, move in ((aki, ben, "e5"), (ben, aki, "d4"), (aki, ben, "a1")):
        links.append(device.play(move).link())
        assert other.open_link(links[-1])
    assert not any(device.open_link(link) for link in links for device in (aki, ben))


def test_a_link_that_rewrites_or_moves_for_the_reader_is_refused():
    aki, ben = pair("e5 d4 a1")
    assert refusal(aki, forged(ben, "e5 d5 a1 i1")) is BadMessage.REMOTE_REWRITES
    assert refusal(aki, forged(ben, "e5 d4 a1 i1 a2")) is BadMessage.REMOTE_MOVES_FOR_YOU
    assert refusal(aki, forged(ben, "e5", backs=1)) is BadMessage.REMOTE_REWRITES
    assert refusal(aki, ben.play("resign-white").link()) is BadMessage.REMOTE_MOVES_FOR_YOU


def test_a_second_answer_to_one_invitation_is_refused():
    world = World()
    aki = world.host().play("e5")
    ben, chie = world.guest(aki.link()), world.guest(aki.link(), "Chie")
    aki.open_link(ben.play("d4").link())
    assert refusal(aki, chie.play("d5").link()) is BadMessage.REMOTE_REWRITES
    assert refusal(chie, aki.link()) is BadMessage.REMOTE_REWRITES


def test_a_link_brings_a_game_to_a_new_device():
    aki, _ = pair("e5 d4 a1")
    ben = aki.world.guest(aki.link(), name="")
    assert ben.on_turn and ben.match.players[1] == Player(name="Ben")


def test_a_move_can_be_taken_back_alone_until_it_is_sent():
    aki, ben = pair("e5")
    assert not owes(ben.match) and not has_unsent_move(aki.match)
    ben.play("d4")
    assert owes(ben.match) and has_unsent_move(ben.match) and not possible_ask(ben.match)
    assert ben.do(unplayed).moves == "e5" and not owes(ben.match)
    ben.play("d5").link()
    assert not has_unsent_move(ben.match) and not owes(ben.match)


def test_a_take_back_by_agreement_outranks_longer_old_links():
    aki, ben = pair("e5 d4 a1")
    reply = ben.play("i1").link()
    aki.open_link(reply)
    ben.open_link(aki.do(asked).link())
    assert open_ask(ben.match).to == 2
    assert ben.do(answered, True).moves == "e5 d4" and owes(ben.match)
    assert aki.open_link(ben.link()) and aki.moves == "e5 d4"
    assert not aki.open_link(reply)
    assert ben.open_link(aki.play("a2").link()) and ben.moves == "e5 d4 a2"


@pytest.mark.parametrize(
    "decline", [lambda ben: ben.do(answered, False), lambda ben: ben.play("i1")]
)
def test_a_declined_wish_cannot_be_granted_later(decline):
    aki, ben = pair("e5 d4 a1")
    ben.open_link(aki.do(asked).link())
    aki.open_link(decline(ben).link())
    assert not open_ask(aki.match)
    assert refusal(aki, forged(ben, "e5 d4", backs=1, ask=None)) is BadMessage.REMOTE_REWRITES


def test_a_resignation_that_crosses_a_move_ends_both_games_alike():
    aki, ben = pair("e5")
    resignation, move = aki.resign().link(), ben.play("d4").link()
    aki.open_link(move)
    ben.open_link(resignation)
    assert aki.moves == ben.moves == "e5 d4 resign"


def test_a_resignation_beats_an_unsent_losing_move_and_is_final():
    aki, ben = pair("a1 e1 a3 e2 i1")
    ben.play("e3").open_link(aki.resign().link())
    assert ben.moves.endswith("i1 resign-white") and ben.match.position.winner == 1

    aki, ben = pair("e5")
    aki.open_link(ben.resign().link())
    assert refusal(aki, forged(ben, "e5 d4")) is BadMessage.REMOTE_REWRITES


def test_three_friends_who_open_one_invitation_get_a_seat_each():
    world = World()
    aki = world.host("yavalath-3p").play("e5")
    ben, chie = world.guest(aki.link()), world.guest(aki.link(), "Chie")
    chie.open_link(ben.play("d4").link())
    aki.open_link(chie.play("a1").link())
    assert (aki.seat, ben.seat, chie.seat, aki.moves) == (0, 1, 2, "e5 d4 a1")
    assert [player.name for player in aki.match.players] == ["Aki", "Ben", "Chie"]

    ben.open_link(aki.do(asked).link())
    chie.open_link(ben.do(answered, True).link())
    assert chie.moves == "e5 d4 a1"
    link = chie.do(answered, True).link()
    assert aki.open_link(link) and ben.open_link(link)
    assert aki.moves == ben.moves == chie.moves == ""


@pytest.mark.parametrize("move", ["d4", "d5"])
def test_the_second_of_two_answers_to_one_invitation_is_led_to_the_free_seat(move):
    world = World()
    aki = world.host("yavalath-3p").play("e5")
    ben, chie = world.guest(aki.link()), world.guest(aki.link(), "Chie")
    aki.open_link(ben.play("d4").link())
    assert refusal(aki, chie.play(move).link()) is BadMessage.REMOTE_SEAT_TAKEN
    for guest in (ben, chie):
        guest.open_link(aki.link())
    aki.open_link(chie.play("a1").link())
    assert (ben.seat, chie.seat, aki.moves) == (1, 2, "e5 d4 a1")
    assert [player.name for player in aki.match.players] == ["Aki", "Ben", "Chie"]


def test_friends_who_both_ask_for_a_rematch_begin_one_game_with_seats_changed():
    aki, ben = pair("e5 resign", clock=(60, 1))
    for device in (aki, ben):
        device.take_up(seating.rematch(device.match, device.date))
    aki.open_link(ben.play("d4").link())
    assert (aki.seat, ben.seat, aki.moves) == (1, 0, "d4")
    assert aki.match.id == ben.match.id != "game"
    assert [player.name for player in aki.match.players] == ["Ben", "Aki"]


def test_a_clock_runs_only_while_its_player_holds_the_move():
    aki, ben = pair("e5 d4", clock=(60, 2))
    aki.world.wait(10)
    aki.play("a1").do(unplayed).world.wait(5)
    link = aki.play("a2").link()
    aki.world.wait(1000)
    ben.open_link(link)
    assert aki.clocks == ben.clocks == (47, 62)
    aki.world.wait(62)
    aki.open_link(ben.link())
    assert aki.moves == ben.moves == "e5 d4 a2 timeout"


@pytest.mark.parametrize("other", [Player(), Player(Kind.COMPUTER, level=3)])
def test_the_other_seats_are_all_friends(other):
    match = World().host("yavalath-3p").match
    with pytest.raises(Refusal, match="friends in the other seats"):
        seating.hosted(match.seated([Player(), Player(Kind.REMOTE), other]), "")


def test_a_damaged_table_leaves_a_game_that_goes_on():
    aki, ben = pair("e5 d4")
    for name in aki.match.remote:
        for value in (None, -1, "x", [9], {}):
            match = replace(aki.match, remote={**aki.match.remote, name: value})
            assert (
                read_link(read_fragment(link_fragment(match, None, None)), None).message.seat == 0
            )
    aki.keep(replace(aki.match, remote={}))
    assert ben.open_link(aki.play("a1").link())


def test_garbled_messages_are_refused_or_harmless():
    aki, ben = pair("e5 d4 a1", clock=(60, 1))
    message = message_of(ben.play("i1").link() and ben.do(asked).match)
    assert unpacked_message(packed_message(message).hex(), 2) == message
    note, chance, refused = read_fragment(ben.link()).extra, random.Random(1), 0

    def garbled(data):
        at = chance.randrange(len(data))
        return data[:at] + chance.randbytes(chance.randrange(3)) + data[at + chance.randrange(3) :]

    for _ in range(500):
        link = match_fragment(ben.match, 0, garbled(note))
        for read in (
            lambda: read_link(read_fragment(link), None),  # noqa: B023
            lambda: Letter(unpacked_message(garbled(packed_message(message)).hex(), 2)),
        ):
            try:
                after = from_link(aki.match, read(), aki.date).record
                assert after.moves_to(after.end())[:3] == message.moves[:3]
            except Refusal:
                refused += 1
    assert 200 < refused < 1000
