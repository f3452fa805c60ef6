"""What the page says of a write is what happened."""

import json
from dataclasses import replace

import pytest

from ishiban.records.formats.backup import read_backup
from ishiban.records.formats.links.fragments import match_fragment
from ishiban.records.formats.saves import read_save, write_save
from ishiban.records.formats.text.pgn import write_record
from ishiban.records.model.marks import Mark, Shape
from ishiban.records.model.players import Kind, Player
from ishiban.store.games import PREFIX
from ishiban.store.shelf import Unavailable
from ishiban.ui.core.effects import Download
from ishiban.ui.core.keeping import AskToPersist
from ishiban.ui.core.matches import revised
from tests.records.test_released import fixture
from tests.records.trees import line, match_of, played
from tests.ui.harness import FakeStorage, Tab


class Small(FakeStorage):
    room = 0

    def write(self, key, text):
        others = sum(len(name + held) for name, held in self.items() if name != key)
        if text and others + len(key + text) > self.room:
            raise Unavailable(full=True)
        super().write(key, text)


def backup_of(tab):
    return tab.act("back-up").last(Download).text


def test_a_restore_that_does_not_fit_changes_nothing_however_near_it_comes():
    backup, storage = fixture("coach-backup.json", "2.0"), Small()
    storage.room = 10**6
    tab = Tab("rules=yavalath&moves=e5", storage).act("set", "sound=")
    before, refusals = dict(storage), 0
    for storage.room in range(600, 20_000, 400):
        if not tab.act("import", backup).alert:
            break
        assert "Nothing was stored" in tab.alert and not tab.state.toast and storage == before
        assert tab.state.progress == {} and "Not saved" not in tab.html
        refusals += 1
    assert refusals > 10 and len(storage.games()) == 13 and "restored" in tab.html


def test_undo_offers_what_it_brings_back_and_a_whole_library_outlasts_a_reload():
    games = [match_of(played("yavalath", seed)) for seed in range(20)]
    entries = {f"{PREFIX}g{n}": write_save(replace(games[n % 20], id=f"g{n}")) for n in range(400)}
    session = Small()
    session.room = sum(map(len, entries.values())) // 2
    tab = Tab(storage=FakeStorage(entries), session=session).act("library").act("delete", "g7")
    tab = tab.act("selecting").act("choose-all").act("delete-chosen").reload().act("library")
    assert "Deleted 399 games" in tab.html and not tab.storage.games()
    tab.storage.refusing = "full"
    assert "Nothing was stored" in tab.act("undelete").alert and "Deleted 399" in tab.html
    tab.storage.refusing = None
    assert "Deleted 1 game." in tab.act("undelete").html
    assert "Deleted" not in tab.act("undelete").html and tab.storage.items() >= entries.items()


def test_a_deletion_made_before_the_update_can_be_undone_after_it():
    deleted = json.dumps([["a", write_save(match_of(line("yavalath", "e5")))]])
    tab = Tab(session=FakeStorage({"ishiban:deleted": deleted})).act("library")
    assert tab.act("undelete").storage.games() == ["e5"]


def link_of(tab):
    return match_fragment(tab.state.match, 0)


def tree(tab):
    return write_record(tab.state.match.record).split("\n", 1)[1].split()


def marked(tab, *cells):
    match = tab.state.match
    record = match.record.marked(1, [Mark(Shape.CIRCLE, (cell,)) for cell in cells])
    tab.state = revised(tab.state, replace(match, record=record))
    return tab.act("goto", "1")


def study():
    tab = Tab().act("new-analysis", "yavalath").type("e5 d4").act("goto", "1").type("c3 b2")
    return marked(tab.act("comment", "2=slow").act("comment", "4=deep"), 0, 1)


@pytest.mark.parametrize(
    "edit",
    [
        lambda tab: marked(tab, 1),
        lambda tab: tab.act("comment", "2="),
        lambda tab: tab.act("comment", "2=fast"),
        lambda tab: tab.act("goto", "3").act("prune"),
        lambda tab: tab.act("goto", "2").act("prune").type("i1"),
    ],
)
@pytest.mark.parametrize("send", [link_of, backup_of])
def test_a_deletion_survives_an_older_copy_and_travels_in_a_newer_one(edit, send):
    tab = study()
    older, identity = send(tab), tab.state.match.id
    friend = Tab().act("import", older).act("resume", identity)
    wanted = tree(edit(tab))
    assert wanted != tree(friend)
    assert tree(tab.reload().act("import", older).reload()) == wanted
    assert tree(friend.act("import", send(tab))) == wanted
    assert len(tab.storage.games()) == len(friend.storage.games()) == 1


def test_what_was_deleted_can_be_put_back_and_what_a_friend_added_meanwhile_stays():
    tab = study()
    friend = Tab().act("import", link_of(tab))
    whole = tree(tab)
    friend.act("import", link_of(tab.act("goto", "3").act("prune")))
    assert tree(friend.act("import", link_of(tab.act("undo")))) == whole
    friend.act("analyse", "").act("goto", str(len(friend.state.match.record.nodes) - 1)).type("a5")
    tab.act("goto", "3").act("prune").act("import", link_of(friend))
    assert "a5" in " ".join(tree(tab))


def test_a_backup_drops_a_finished_games_keys_and_tells_of_a_live_ones():
    keys = {"secret": "a" * 64, "private": "b" * 64}
    live, disputed = "holds the key of a live game", {"rival": [1, 0]}
    for moves, more, alert in (
        ("e5 resign", {}, ""),
        ("e5", {}, live),
        ("e5 resign", disputed, live),
    ):
        match = match_of(line("yavalath", moves), str(len(moves)))
        match = replace(match.seated([Player(), Player(Kind.REMOTE)]), remote=keys | more)
        tab = Tab()
        tab.storage[PREFIX + match.id] = write_save(match)
        text = backup_of(tab.act("library"))
        assert alert in tab.alert and bool(alert) == bool(tab.alert) == ("a" * 64 in text)
        assert ("Keep it to yourself" in tab.html) == bool(alert) == ("b" * 64 in text)
        assert read_save(tab.act("import", text).storage[PREFIX + match.id]).remote == keys | more
        assert len(read_backup(text).games) == 1 and ("Not confirmed" in tab.html) == bool(more)


@pytest.mark.parametrize("relays", [False, True])
def test_the_privacy_text_names_relays_where_there_are_any(relays):
    html = Tab(has_relays=relays).act("open", "about").html
    assert ("relays" in html, "sent nowhere" in html) == (relays, not relays)


def test_the_browser_is_asked_to_keep_the_site_once_there_is_something_to_keep():
    tab = Tab().act("library").open("rules=yavalath")
    assert AskToPersist() not in tab.effects
    assert tab.type("e5").type("d4").act("library").effects.count(AskToPersist()) == 1


def test_a_rename_leaves_the_date_and_outranks_a_backup_from_a_later_date():
    tab = Tab("rules=yavalath&moves=e5").act("library")
    match = tab.state.match
    backup = backup_of(tab.act("renaming", match.id).act("rename", "Old"))
    tab.skew -= 10**6
    tab.act("renaming", match.id).act("rename", "New").act("import", backup)
    assert (tab.state.match.name, tab.state.match.updated) == ("New", match.updated)
