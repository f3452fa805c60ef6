"""The one loop that trains every network by self-play."""
