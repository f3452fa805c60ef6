"""Settings, and pages to read."""
