"""The lines of a pasted log, and the readings offered for it. Only the preview calls this."""
