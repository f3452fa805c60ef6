"""Saved games and backups."""
