"""Games that come from outside: links, pasted records and files."""

from ishiban.ui.importing import actions

__all__ = ["actions"]
