"""Links, plain and packed."""
