"""Choosing a new game."""

from ishiban.ui.lineup import view

__all__ = ["view"]
