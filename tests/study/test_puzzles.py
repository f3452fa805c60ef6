import re
from collections import Counter
from pathlib import Path
from zlib import crc32

import pytest

from ishiban.games.catalogue import game_named
from ishiban.study.teaching.practice import puzzle_with
from ishiban.study.teaching.puzzles import DIFFICULTIES, Puzzle, all_puzzles
from ishiban.study.teaching.syllabus import syllabus_of
from tests.study.puzzling import wins
from tools.puzzles.identity import puzzle_id
from tools.puzzles.proof import positions

FAMILIES = ["yavalath", "edgecut"]


@pytest.mark.parametrize(
    ("family", "least", "lengths"),
    [("yavalath", 600, range(3, 16, 2)), ("edgecut", 300, (1, 3, 5, 7))],
)
def test_there_are_enough_of_every_length(family, least, lengths):
    counts = Counter(puzzle.plies for puzzle in wins(family))
    assert counts.total() >= least
    assert sorted(counts) == list(lengths)
    assert min(counts.values()) >= 15


@pytest.mark.parametrize("family", FAMILIES)
def test_the_easiest_come_first(family):
    difficulties = [puzzle.difficulty for puzzle in wins(family)]
    assert difficulties == sorted(difficulties)
    assert set(difficulties) == set(DIFFICULTIES)


def test_ids_are_distinct_and_fit_in_a_link():
    ids = [puzzle.id for family in FAMILIES for puzzle in all_puzzles(family)]
    assert len(set(ids)) == len(ids)
    assert all(re.fullmatch("[a-z2-7]{7}", name) for name in ids)


@pytest.mark.parametrize("family", FAMILIES)
def test_each_solution_wins_from_the_position_that_the_id_names(family):
    for puzzle in wins(family):
        game = game_named(puzzle.rules)
        history = positions(game, puzzle.moves + puzzle.solution)
        start = history[len(puzzle.moves)]
        assert game.family == family
        assert puzzle_id(game, start) == puzzle.id
        assert history[-1].winner == start.seat is not None
        assert Puzzle.from_line(puzzle.to_line()) == puzzle


@pytest.mark.parametrize("family", FAMILIES)
def test_each_defence_is_one_move_from_the_position_that_the_id_names(family):
    defences = [puzzle for puzzle in all_puzzles(family) if puzzle.horizon]
    assert len(defences) >= 25
    for puzzle in defences:
        game = game_named(puzzle.rules)
        *_, start, after = positions(game, puzzle.moves + puzzle.solution)
        assert (puzzle_id(game, start), puzzle.plies, after.over) == (puzzle.id, 1, False)
        assert Puzzle.from_line(puzzle.to_line()) == puzzle


@pytest.mark.parametrize("family", FAMILIES)
def test_every_theme_has_puzzles(family):
    counts = Counter(theme for puzzle in all_puzzles(family) for theme in puzzle.themes)
    assert counts.keys() == set(syllabus_of(family).themes)
    assert min(counts.values()) >= 5


def test_the_first_releases_puzzles_are_still_there_unchanged():
    lines = (Path(__file__).parent / "released_puzzles.txt").read_text().splitlines()
    assert len(lines) == 290
    for name, digest in map(str.split, lines):
        puzzle = puzzle_with(name)
        content = repr((puzzle.rules, puzzle.moves, puzzle.solution)).encode()
        assert f"{crc32(content):08x}" == digest
