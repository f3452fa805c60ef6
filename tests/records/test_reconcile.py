from dataclasses import replace

import pytest
from hypothesis import given

from ishiban.records.formats.backup import merge_games
from ishiban.records.formats.links.fragments import match_fragment, read_fragment
from ishiban.records.formats.reader import read_any
from ishiban.records.formats.saves import read_save, write_save
from ishiban.records.formats.text.exchange import write_match
from ishiban.records.formats.text.pgn import write_record
from ishiban.records.model.clock import Clock
from ishiban.records.model.match import Origin, Undone
from ishiban.records.model.players import Kind, Player
from ishiban.records.model.reconcile import Relation, reconcile, reconcile_among
from tests.records.trees import line, match_of, matches, seeded

SAME, BEHIND, CONTINUES, DIVERGED = Relation
FRIENDS = (Player(name="Ann"), Player(Kind.REMOTE))
VERSUS = (Player(), Player.of(8))


def game(moves, players=(Player(), Player()), **about):  # noqa: B008
    match = match_of(read_any(moves, "yavalath").record).seated(players)
    return replace(match, **{"origin": Origin.PLAYED} | about)


def by_link(match):
    return read_fragment(match_fragment(match, match.record.end())).match("new", 2.0**32)


def tree(match):
    return write_record(match.record)


@seeded
@given(matches())
def test_a_game_s_own_save_link_and_record_change_nothing(match):
    imported = read_any(write_match(match)).match("new", 2.0**32)
    for copy in (read_save(write_save(match)), by_link(match), imported):
        joined = reconcile(match, copy)
        assert joined.relation is SAME and joined.match is match


@pytest.mark.parametrize(
    ("held", "sent", "relation", "kept"),
    [
        ("e5 {mine} d4 (a1)", "e5 d4", SAME, None),
        ("e5 d4", "e5", BEHIND, None),
        ("e5 {mine [%csl Ga1]} (a1)", "e5 d4 c3", CONTINUES, "e5 {mine [%csl Ga1]} (a1) d4 c3"),
        ("e5 d4", "e5 a1 b2", DIVERGED, None),
        ("e5 d4 (a1)", "e5 a1", DIVERGED, None),
        ("e5 d4", '[Rules "yavalath-swap"] e5 d4 c3', DIVERGED, None),
    ],
)
def test_a_link_is_judged_by_its_moves_and_loses_nothing_held(held, sent, relation, kept):
    held = game(held)
    joined = reconcile(held, by_link(game(sent)))
    assert joined.relation is relation
    assert tree(joined.match) == tree(game(kept)) if kept else joined.match is held


@pytest.mark.parametrize(
    ("held", "sent", "relation", "kept"),
    [
        ("e5 {a} d4", "e5 d4", BEHIND, None),
        ("e5 {a} d4", "e5 d4 {b} (a1)", CONTINUES, "e5 {a} d4 {b} (a1)"),
        ("e5 d4", "e5 a1 (d4)", CONTINUES, "e5 d4 (a1)"),
        ("e5 {[%csl Ga1]}", "e5 {[%csl Ga2]}", CONTINUES, "e5 {[%csl Ga1,Ga2]}"),
        ("e5 {[%csl Ga1]}", "e5 {[%csl Ra1]}", DIVERGED, None),
        ("e5 {a}", "e5 {b} d4", DIVERGED, None),
    ],
)
def test_a_shared_study_is_joined_unless_its_notes_clash(held, sent, relation, kept):
    held = game(held, study=True)
    joined = reconcile(held, by_link(game(sent, study=True)))
    assert joined.relation is relation
    assert tree(joined.match) == tree(game(kept)) if kept else joined.match is held


