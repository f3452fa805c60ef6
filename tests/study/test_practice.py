import pytest

from ishiban.study.practice import Merit, bands, daily, merit, next_puzzle, progress_key
from ishiban.study.puzzles import puzzles

DAY = 24 * 60 * 60
FAMILIES = ["yavalath", "edgecut"]


@pytest.mark.parametrize("family", FAMILIES)
def test_the_bands_hold_every_puzzle_once_and_in_order(family):
    assert [puzzle for band in bands(family).values() for puzzle in band] == list(puzzles(family))


@pytest.mark.parametrize("family", FAMILIES)
def test_the_daily_puzzle_changes_at_midnight_and_goes_through_the_middle_bands(family):
    midnight = 20_000 * DAY
    assert daily(family, midnight) == daily(family, midnight + DAY - 1)
    pool = {*bands(family)["medium"], *bands(family)["hard"]}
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
