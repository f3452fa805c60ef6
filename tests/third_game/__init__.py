"""Noughts and crosses: a third game, which the product knows only through its catalogues."""
