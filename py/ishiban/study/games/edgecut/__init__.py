"""The study of Edgecut."""
