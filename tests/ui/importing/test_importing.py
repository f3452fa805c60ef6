import pytest

from ishiban.ui.common.links import game_link, link_to
from ishiban.ui.core.effects import Download
from ishiban.ui.core.state import Device
from tests.ui.harness import Tab


def test_a_shared_link_opens_at_the_move_viewed_as_a_separate_game():
    tab = Tab("rules=yavalath&moves=e5,d4,a1", address="https://example.org/g/").act("goto", "2")
    match = tab.state.match
    url = game_link(tab.state.device, match, tab.state.screen.node(match)).url
    friend = Tab("rules=yavalath&moves=i1").type(f"look: ({url}).")
    assert (friend.moves, friend.storage.games()) == ("e5 d4", ["e5 d4 a1", "i1"])


def test_a_bad_link_is_named_and_the_game_stays():
    tab = Tab("rules=yavalath&moves=e5").open("rules=chess")
    assert "chess" in tab.alert
    assert (tab.moves, tab.storage.games()) == ("e5", ["e5"])


def test_the_moves_before_a_bad_one_are_offered():
    tab = Tab().drop('[Rules "yavalath"]\r\n１．Ｅ５　ｄ４ e5 a1'.encode("utf-16"))
    assert "3" in tab.alert and "Open the first 2 moves" in tab.html
    assert (tab.act("open-part").moves, tab.alert) == ("e5 d4", "")


def test_a_record_without_rules_takes_those_chosen():
    tab = Tab().act("library")
    assert tab.act("import", "a1-a2").alert
    assert tab.act("import-rules", "rules=edgecut-6").act("import", "a1-a2").moves == "a1-a2"


@pytest.mark.parametrize(
    ("device", "url", "reachable"),
    [
        (Device(address="https://example.org/g/"), "https://example.org/g/#x", True),
        (Device(address="http://127.0.0.1:14614/"), "http://127.0.0.1:14614/#x", False),
        (Device(address="http://[::1]:80/"), "http://[::1]:80/#x", False),
        (Device(), "#x", False),
        (Device(public_url="https://example.org/"), "https://example.org/#x", True),
    ],
)
def test_a_link_says_whether_a_friend_can_open_it(device, url, reachable):
    link = link_to(device, "x")
    assert (link.url, link.reachable) == (url, reachable)


def link_of(tab):
    match = tab.state.match
    return game_link(tab.state.device, match, match.record.end()).url[1:]


def test_a_shared_link_takes_up_the_game_that_it_equals_trails_or_continues():
    mine = Tab("rules=yavalath&moves=e5")
    early = link_of(mine)
    theirs = Tab(early).type("d4")
    assert "already have" in mine.open(early).html
    assert "up to date" in mine.act("home").open(link_of(theirs)).html
    assert "goes further" in mine.open(early).html
    assert (mine.moves, mine.storage.games()) == ("e5 d4", ["e5 d4"])


def test_a_link_that_has_diverged_is_kept_beside_the_game_once():
    mine = Tab("rules=yavalath&moves=e5")
    theirs = Tab(link_of(mine)).type("a1")
    assert "both are kept" in mine.type("d4").open(link_of(theirs)).alert
    mine.open(link_of(theirs.type("a3")))
    assert (mine.moves, mine.storage.games()) == ("e5 a1 a3", ["e5 a1 a3", "e5 d4"])


def test_an_exported_game_comes_back_with_its_name_and_players():
    tab = Tab("rules=yavalath&seats=human,ai3&moves=e5,resign").act("names")
    tab.act("name", "game=Cup").act("name", "0=Aki").act("close").act("share")
    html = Tab().act("import", tab.act("save-record").last(Download).text).html
    assert all(text in html for text in ("Cup", "Aki", "AI level 3", "2023"))
