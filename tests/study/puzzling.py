from ishiban.study.teaching.puzzles import all_puzzles


def wins(family):
    return [puzzle for puzzle in all_puzzles(family) if not puzzle.horizon]
