import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ishiban.records.formats.backup import (
    Backup,
    is_backup,
    merge_games,
    merge_progress,
    read_backup,
    write_backup,
)
from ishiban.records.formats.reader import read_any
from ishiban.records.formats.saves import read_save, write_save
from ishiban.records.model.reasons import BadSave
from tests.records.trees import main_line, match_of, refusal, seeded

NEWER = '{"format":"ishiban-game","version":4,"id":"a","x":[1.0, "é"]}'
DAMAGED = '{"format":"ishiban-ga\ud800'


def entry(moves, identity="a", **about):
    return write_save(match_of(read_any(moves, "yavalath").record, identity, **about))


def restored(held, incoming):
    return held | merge_games(held, incoming)


def lines(held):
    assert all(read_save(text).id == identity for identity, text in held.items())
    return {identity: main_line(read_save(text).record) for identity, text in held.items()}


BACKUP = Backup((entry("e5"), NEWER, DAMAGED), {"language": "ja"}, {"puzzle:1": 2}, ("a line",))
TEXT = write_backup(BACKUP)


def test_a_backup_carries_every_entry_untouched():
    assert read_backup(TEXT.encode().decode()) == BACKUP
    assert is_backup(TEXT) and not is_backup(entry("e5"))


def test_a_backup_is_not_read_as_one_game():
    assert refusal(read_any, TEXT).reason is BadSave.BACKUP_NOT_GAME


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"version": 4}, BadSave.BACKUP_NEWER),
        ({"games": [1]}, BadSave.BACKUP_DAMAGED),
        ({"settings": []}, BadSave.BACKUP_DAMAGED),
        ({"progress": json.loads('{"a":' * 50 + "1" + "}" * 50)}, BadSave.BACKUP_DAMAGED),
    ],
)
def test_a_bad_backup_is_refused(fields, reason):
    assert refusal(read_backup, json.dumps(json.loads(TEXT) | fields)).reason is reason


def test_a_cut_backup_is_damaged():
    assert refusal(read_backup, TEXT[:-5]).reason is BadSave.BACKUP_DAMAGED


def test_restoring_into_nothing_brings_everything_back_once():
    merged = merge_games({}, BACKUP.games * 2)
    assert [*merged.values()] == [merged["a"], NEWER, DAMAGED] and merged["a"] == entry("e5")
    assert merge_games(merged, BACKUP.games) == {}


@pytest.mark.parametrize(
    ("held", "incoming", "expected"),
    [
        ("e5 d4", "e5", {"a": "e5 d4"}),
        ("e5", "e5 d4", {"a": "e5 d4"}),
        ("e5 d4 (a1)", "e5 a1", {"a": "e5 d4"}),
        ("e5 d4", "e5 a1", {"a": "e5 d4", "a~2": "e5 a1"}),
        ("e5 (a1)", "e5 d4", {"a": "e5", "a~2": "e5 d4"}),
        ("e5 {mine}", "e5 d4", {"a": "e5", "a~2": "e5 d4"}),
    ],
)
def test_only_a_continuation_replaces_a_game(held, incoming, expected):
    assert lines(restored({"a": entry(held)}, [entry(incoming, updated=99.0)])) == expected


def test_a_copy_that_was_played_on_is_not_restored_again():
    held = {"a": entry("e5 d4"), "a~3": entry("e5 a1 h5", "a~3")}
    assert merge_games(held, [entry("e5 a1")]) == {}


def test_the_later_name_is_kept():
    held = {"a": entry("e5", name="mine", updated=50.0)}
    for moves, updated, name in [("e5", 1.0, "mine"), ("e5 d4", 1.0, "mine"), ("e5", 99.0, "new")]:
        assert (
            read_save(restored(held, [entry(moves, name="new", updated=updated)])["a"]).name == name
        )


@pytest.mark.parametrize("unread", [NEWER, DAMAGED])
def test_an_entry_that_cannot_be_read_is_never_overwritten(unread):
    assert lines(merge_games({"a": unread}, [entry("e5")])) == {"a~2": "e5"}


def test_a_game_is_not_replaced_by_one_whose_later_moves_are_damaged():
    bad = entry("e5 d4").replace("d4", "e5")
    assert [*restored({"a": entry("e5")}, [bad]).values()] == [entry("e5"), bad]


def test_a_good_game_is_restored_beside_a_copy_whose_later_moves_are_damaged():
    bad = entry("e5 d4").replace("d4", "e5")
    assert lines(merge_games({"a": bad}, [entry("e5")])) == {"a~2": "e5"}


@pytest.mark.parametrize("fields", [{"comments": [[1, "x"], [1, "y"]]}, {"moves": "E5"}])
def test_an_entry_in_another_spelling_is_restored_once(fields):
    incoming = [json.dumps(json.loads(entry("e5")) | fields)]
    once = restored({"a": entry("a1")}, incoming)
    assert restored(once, incoming) == once


_LINES = st.lists(st.sampled_from(["a1", "e5", "i5"]), unique=True).map(" ".join)
_LIBRARIES = st.dictionaries(st.sampled_from(["a", "a~2", "a~3", "b"]), _LINES)


@seeded
@given(_LIBRARIES, _LIBRARIES)
def test_restoring_loses_no_line_and_doing_it_again_changes_nothing(mine, theirs):
    incoming = [entry(moves, identity) for identity, moves in theirs.items()]
    after = restored({name: entry(moves, name) for name, moves in mine.items()}, incoming)
    kept = lines(after)
    assert all(kept[identity].startswith(moves) for identity, moves in mine.items())
    for identity, moves in theirs.items():
        assert any(name[0] == identity[0] and kept[name].startswith(moves) for name in kept)
    assert restored(after, incoming) == after


def test_progress_is_only_ever_gained():
    assert merge_progress({"a": 2, "b": 1}, {"a": 1, "b": 3, "c": 1}) == {"a": 2, "b": 3, "c": 1}
