import re

import pytest

from ishiban.records.formats.saves import read_save, write_save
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


def offered(tab):
    return re.findall(r'data-action="read-under" data-value="([-\w]+)"', tab.html)


@pytest.mark.parametrize(
    "text",
    [
        '[Rules "Yavalath (EGG)"]\ne5 swap k1',
        '[White "Ann"]\ne5 swap k1',
        "e5 {the centre} swap k1",
        "1. e5 swap 2. k1\n\n1. e5 swap 2. k2",
    ],
)
def test_a_record_without_known_rules_asks_and_offers_those_that_fit(text):
    tab = Tab("rules=edgecut-8").act("import", text)
    assert (offered(tab), tab.storage.games()) == (["yavalath-five-swap"], [""])
    assert "e5 swap k1" in tab.act("read-under", "yavalath-five-swap").storage.games()


def test_several_files_without_rules_ask_once():
    tab = Tab().drop(b"e1 a1 e2 a3 e3", b'[Rules "edgecut-6"] a1-a2', b"d4")
    assert offered(tab)[0] == "yavalath" and "edgecut-6" not in offered(tab)
    assert tab.act("read-under", "yavalath").storage.games() == ["a1-a2", "d4", "e1 a1 e2 a3 e3"]


def test_a_note_above_a_backup_is_not_read_as_a_game():
    backup = Tab("rules=yavalath&moves=i1").act("back-up").last(Download).text
    assert Tab().act("import", f"// after e5\n{backup}").storage.games() == ["i1"]
    tab = Tab().act("import", f"// after e5\n{backup[:-40]}")
    assert "damaged" in tab.alert and tab.storage.games() == []


RULES = '[Rules "yavalath"]\n'
ANN = f'{RULES}[White "Ann"]\n[Black "Bo"]\n[Date "2019.03.04"]\n'


def held(tab):
    return [read_save(text) for key, text in sorted(tab.storage.items()) if ":game:" in key]


def bring(tab, text):
    tab.act("home").act("import", text)
    return tab.act("keep-log", "open") if "data-log-preview" in tab.html else tab


@pytest.mark.parametrize("moves", ["e5 d4 c3", "e1 a1 e2 a3 e3"])
def test_a_game_is_held_once_in_whatever_forms_and_order_it_comes(moves):
    log = "\n".join(f"{('Ann', 'Bo')[n % 2]} plays {move}" for n, move in enumerate(moves.split()))
    link = f"https://example.org/#rules=yavalath&moves={moves.replace(' ', ',')}"
    forms = [ANN + moves, RULES + moves, moves, link, log, ANN.replace(".0", "-0") + moves.upper()]
    for first in range(len(forms)):
        tab = Tab()
        for text in (forms[first:] + forms[:first]) * 2:
            bring(tab, text)
        (game,) = held(tab)
        assert [player.name for player in game.players] == ["Ann", "Bo"]
        assert game.created == 1551700800
        exported = tab.act("share").act("save-record").last(Download).text
        assert len(held(bring(tab, exported))) == 1


@pytest.mark.parametrize(
    "other", [ANN.replace("Bo", "Cy"), ANN.replace("04", "05"), ANN + '[Round "2"]\n']
)
def test_games_with_the_same_moves_and_other_headers_stay_two(other):
    texts = [f"{RULES}e5 d4", f'{ANN}[Round "1"]\ne5 d4', f"{other}e5 d4"]
    tab = Tab()
    for text in texts * 2:
        bring(tab, text)
    assert len(held(tab)) == len(held(Tab().act("import", "\n".join(texts * 2)))) == 2


def test_a_game_is_known_again_after_it_is_renamed_and_played_on():
    tab = Tab().act("import", f"{ANN}e5 d4").act("names").act("name", "0=Aki").act("close")
    (game,) = held(bring(tab.type("c3"), f"{ANN}e5 d4"))
    assert (game.players[0].name, tab.storage.games()) == ("Aki", ["e5 d4 c3"])


def test_renaming_an_import_keeps_its_date():
    tab = Tab().act("import", f"{ANN}e5 d4")
    tab.act("library").act("renaming", held(tab)[0].id).act("rename", "Cup")
    assert [(game.name, game.created) for game in held(tab)] == [("Cup", 1551700800)]
    assert "2019" in tab.html


def test_comments_join_a_bare_game_but_never_another_s():
    tab = Tab()
    for text in ("e5 d4", "e5 {good} d4", "e5 d4", "e5 {bad} d4", "e5 {good} d4"):
        bring(tab, RULES + text)
    assert sorted(game.record[1].comment for game in held(tab)) == ["bad", "good"]


def test_a_game_in_play_here_is_never_taken_for_an_import():
    tab = Tab("rules=yavalath").type("e5 d4")
    assert bring(tab, f"{RULES}e5 d4").storage.games() == ["e5 d4"] * 2
    tab = Tab("rules=yavalath").type("e1 a1 e2 a3 e3")
    assert len(held(bring(tab, f"{RULES}e1 a1 e2 a3 e3"))) == 1
    assert len(held(bring(tab, f"{ANN}e1 a1 e2 a3 e3"))) == 2


def test_no_computer_moves_in_an_import():
    tab = Tab().act("import", f'{RULES}[BlackLevel "8"]\ne5')
    assert tab.requests == [] == tab.type("d4 c3").reload().requests
    assert '[BlackLevel "8"]' in tab.act("share").act("save-record").last(Download).text
    (save,) = map(write_save, held(Tab("rules=yavalath&seats=human,ai8&moves=e5")))
    assert Tab().act("import", save).requests == []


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
