"""A record as text, in the manner of PGN."""
