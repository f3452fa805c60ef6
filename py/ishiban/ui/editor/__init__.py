"""The position editor."""

from ishiban.ui.editor import view

__all__ = ["view"]
