"""Working through the puzzles: what counts as progress, and which one comes next."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from zlib import crc32

from ishiban.games.catalogue import OPTIONS
from ishiban.study.puzzles import DIFFICULTIES, Puzzle, puzzles

_DAY_SECONDS = 24 * 60 * 60


class Merit(IntEnum):
    """These numbers are saved, and of two the higher stays, so they never change."""

    NONE = 0
    TRIED = 1
    """A wrong move was played, or help was taken."""
    SOLVED = 2
    FIRST_TRY = 3


def progress_key(puzzle: Puzzle) -> str:
    return f"puzzle:{puzzle.id}"


def merit(progress: Mapping[str, int], puzzle: Puzzle) -> Merit:
    """A number from a later release counts as the nearest that this one knows."""
    return Merit(max(Merit.NONE, min(progress.get(progress_key(puzzle), 0), Merit.FIRST_TRY)))


def solved_count(progress: Mapping[str, int], among: Iterable[Puzzle]) -> int:
    return sum(merit(progress, puzzle) >= Merit.SOLVED for puzzle in among)


def puzzle_with(puzzle_id: str) -> Puzzle | None:
    everything = (puzzle for family in OPTIONS for puzzle in puzzles(family))
    return next((puzzle for puzzle in everything if puzzle.id == puzzle_id), None)


def next_puzzle(progress: Mapping[str, int], family: str, after: Puzzle | None = None) -> Puzzle:
    """Return the next unsolved puzzle, going round to the easiest; with none, simply the next."""
    ordered = puzzles(family)
    start = ordered.index(after) + 1 if after else 0
    others = [puzzle for puzzle in (*ordered[start:], *ordered[:start]) if puzzle != after]
    return next((puzzle for puzzle in others if merit(progress, puzzle) < Merit.SOLVED), others[0])


def daily(family: str, local_seconds: float) -> Puzzle:
    """Return the puzzle of a local date. Those of middling difficulty take turns."""
    pool = [puzzle for puzzle in puzzles(family) if puzzle.difficulty in DIFFICULTIES[1:-1]]
    pool.sort(key=lambda puzzle: crc32(puzzle.id.encode()))
    return pool[int(local_seconds // _DAY_SECONDS) % len(pool)]
