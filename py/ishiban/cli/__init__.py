"""The `ishiban` command."""
