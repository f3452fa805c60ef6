"""The opening guide and its data."""
