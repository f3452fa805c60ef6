"""Yavalath's side of the training loop."""
