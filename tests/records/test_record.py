from contextlib import suppress
from dataclasses import replace

import pytest

from ishiban.games.catalogue import game_named
from ishiban.games.position import RESIGN, TIMEOUT
from ishiban.games.refusal import Refusal
from ishiban.records.formats.reader import read_any
from ishiban.records.formats.text.pgn import write_record
from ishiban.records.model import limits
from ishiban.records.model.reasons import OverLimit
from ishiban.records.model.record import ROOT, Record
from tests.records.trees import line, played, refusal, shape


@pytest.fixture
def forked():
    record, _ = Record.new(game_named("yavalath")).extended(ROOT, [1, 2, 3])
    return record.extended(ROOT, [1, 10, 11])


def test_a_known_move_is_followed_and_a_new_one_branches(forked):
    record, side = forked
    assert len(record[ROOT].children) == 1
    assert record.moves_to(record.end()) == (1, 2, 3)
    assert record.moves_to(side) == (1, 10, 11)


def test_promoting_makes_the_main_line(forked):
    record, side = forked
    assert kept(record.promoted, side).end() == side


def test_pruning_leaves_the_other_line(forked):
    record, side = forked
    assert record.pruned(record.path_to(record.end())[2]).end() == side


def test_an_illegal_move_never_enters(forked):
    record, side = forked
    with pytest.raises(Refusal):
        record.extended(side, [10])


def test_a_stated_result_goes_when_the_main_line_changes(forked):
    record, side = forked
    stated = replace(record, headers=(("Event", "Club"), ("Result", "0-1")))
    assert stated.extended(side, [20])[0].commented(1, "x").headers == stated.headers
    for edited in (stated.extended(3, [20])[0], stated.promoted(side), stated.pruned(3)):
        assert edited.headers == (("Event", "Club"),)


def kept(edit, *arguments):
    """Make an edit as the page does."""
    made = edit(*arguments)
    return (made[0] if isinstance(made, tuple) else made).within_limits(edit.__self__)


def test_a_move_over_the_limit_is_refused_until_there_is_room(forked, monkeypatch):
    monkeypatch.setattr(limits, "MOVES", 5)
    record, side = forked
    assert refusal(kept, record.extended, side, [20]).reason is OverLimit.FULL_OF_MOVES
    assert record.extended(ROOT, [1, 2]) == (record, 2)
    assert kept(record.pruned(3).extended, side, [20]).nodes[6].move == 20


def nested(depth):
    """Return a record whose last node lies in so many variations."""
    whole = played("edgecut-26")
    record, node = Record.new(whole.game), ROOT
    for move in whole.moves_to(whole.end())[:depth]:
        record, node = record.extended(node, [RESIGN])[0].extended(node, [move])
    return record, node


def test_variations_nest_as_deeply_as_a_record_can_be_read():
    record, node = nested(limits.DEPTH)
    record, _ = record.extended(node, [RESIGN])
    assert shape(read_any(write_record(record)).record) == shape(record)
    assert refusal(kept, record.extended, node, [TIMEOUT]).reason is OverLimit.NESTED_TOO_DEEP


def test_promoting_cannot_push_another_line_too_deep():
    record, node = nested(limits.DEPTH)
    record, side = record.promoted(2).extended(node, [RESIGN])[0].extended(node, [TIMEOUT])
    record, first = record.extended(ROOT, [TIMEOUT])
    assert refusal(kept, record.promoted, first).reason is OverLimit.NESTED_TOO_DEEP
    assert kept(record.promoted, side).end() == side


@pytest.mark.parametrize("letter", ["a", "}", "\x00", "あ", "\ud800", "[%num]"])
def test_comments_are_refused_before_the_record_outgrows_its_limit(letter):
    record = line("yavalath", "a1 e5")
    for node, count in enumerate((2**17, 2**15, 2**13) * (2 if len(letter) > 1 else 9)):
        with suppress(Refusal):
            record = kept(record.commented, node % 3, record[node % 3].comment + letter * count)
    assert (
        refusal(kept, record.commented, 0, record[0].comment + letter * 2**17).reason
        is OverLimit.FULL_OF_TEXT
    )
    assert read_any(write_record(record)).record == record
    assert kept(record.commented, 0, "short")[0].comment == "short"
