"""Mine "win in N" problems from self-play, and prove them again with the plain rules."""
