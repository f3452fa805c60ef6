"""The benchmark: a module for each part."""
