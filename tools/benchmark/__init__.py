"""Measure the product against its speed targets, beside the first release, in one run."""
