"""Playing friends who are elsewhere, by link or live. The protocol is `ishiban.remote`."""

MODULES = ("arriving", "attending", "following", "inviting", "view")
