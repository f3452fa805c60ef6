"""Pure functions from state to markup, in the player's language."""
