"""The tactics vectors, and the plain search that checks wins in Edgecut."""
