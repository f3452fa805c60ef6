"""Lessons and puzzles."""

MODULES = ("lessons_view", "puzzles", "puzzles_view", "solving_view")
