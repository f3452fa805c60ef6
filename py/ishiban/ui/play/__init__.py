"""Playing a game."""

from ishiban.ui.play import view

__all__ = ["view"]
