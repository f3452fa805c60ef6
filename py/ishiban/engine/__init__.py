"""The opponent: one search, one compiled kernel a game, and the service that drives them."""
