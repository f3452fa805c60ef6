"""Games as other programs write them. Each format is read from folded text."""
