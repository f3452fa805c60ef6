import re
from collections import Counter

import pytest

from ishiban.games.catalogue import game_named
from ishiban.study.puzzles import DIFFICULTIES, Puzzle, puzzles
from tools.puzzles.identity import puzzle_id
from tools.puzzles.proof import positions

FAMILIES = ["yavalath", "edgecut"]


@pytest.mark.parametrize(
    ("family", "least", "lengths"), [("yavalath", 200, range(3, 16, 2)), ("edgecut", 60, (1, 3, 5))]
)
def test_there_are_enough_of_every_length(family, least, lengths):
    counts = Counter(puzzle.plies for puzzle in puzzles(family))
    assert counts.total() >= least
    assert sorted(counts) == list(lengths)
    assert min(counts.values()) >= 15


@pytest.mark.parametrize("family", FAMILIES)
def test_the_easiest_come_first(family):
    difficulties = [puzzle.difficulty for puzzle in puzzles(family)]
    assert difficulties == sorted(difficulties)
    assert set(difficulties) == set(DIFFICULTIES)


def test_ids_are_distinct_and_fit_in_a_link():
    ids = [puzzle.id for family in FAMILIES for puzzle in puzzles(family)]
    assert len(set(ids)) == len(ids)
    assert all(re.fullmatch("[a-z2-7]{7}", name) for name in ids)


@pytest.mark.parametrize("family", FAMILIES)
def test_each_solution_wins_from_the_position_that_the_id_names(family):
    for puzzle in puzzles(family):
        game = game_named(puzzle.rules)
        history = positions(game, puzzle.moves + puzzle.solution)
        start = history[len(puzzle.moves)]
        assert game.family == family
        assert puzzle_id(game, start) == puzzle.id
        assert history[-1].winner == start.seat is not None
        assert Puzzle.from_line(puzzle.to_line()) == puzzle
