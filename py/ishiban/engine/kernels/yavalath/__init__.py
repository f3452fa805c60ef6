"""Yavalath's rules, tactics and network."""
