"""The review of a game."""

from ishiban.ui.review import view

__all__ = ["view"]
