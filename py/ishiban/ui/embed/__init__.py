"""The viewer for a frame in another page."""
