"""Measure the product against its speed targets, side by side in one run."""
