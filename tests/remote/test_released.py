"""Friends update at different times, so what a release stored and sent must go on being read."""

import json
from pathlib import Path

import pytest

from ishiban.games.refusal import Refusal
from ishiban.records.formats.saves import read_save
from ishiban.remote.receiving import from_relays
from ishiban.remote.signing import read_event
from ishiban.remote.table import Ask, tabled
from ishiban.remote.taking_back import answered, open_ask
from tests.remote.real import RealWorld
from tools.friends.devices import Device

FIXTURES = Path(__file__).parents[1] / "fixtures"
WISH = Ask(serial=1, by=1, at=4, to=3, agreed=(1,))


def sample(version):
    return json.loads((FIXTURES / version / "friends.json").read_text())


def holder(version):
    device = Device(RealWorld(), "Aki")
    match = read_save(sample(version)["save"])
    device.world.now = match.updated
    device.take_up(match)
    return device


@pytest.mark.parametrize("version", ["2.0", "3.0"])
def test_a_stored_live_game_takes_a_wish_by_link(version):
    aki = holder(version)
    assert aki.open_link(sample(version)["link"]) and open_ask(aki.match) == WISH
    assert aki.do(answered, True).moves == "e5 swap d4"


def test_a_stored_live_game_takes_a_wish_from_a_relay():
    match = holder("3.0").match
    post = read_event(RealWorld.crypto, match, sample("3.0")["event"])
    message = post.messages[0]
    assert (message.name, message.left, post.here) == ("Ben", (1208.54, 1215.62), True)
    assert open_ask(from_relays(match, post.messages, match.updated)) == WISH


def test_unsigned_links_serve_only_until_the_friend_has_updated():
    aki = holder("2.0")
    aki.do(lambda match: tabled(match, signed=True))
    with pytest.raises(Refusal, match="not signed"):
        aki.open_link(sample("2.0")["link"])
    aki.do(lambda match: tabled(match, ask=WISH))
    assert not aki.open_link(sample("2.0")["link"])  # with nothing new, it is only an old link


def test_a_live_link_of_the_first_version_opens_on_a_new_device():
    watcher = RealWorld().guest(sample("2.0")["link"])
    assert (watcher.seat, watcher.moves) == (None, "e5 swap d4 a1")
    assert [player.name for player in watcher.match.players] == ["Aki", "Ben"]
