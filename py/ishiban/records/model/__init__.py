"""A game as a tree of moves, with its players and its clock. Nothing here knows a format."""
