import pytest

from ishiban.games.catalogue import game_named
from ishiban.games.refusal import Refusal
from ishiban.records.record import ROOT, Record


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
    assert record.promoted(side).end() == side


def test_pruning_leaves_the_other_line(forked):
    record, side = forked
    assert record.pruned(record.path_to(record.end())[2]).end() == side


def test_an_illegal_move_never_enters(forked):
    record, side = forked
    with pytest.raises(Refusal):
        record.extended(side, [10])
