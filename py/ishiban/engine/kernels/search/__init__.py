"""The search that every game shares."""
