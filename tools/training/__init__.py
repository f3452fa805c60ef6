"""Teach the Yavalath pattern network by self-play."""
