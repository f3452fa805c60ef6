"""Check the built site's CSS and JavaScript against the oldest supported browsers."""
