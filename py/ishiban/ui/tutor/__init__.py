"""The engine's help in a practice game: hints, and stopping at a blunder."""

MODULES = ("hints", "view", "watching")
