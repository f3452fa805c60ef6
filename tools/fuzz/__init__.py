"""Coverage-guided fuzzing of the parsers: `python -m tools fuzz TARGET`."""
