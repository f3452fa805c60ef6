"""Make and recheck the strategy course of Edgecut."""
