"""The analysis board."""

from ishiban.ui.analysis import view

__all__ = ["view"]
