"""Edgecut's side of the training loop."""
