"""Lessons, puzzles and strategy."""

MODULES = ("lessons_view", "puzzles", "puzzles_view", "solving_view", "strategy_view")
