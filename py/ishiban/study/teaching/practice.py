"""Working through the puzzles: what counts as progress, and which one comes next."""

import math
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, Protocol
from zlib import crc32

from ishiban.games.catalogue import FORMS
from ishiban.study.teaching.puzzles import Entry, Puzzle, entries_of
from ishiban.study.teaching.syllabus import syllabus_of

_ODDS_POINTS = 400 / math.log(10)
_DOUBT = 450
"""The spread of skill among people of whom nothing is known yet."""
_COMFORT = 60
"""How far below the solver's skill the next puzzle lies."""
_CHOICES = 8
_NEWCOMER_PUZZLES = 6
"""Until so many are tried, a solver stays on the boards of the first lessons."""


class Merit(IntEnum):
    """These numbers are saved, and of two the higher stays, so they never change."""

    NONE = 0
    TRIED = 1
    """A wrong move was played, or help was taken."""
    SOLVED = 2
    FIRST_TRY = 3


class Solvable(Protocol):
    @property
    def id(self) -> str: ...


class Choice(NamedTuple):
    """The puzzles that the player wants. What is left empty may be any."""

    theme: str = ""
    rules: str = ""

    def admits(self, puzzle: Puzzle | Entry) -> bool:
        return self.theme in ("", *puzzle.themes) and self.rules in ("", puzzle.rules)


ANY = Choice()


def progress_key(puzzle: Solvable) -> str:
    return f"puzzle:{puzzle.id}"


def merit(progress: Mapping[str, int], puzzle: Solvable) -> Merit:
    """A number from a later release counts as the nearest that this one knows."""
    return Merit(max(Merit.NONE, min(progress.get(progress_key(puzzle), 0), Merit.FIRST_TRY)))


def solved_count(progress: Mapping[str, int], among: Iterable[Solvable]) -> int:
    return sum(merit(progress, puzzle) >= Merit.SOLVED for puzzle in among)


def puzzle_with(puzzle_id: str) -> Puzzle | None:
    entries = (entries_of(family).get(puzzle_id) for family in FORMS)
    return next((entry.puzzle for entry in entries if entry), None)


def skill(progress: Mapping[str, int], family: str) -> int:
    """Estimate the rating of a puzzle that the player would solve first time, half the time.

    It comes from the saved merits alone, in no order, so joining two backups counts none twice.
    """
    entries = entries_of(family)
    results = [(e.rating, n >= Merit.FIRST_TRY) for e, n in _tried(progress, family).values()]
    return _likeliest(next(iter(entries.values())).rating, tuple(sorted(results)))


def suited_puzzle(
    progress: Mapping[str, int], family: str, after: Puzzle | None = None, choice: Choice = ANY
) -> Puzzle:
    """Return a puzzle near the player's skill: a new one, or else one that is not solved yet."""
    left_out = after.id if after else ""
    return _nearest(progress, family, left_out, choice, salt=left_out).puzzle


def daily_for(progress: Mapping[str, int], family: str, day: int) -> Puzzle:
    """Return the player's puzzle of a local date. It stays the same once `daily_pin` is saved."""
    entries = entries_of(family)
    pins = (key[6:] for key, n in progress.items() if n == day and key.startswith("daily:"))
    pinned = min((name for name in pins if name in entries), default="")
    return (entries.get(pinned) or _nearest(progress, family, "", ANY, salt=str(day))).puzzle


def daily_pin(progress: Mapping[str, int], family: str, day: int) -> dict[str, int]:
    """Return what to save with any merit, which would otherwise change the day's puzzle."""
    return {f"daily:{daily_for(progress, family, day).id}": day}


def _tried(progress: Mapping[str, int], family: str) -> dict[str, tuple[Entry, int]]:
    entries = entries_of(family)
    merits = ((key[7:], n) for key, n in progress.items() if key.startswith("puzzle:") and n > 0)
    return {name: (entries[name], n) for name, n in merits if name in entries}


def _nearest(
    progress: Mapping[str, int], family: str, left_out: str, choice: Choice, salt: str
) -> Entry:
    """Draw among the few nearest, so that a run of puzzles is not all of one kind."""
    tried, target = _tried(progress, family), skill(progress, family) - _COMFORT
    others = [entry for entry in entries_of(family).values() if entry.id != left_out]
    on_board = [entry for entry in others if Choice(rules=choice.rules).admits(entry)] or others
    entries = [entry for entry in on_board if choice.admits(entry)] or on_board
    if choice == ANY and len(tried) < _NEWCOMER_PUZZLES:
        entries = [entry for entry in entries if entry.rules in syllabus_of(family).first_boards]
    fresh = [entry for entry in entries if entry.id not in tried]
    pool = fresh or [entry for entry in entries if tried[entry.id][1] < Merit.SOLVED] or entries
    pool.sort(key=lambda entry: abs(entry.rating - target))
    choices = pool[:_CHOICES]
    return choices[crc32(salt.encode()) % len(choices)]


@lru_cache(maxsize=4)
def _likeliest(start: int, results: tuple[tuple[int, bool], ...]) -> int:
    """Find the most probable skill under Elo's model, with a normal prior about the start."""
    low, high = start - 4.0 * _DOUBT, start + 8.0 * _DOUBT
    while high - low > 1:
        guess = (low + high) / 2
        surplus = sum(won - 1 / (1 + math.exp((r - guess) / _ODDS_POINTS)) for r, won in results)
        rising = surplus / _ODDS_POINTS > (guess - start) / _DOUBT**2
        low, high = (guess, high) if rising else (low, guess)
    return round(low)
