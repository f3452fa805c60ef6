"""Measure the scale of strength and the shown chances, and write the engine's tables."""
