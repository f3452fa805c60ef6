"""Prove who wins two-player Yavalath after each first move, check the proofs, write the book."""
