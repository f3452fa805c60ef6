"""All that the page knows of each game, behind one descriptor."""
