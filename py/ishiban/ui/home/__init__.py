"""The home screen."""

from ishiban.ui.home import view

__all__ = ["view"]
