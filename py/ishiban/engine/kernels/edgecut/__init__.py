"""Edgecut's rules, tactics and network."""
