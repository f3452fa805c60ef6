import random

import pytest

from ishiban.study.teaching.practice import (
    Choice,
    Merit,
    daily_for,
    daily_pin,
    merit,
    progress_key,
    skill,
    suited_puzzle,
)
from ishiban.study.teaching.puzzles import all_puzzles
from ishiban.study.teaching.syllabus import syllabus_of
from tests.study.puzzling import wins

FAMILIES = ["yavalath", "edgecut"]


@pytest.mark.parametrize(
    ("saved", "name"),
    [(-1, "NONE"), (1, "TRIED"), (2, "SOLVED"), (3, "FIRST_TRY"), (9, "FIRST_TRY")],
)
def test_saved_numbers_keep_their_meaning(saved, name):
    puzzle = wins("yavalath")[0]
    assert merit({f"puzzle:{puzzle.id}": saved}, puzzle).name == name


def practised(family, strength, count, seed):
    """Return the progress of a solver of a hidden strength, and its results in order."""
    chance, progress, puzzle, results = random.Random(seed), {}, None, []
    for _ in range(count):
        puzzle = suited_puzzle(progress, family, puzzle)
        assert progress_key(puzzle) not in progress
        results.append(chance.random() < 1 / (1 + 10 ** ((puzzle.rating - strength) / 400)))
        progress[progress_key(puzzle)] = Merit.FIRST_TRY if results[-1] else Merit.TRIED
    return progress, results


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("strength", [1000, 1400, 1800])
def test_the_puzzles_find_the_solvers_level(family, strength):
    runs = [practised(family, strength, 40, seed) for seed in range(4)]
    assert abs(sum(skill(progress, family) for progress, _ in runs) / 4 - strength) < 120
    assert 0.4 < sum(sum(results[20:]) for _, results in runs) / 80 < 0.8


@pytest.mark.parametrize("family", FAMILIES)
def test_a_newcomer_gets_a_short_win_on_a_first_board_every_day(family):
    chosen = {daily_for({}, family, day) for day in range(20_000, 20_040)}
    assert len(chosen) > 4
    assert {(p.difficulty, p.plies <= 3, p.horizon) for p in chosen} == {(1, True, 0)}
    assert {p.rules for p in chosen} <= {"yavalath", "edgecut-6", "edgecut-8"}


def test_the_days_puzzle_suits_the_player_and_stays_until_midnight():
    day, (progress, _) = 20_000, practised("yavalath", 1900, 30, 0)
    puzzle = daily_for(progress, "yavalath", day)
    assert puzzle.difficulty >= 4
    progress |= daily_pin(progress, "yavalath", day) | {progress_key(puzzle): Merit.SOLVED}
    assert daily_for(progress, "yavalath", day) == puzzle
    assert daily_for(progress, "yavalath", day + 1) != puzzle
    assert daily_for(progress, "edgecut", day) == daily_for({}, "edgecut", day)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_theme_keeps_to_itself_and_the_unsolved_come_last(family):
    for theme in syllabus_of(family).themes:
        assert theme in suited_puzzle({}, family, choice=Choice(theme)).themes
    first, *others = all_puzzles(family)
    progress = {progress_key(puzzle): Merit.FIRST_TRY for puzzle in others}
    assert suited_puzzle(progress | {progress_key(first): Merit.TRIED}, family) == first
    assert suited_puzzle(progress, family, first) != first
