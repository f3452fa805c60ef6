"""Playing friends who are elsewhere, by link or live. The protocol is `ishiban.remote`."""

from ishiban.ui.friends import arriving, following, inviting, view

__all__ = ["arriving", "following", "inviting", "view"]
