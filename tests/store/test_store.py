import json

import pytest

from ishiban.store.games import PREFIX
from ishiban.ui.core.effects import ApplyUpdate, Download
from ishiban.ui.core.events import OfflineChanged, Tick
from ishiban.ui.core.keeping import Listed, Unsaved
from tests.ui.harness import FakeStorage, Tab

GAME = "rules=yavalath&moves=e5"


def key_of(tab):
    return PREFIX + tab.state.match.id


def test_the_latest_game_is_resumed_and_opening_it_writes_nothing():
    storage = Tab(GAME).open("rules=edgecut-6&moves=a1-a2").storage
    before = dict(storage)
    assert Tab(storage=storage).moves == "a1-a2"
    assert storage == before and all(key.startswith("ishiban:") for key in storage)


def test_a_game_in_which_nothing_happened_is_not_kept():
    assert Tab().act("start", "edgecut").open(GAME).storage.games() == ["e5"]


def test_a_second_tab_catches_up():
    first = Tab(GAME)
    second = Tab(storage=first.storage)
    first.type("d4 a1")
    assert second.act("set", "language=ja").look_at_storage().type("a3").moves == "e5 d4 a1 a3"
    assert first.storage.games() == ["e5 d4 a1 a3"]
    assert first.look_at_storage().state.language == "ja"


def test_a_tab_that_follows_another_thinks_only_if_that_one_does_not():
    first = Tab("rules=yavalath&seats=human,ai1")
    second = Tab(storage=first.storage)
    first.type("e5")
    assert not second.look_at_storage().requests
    second.now += 6
    second.send(Tick()).answer("d4")
    assert first.answer("d4").storage.games() == ["e5 d4"]


def test_a_link_in_a_new_tab_leaves_a_game_that_has_yet_to_begin():
    assert Tab(GAME, Tab().act("start", "edgecut").storage).storage.games() == ["", "e5"]


def test_a_tab_that_missed_the_news_forks():
    first = Tab(GAME)
    second = Tab(storage=first.storage)
    first.type("d4")
    assert "another tab" in second.type("a1").html
    second.type("a3")
    assert first.type("i1").storage.games() == ["e5 a1 a3", "e5 d4 i1"]


@pytest.mark.parametrize("trouble", ["full", "blocked"])
def test_play_goes_on_unsaved_and_is_stored_once_it_can_be(trouble):
    tab = Tab(GAME)
    tab.storage.refusing = trouble
    tab.type("d4").open("rules=yavalath&moves=a1")
    assert (
        tab.state[Unsaved].problem.key == f"store.{trouble}" and 'data-action="back-up"' in tab.html
    )
    backup = tab.act("back-up").last(Download).text
    assert Tab().act("import", backup).storage.games() == ["a1", "e5 d4"]
    tab.storage.refusing = None
    assert tab.type("a3").storage.games() == ["a1 a3", "e5 d4"]
    assert tab.state[Unsaved].problem is None


def test_a_waiting_save_never_lands_on_another_tabs_moves():
    first = Tab(GAME)
    second = Tab(storage=first.storage)
    first.storage.refusing = "full"
    first.type("d4")
    first.storage.refusing = None
    second.type("a1")
    assert first.look_at_storage().storage.games() == ["e5 a1", "e5 d4"]


@pytest.mark.parametrize(
    ("spoil", "word"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: text.replace("d4", "e5"), "damaged"),
        (lambda text: json.dumps({**json.loads(text), "version": 99}), "newer"),
    ],
)
def test_an_unreadable_entry_is_named_and_left_alone(spoil, word):
    writer = Tab("rules=yavalath&moves=a1").open("rules=yavalath&moves=e5,d4")
    storage, key = writer.storage, key_of(writer)
    spoilt = storage[key] = spoil(storage[key])
    tab = Tab(storage=storage)
    assert tab.moves == "a1" and word in tab.alert
    listed = tab.type("a3").act("library").state[Listed]
    assert (len(listed.games), len(listed.aside)) == (1, 1)
    assert tab.act("export", key.removeprefix(PREFIX)).last(Download).text == spoilt
    writer.look_at_storage().type("i1")
    assert storage[key] == spoilt
    assert not Tab(storage=storage).alert


def test_damaged_progress_is_set_aside_and_unknown_settings_are_kept():
    storage = FakeStorage({"ishiban:progress": '{"a": 1', "ishiban:settings": '{"future": 1}'})
    tab = Tab(storage=storage)
    assert "damaged" in tab.alert and '{"a": 1' in storage.values()
    tab.act("set", "sound=")
    assert json.loads(storage["ishiban:settings"]) == {"future": 1, "sound": False}


def test_a_backup_restores_everything_once():
    tab = Tab(GAME).act("set", "theme=dark").open("rules=edgecut-6&moves=a1-a2")
    tab.storage["ishiban:progress"] = '{"done": 2}'
    backup = tab.act("back-up").last(Download).text.encode()
    fresh = Tab().drop(backup).drop(backup)
    assert fresh.storage.games() == ["a1-a2", "e5"]
    assert (fresh.state.settings.theme, fresh.state.progress) == ("dark", {"done": 2})


def test_a_restored_game_that_went_further_replaces_the_one_in_hand():
    tab = Tab(GAME)
    elsewhere = Tab(storage=FakeStorage(tab.storage)).type("d4")
    tab.act("import", elsewhere.act("back-up").last(Download).text).type("a1")
    assert tab.storage.games() == ["e5 d4 a1"]


def test_rename_delete_and_undo():
    tab = Tab(GAME).act("library")
    match_id = tab.state.match.id
    tab.act("renaming", match_id).act("rename", "<b>mine</b>")
    assert "&lt;b&gt;mine" in tab.html and "<b>mine" not in tab.html
    assert tab.act("delete", match_id).storage.games() == []
    assert Tab(storage=tab.storage).phase == "idle"
    tab = tab.reload().act("library")
    tab.act("undelete").act("resume", match_id).type("d4")
    assert (tab.storage.games(), tab.state.match.name) == (["e5 d4"], "<b>mine</b>")


def test_a_rename_travels_in_a_backup():
    first = Tab(GAME).act("library")
    second = Tab().act("import", first.act("back-up").last(Download).text)
    first.act("renaming", first.state.match.id).act("rename", "Later")
    backup = first.act("back-up").last(Download).text
    assert "Later" in second.act("library").act("import", backup).html


def test_an_update_waits_for_unsaved_games():
    tab = Tab(GAME).send(OfflineChanged(True, True))
    tab.storage.refusing = "full"
    assert 'data-action="update"' not in tab.type("d4").html and "is kept" not in tab.html
    assert ApplyUpdate() not in tab.act("update").effects
    tab.storage.refusing = None
    assert ApplyUpdate() in tab.type("a1").act("update").effects


def test_a_blank_study_is_not_left_behind():
    assert (
        Tab().act("new-analysis", "yavalath").act("edit").reload().act("library").storage.games()
        == []
    )
