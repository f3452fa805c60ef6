"""What an attempt at a puzzle or a problem earns."""

from ishiban.study.teaching.practice import Merit, Solvable, daily_pin, merit, progress_key
from ishiban.ui.common.challenge import Challenge
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.state import State


def merits_of(state: State, screen: Challenge, puzzle: Solvable | None) -> dict[str, int]:
    earned = Merit.TRIED if screen.helped else Merit.NONE
    if screen.right:
        earned = Merit.SOLVED if screen.helped else Merit.FIRST_TRY
    if puzzle is None or earned <= merit(state.progress, puzzle):
        return {}
    pin = daily_pin(state.progress, screen.game.family, state.today)
    return {progress_key(puzzle): int(earned), **pin}


def praise(screen: Challenge) -> Phrase:
    """Head an attempt that has ended."""
    if screen.revealed:
        return phrase("puzzle.solution")
    return phrase("puzzle.solved" if screen.helped else "puzzle.first_try")
