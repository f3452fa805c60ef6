"""Saved games and backups."""

from ishiban.ui.library import view

__all__ = ["view"]
