"""Handing a game to someone else: as a link, a record or a picture."""
