"""Choosing a new game."""
