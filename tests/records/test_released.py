"""What a release wrote, every later one must open. Never edit a fixture; add a release's own."""

from pathlib import Path

import pytest

from ishiban.records.formats.backup import merge_games, read_backup
from ishiban.records.formats.decoding import decode
from ishiban.records.formats.reader import read_any
from ishiban.records.formats.saves import read_save, read_summary
from ishiban.records.model.clock import Clock
from ishiban.records.model.marks import Ink, Mark, Shape
from ishiban.records.model.match import Origin, Undone
from ishiban.records.model.players import Kind, Player, levels_of
from ishiban.records.model.reconcile import reconcile
from tests.records.trees import main_line, shape

SWAP_GAME = "e5 swap a1 e6 a3 e8 a5 e7"
SETUP = "4/5/6/3w3/6/5/rrr1 b -r"


def fixture(name, release="1.0"):
    return decode((Path(__file__).parents[1] / "fixtures" / release / name).read_bytes())


@pytest.mark.parametrize(
    ("name", "rules", "setup", "moves", "viewed", "seats"),
    [
        ("record.txt", "yavalath-swap", "", SWAP_GAME, 8, (0, 0)),
        ("record-setup.txt", "yavalath-compact-3p", SETUP, "a1 a2 timeout", 3, (0, 0, 0)),
        ("save.json", "yavalath-swap", "", SWAP_GAME, 8, (0, 8)),
        ("plain-link.txt", "yavalath-swap", "", "e5 swap d4", 3, (0, 8)),
        ("shared-link-swap.txt", "yavalath-swap", "", SWAP_GAME, 3, (0, 0)),
        ("shared-link-setup.txt", "yavalath-compact-3p", SETUP, "a1 a2 timeout", 0, (0, 0, 0)),
    ],
)
def test_the_game_is_the_same(name, rules, setup, moves, viewed, seats):
    opened = read_any(fixture(name))
    record = opened.record
    assert (record.game.name, record.setup, main_line(record)) == (rules, setup, moves)
    assert (record[opened.node].ply, levels_of(opened.players)) == (viewed, seats)


def test_the_long_link_is_the_game_that_its_record_spells_out():
    opened = read_any(fixture("shared-link.txt"))
    end = opened.record[opened.record.end()]
    assert opened.record == read_any(fixture("record-edgecut.txt")).record
    assert (opened.record[opened.node].ply, end.ply, end.position.winner) == (40, 313, 1)


@pytest.mark.parametrize("name", ["record.txt", "save.json"])
def test_variations_comments_and_headers_are_kept(name):
    record = read_any(fixture(name)).record
    main, side = record[record.path_to(record.end())[3]].children
    assert record.headers == (("Event", '練習 "A"'),)
    assert (record[main].comment, record[side].comment) == ("the only try } \\", "変化")
    assert [record.game.format(record[node].move) for node in record[side].children] == ["d4", "d5"]


def test_the_backup_restores():
    backup = read_backup(fixture("backup.json"))
    *games, unread = merge_games({}, backup.games).values()
    first, study, edgecut = map(read_save, games)
    assert (backup.settings, backup.progress) == ({"language": "ja"}, {"puzzle:1": 2})
    assert (first.id, first.name, first.updated) == ("k3x9", "第1局 <b>", 1798160300.25)
    assert (study.study, study.clock) == (True, Clock(300.0, 2.0, (281.5, 0.0, 300.0)))
    assert (main_line(edgecut.record), levels_of(edgecut.players)) == ("a1-b1 resign", (3, 0))
    assert [read_summary(text).winner for text in games] == [1, 0, 0]
    assert unread == '{"format":"ishiban-game","vers'


def test_a_save_of_version_1_has_no_origin():
    match = read_save(fixture("save.json"))
    assert (match.origin, match.rated) == (Origin.UNKNOWN, False)
    assert match.players == (Player(), Player.of(8))


def test_a_save_of_version_2_is_whole():
    match = read_save(fixture("save.json", "2.0"))
    assert (match.id, match.name, match.named) == ("k3x9", "Friday", 1798160100)
    assert main_line(match.record) == "e5 d4 resign-white c3"
    assert match.players == (Player(name="Ann"), Player(Kind.REMOTE, "Bo"), Player.of(3))
    assert match.clock == Clock(180, 2, (175.5, 171, 178.25), (6.5, 11, 0, 3.75), 1.5)
    assert (match.origin, match.rated) == (Origin.PLAYED, False)
    assert (match.undone, match.paused, match.remote) == (
        (Undone((0,), (2.5,)),),
        True,
        {"seen": 2},
    )


def test_a_save_of_version_3_is_whole():
    match = read_save(fixture("save.json", "3.0"))
    assert (main_line(match.record), match.rated, match.revision) == ("e5 d4", True, 2)
    assert match.players == (Player(number=2), Player(Kind.COMPUTER, level=3, rating=900))
    assert match.players[1].follows and match.warn and match.edits == ((7, 1, 2),)


def test_a_link_carries_a_studys_deletions():
    older, newer = (
        read_any(fixture(name, release)).match("new", 2e9)
        for name, release in (("shared-link-study.txt", "2.0"), ("shared-link-study.txt", "3.0"))
    )
    for held, sent in ((older, newer), (newer, older)):
        assert (
            shape(reconcile(held, sent).match.record) == shape(newer.record) != shape(older.record)
        )


def test_the_links_of_version_2_are_whole():
    shared, plain = (read_any(fixture(f"{form}-link.txt", "2.0")) for form in ("shared", "plain"))
    assert (shared.identity, shared.name, shared.extra) == ("k3x9", "Friday", b"\x00\xff")
    assert (main_line(shared.record), shared.node) == ("e5 d4 resign-white c3", 2)
    assert shared.players == (Player(name="Ann"), Player(name="Bo"), Player.of(3))
    assert shared.clock == Clock(180, 2, (175.5, 171, 178.25))
    assert (plain.node, plain.clock, plain.players[1]) == (
        1,
        Clock.wound(180, 2, 2),
        Player(Kind.REMOTE),
    )


@pytest.mark.parametrize("name", ["record.txt", "shared-link-study.txt", "backup.json"])
def test_a_study_of_version_2_is_whole(name):
    text = fixture(name, "2.0")
    if name == "backup.json":
        match = read_save(merge_games({}, read_backup(text).games)["s7q2"])
    else:
        match = read_any(text).match("new", 2e9)
    record = match.record
    main, side = (record[node] for node in record[record.path_to(record.end())[4]].children)
    assert (match.id, match.name, match.created) == ("s7q2", '第1局 <b> "A"', 1798160000)
    assert match.players == (Player(name="あおい"), Player(Kind.COMPUTER, "", 8, 1850))
    assert (main_line(record), match.study) == (SWAP_GAME, True)
    assert (main.comment, side.comment) == ("so far", "変化 [%num]")
    assert main.marks == (Mark(Shape.CIRCLE, (32,)), Mark(Shape.ARROW, (0, 2), Ink.RED))
    assert side.marks == (Mark(Shape.LABEL, (22,), Ink.BLUE, "A"), Mark(Shape.NUMBERS))
