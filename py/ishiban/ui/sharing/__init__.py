"""Handing a game to someone else: as a link, a record or a picture."""

from ishiban.ui.sharing import view

__all__ = ["view"]
