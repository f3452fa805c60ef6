"""The opening guide: a map of the moves' values, and a drill of its lines."""

from ishiban.ui.openings import actions, view

__all__ = ["actions", "view"]
