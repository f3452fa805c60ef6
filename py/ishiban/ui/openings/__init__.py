"""The opening guide: a map of the moves' values, and a drill of its lines."""

MODULES = ("actions", "view")
