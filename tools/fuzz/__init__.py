"""Coverage-guided fuzzing of the parsers: `python -m tools.fuzz record|link|save|ugi`."""