def test_moves_by_link_keep_the_times():
    clock = Clock(60, 0, (55.0, 60), (5.0,), since=9.0)
    about = {"remote": {"key": "k"}, "undone": (Undone((0,)),)}
    held = game("e5", id="a~2", clock=clock, **about)
    kept = reconcile(held, by_link(game("e5 d4", clock=Clock(60, 0, (55.0, 41.5))))).match
    assert (kept.id, kept.players, kept.origin) == ("a~2", held.players, Origin.PLAYED)
    assert (kept.remote, kept.undone) == (held.remote, ())
    assert kept.clock == Clock(60, 0, (55.0, 41.5), (5.0, 0.0))


def test_a_game_against_the_computer_that_a_link_continued_was_not_played_here():
    held = game("e5", VERSUS, rated=True)
    kept = reconcile(held, by_link(game("e5 resign"))).match
    assert (kept.origin, kept.players, kept.rated) == (Origin.LINK, VERSUS, False)
    assert reconcile(kept, held).match is kept
    assert reconcile(held, read_save(write_save(kept))).match.origin is Origin.LINK


def test_only_a_backup_can_say_that_a_game_was_played_here():
    played = game("e5 d4", VERSUS)
    held = by_link(game("e5", VERSUS))
    assert reconcile(held, by_link(played)).match.origin is Origin.LINK
    assert reconcile(held, played).match.origin is Origin.PLAYED
    empty = read_fragment("rules=yavalath&seats=human,ai8").match("a", 99.0)
    assert reconcile(by_link(empty), empty).match.origin is Origin.LINK


@pytest.mark.parametrize("moves", ["e5", "e5 d4", "e5 d4 c3"])
@pytest.mark.parametrize("name", ["new", ""])
def test_the_later_names_stand_whichever_copy_was_played_last(moves, name):
    old = game("e5 d4", (Player(name="Ann"), Player()), name="old", named=5.0, updated=99.0)
    new = game(moves, (Player(name=name), Player()), name=name, named=6.0)
    for held, incoming in ((old, new), (new, old)):
        kept = reconcile(held, incoming).match
        assert (kept.name, kept.players[0].name, kept.named) == (name, name, 6.0)


def test_a_rename_travels_in_a_backup():
    first = game("e5")
    merged = merge_games({"a": write_save(first)}, [write_save(replace(first, name="A", named=30))])
    assert read_save(merged["a"]).name == "A"


def test_an_ordinary_link_neither_moves_nor_names_in_a_game_with_a_friend():
    held, others = game("e5", FRIENDS), (Player(name="A"), Player(name="B"))
    assert reconcile(held, by_link(game("e5", others))).match is held
    assert reconcile(held, by_link(game("e5 d4"))).relation is DIVERGED


@pytest.mark.parametrize(
    ("ahead", "remote"), [("e5 d4 c3", {"sent": 3}), ("e5", {"backs": 1}), ("e5 a1", {"backs": 1})]
)
def test_the_copy_of_a_friend_s_game_that_is_further_on_stands(ahead, remote):
    old = game("e5 d4", FRIENDS, origin=Origin.LINK, remote={"sent": 2}, updated=99.0)
    new = game(ahead, FRIENDS, origin=Origin.LINK, remote=remote)
    assert reconcile(old, new).match == replace(new, updated=99.0)
    assert reconcile(new, old).match is new


def test_of_two_equal_copies_the_later_one_s_state_stands_whatever_its_date():
    old = game("e5", revision=1, remote={"sent": 0})
    new = game("e5", revision=2, remote={"sent": 1}, paused=True, updated=3.0)
    for held, incoming in ((old, new), (new, old)):
        assert replace(reconcile(held, incoming).match, updated=3.0) == new


def test_a_game_played_on_past_a_stated_result_continues_it():
    held = match_of(replace(line("yavalath", "e5"), headers=(("Result", "0-1"),)))
    incoming = replace(held, record=held.record.extended(1, [0])[0])
    assert reconcile(held, incoming).relation is CONTINUES


def test_the_copy_that_fits_is_found():
    copies = [game("e5 d4"), game("e5 a1", id="a~2")]
    assert reconcile_among(copies, by_link(game("e5 a1 c3"))).match.id == "a~2"
    assert reconcile_among(copies, by_link(game("e5 b2"))) is None
