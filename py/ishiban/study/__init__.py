"""Understanding a game: aids, review, puzzles and lessons."""
