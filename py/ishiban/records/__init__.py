"""The game tree and its text, link and save formats."""
