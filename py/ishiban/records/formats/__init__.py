"""Records, links, saves and other programs' files. Each is read strictly, or refused."""
