"""Keeping games, settings and progress in storage that may be full, blocked or shared."""
