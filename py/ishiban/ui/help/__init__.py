"""Settings, and pages to read."""

from ishiban.ui.help import view

__all__ = ["view"]
