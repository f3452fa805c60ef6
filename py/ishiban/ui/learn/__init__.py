"""Lessons and puzzles."""

from ishiban.ui.learn import lessons_view, puzzles, puzzles_view, solving_view

__all__ = ["lessons_view", "puzzles", "puzzles_view", "solving_view"]
