"""Games between any players, and `ishiban match`, which plays them between two UGI engines."""
