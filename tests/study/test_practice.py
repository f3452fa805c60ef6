import pytest

from ishiban.study.practice import Merit, daily, merit, next_puzzle, progress_key
from ishiban.study.puzzles import puzzles

DAY = 24 * 60 * 60
FAMILIES = ["yavalath", "edgecut"]


@pytest.mark.parametrize("family", FAMILIES)
def test_the_daily_puzzle_changes_at_midnight_and_goes_through_the_middling_ones(family):
    midnight = 20_000 * DAY
    assert daily(family, midnight) == daily(family, midnight + DAY - 1)
    pool = {puzzle for puzzle in puzzles(family) if 2 <= puzzle.difficulty <= 4}
    assert {daily(family, midnight + day * DAY) for day in range(len(pool))} == pool


def test_the_next_puzzle_skips_the_solved_and_goes_round():
    first, second, third, *_, last = puzzles("edgecut")
    progress = {progress_key(first): Merit.TRIED, progress_key(second): Merit.SOLVED}
    assert next_puzzle(progress, "edgecut") == first
    assert next_puzzle(progress, "edgecut", first) == third
    assert next_puzzle(progress, "edgecut", last) == first
    everything = {progress_key(puzzle): Merit.FIRST_TRY for puzzle in puzzles("edgecut")}
    assert next_puzzle(everything, "edgecut", first) == second


@pytest.mark.parametrize(
    ("saved", "name"),
    [(-1, "NONE"), (1, "TRIED"), (2, "SOLVED"), (3, "FIRST_TRY"), (9, "FIRST_TRY")],
)
def test_saved_numbers_keep_their_meaning(saved, name):
    puzzle = puzzles("yavalath")[0]
    assert merit({f"puzzle:{puzzle.id}": saved}, puzzle).name == name
