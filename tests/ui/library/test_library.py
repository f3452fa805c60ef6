import re
from dataclasses import replace

import pytest

from ishiban.records.formats.saves import write_save
from ishiban.records.model.match import Match
from ishiban.records.model.players import Kind, Player
from ishiban.store.games import PREFIX
from ishiban.ui.core.effects import Download
from tests.records.trees import line
from tests.ui.harness import FakeStorage, Tab

ME, AI, FRIEND = Player(), Player.of(3), Player(Kind.REMOTE, "ゆき")
LOST = "e1 a1 e2 a3 e3"
GAMES = {
    "mine": ("yavalath", "e5 d4", (ME, AI)),
    "theirs": ("yavalath-swap", "e5", (ME, FRIEND)),
    "table": ("edgecut-8", "a1-b1", (ME, ME)),
    "lost": ("yavalath", LOST, (ME, AI)),
    "won": ("yavalath", LOST, (FRIEND, ME)),
    "black": ("yavalath", LOST, (ME, ME)),
    "study": ("yavalath", "a1", (ME, ME)),
}


def entry(name, rules, moves, players, **fields):
    match = Match(name, line(rules, moves), (), 1e9, 1e9, name, study=name == "study")
    return write_save(replace(match.seated(players), **fields))


@pytest.fixture
def tab():
    storage = FakeStorage({PREFIX + name: entry(name, *game) for name, game in GAMES.items()})
    return Tab(storage=storage).act("library")


def listed(tab):
    return re.findall(r'<span class="text"><b>(.*?)</b>', tab.html)


def test_games_are_grouped(tab):
    shown = re.findall(r'<h2>([^<]*)<small>|<span class="text"><b>(.*?)</b>', tab.html)
    assert " ".join(a.upper() or b for a, b in shown) == (
        "YOUR TURN mine IN PROGRESS table theirs FINISHED black lost won STUDIES study"
    )


@pytest.mark.parametrize(
    ("field", "names"),
    [
        ("text=ＬＯＳ", "lost"),
        ("text=ユキ 2001", "theirs won"),
        ("text=edgecut", "table"),
        ("game=yavalath", "mine theirs black lost won study"),
        ("game==yavalath-swap", "theirs"),
        ("opponent=computer", "mine lost"),
        ("opponent=level:3", "mine lost"),
        ("opponent=name:ゆき", "theirs won"),
        ("opponent=local", "table black"),
        ("result=won", "won"),
        ("result=lost", "lost"),
        ("result=2", "black"),
    ],
)
def test_search_and_filters(tab, field, names):
    assert listed(tab.act("filtering").act("find", field)) == names.split()
    assert field.startswith("text") or f'value="{field.partition("=")[2]}" selected' in tab.html


def test_a_search_outlasts_a_visit_and_no_filter_acts_unseen(tab):
    tab.act("filtering").act("find", "result=lost").act("resume", "lost").act("library")
    assert listed(tab) == ["lost"]
    assert len(listed(tab.act("filtering"))) == len(GAMES)
    assert "No game matches" in tab.act("find", "text=zzz").html
    assert len(listed(tab.act("clear-search"))) == len(GAMES)


def test_a_long_group_buries_no_other(tab):
    tab.storage.update({f"{PREFIX}g{n}": entry(f"g{n}", *GAMES["mine"]) for n in range(60)})
    assert len(listed(tab.act("home").act("library"))) == 25 and "study" in listed(tab)
    assert len(listed(tab.act("more", "yours"))) == 50


def test_games_deleted_together_come_back_together_and_hidden_ones_stay(tab):
    tab.act("delete", "study").act("selecting").act("choose-all").act("choose-game", "won=")
    tab.act("find", "opponent=name:ゆき").act("find", "opponent=").act("find", "game=yavalath")
    assert listed(tab.act("delete-chosen").act("clear-search")) == ["table", "won"]
    tab = tab.reload().act("library").act("undelete")
    assert sorted(listed(tab)) == sorted(GAMES.keys() - {"study"})


def test_an_exported_selection_is_imported_whole_and_only_once(tab):
    text = tab.act("selecting").act("choose-all").act("export-chosen").last(Download).text
    other = Tab().act("import", text)
    assert other.storage.games() == tab.storage.games()
    assert "You already have 7." in other.act("close").act("import", text).html


def test_a_stated_result_is_shown():
    tab = Tab().act("import", '[Rules "yavalath"]\n1. e5 d4 1-0').act("library")
    assert "Stated result: 1-0" in tab.html


@pytest.mark.parametrize(
    "spoilt", [lambda text: text[:-40], lambda text: text.replace('"version":3', '"version":99')]
)
def test_an_entry_that_cannot_be_opened_shows_its_name_and_date(tab, spoilt):
    tab.storage[PREFIX + "x"] = spoilt(entry("第1局", *GAMES["theirs"]))
    assert '<b>第1局</b><p class="note">2001-09-09' in tab.act("home").act("library").html


def test_an_empty_installed_app_offers_to_restore(tab):
    assert "Restore a backup" not in Tab().html
    app = Tab(installed=True)
    assert "Restore a backup" in app.html
    app.drop(tab.act("back-up").last(Download).text.encode()).act("home")
    assert "Restore a backup" not in app.html
