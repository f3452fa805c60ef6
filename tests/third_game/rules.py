from dataclasses import replace

from ishiban.games.position import BLACK, EMPTY, WHITE, Cause, Position, Verdict
from ishiban.games.refusal import BadMove, Refusal

NAMES = [row + column for row in "abc" for column in "123"]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Noughts:
    family = "noughts"
    start = Position(bytes(9), 0, (WHITE, BLACK))
    rows = (range(3), range(3, 6), range(6, 9))
    move_codes = 9

    def __init__(self, name):
        self.name = name

    def legal_moves(self, position):
        return [] if position.over else [c for c in range(9) if position.stones[c] == EMPTY]

    def declarations(self, position):
        return []

    def apply(self, position, seat, move):
        if position.stones[move] != EMPTY:
            raise Refusal(BadMove.OCCUPIED, [move], cell=NAMES[move])
        colour = position.colours[seat]
        stones = position.stones[:move] + bytes([colour]) + position.stones[move + 1 :]
        after = Position(stones, 1 - seat, position.colours)
        for line in LINES:
            if all(stones[cell] == colour for cell in line):
                return replace(
                    after, seat=None, winner=seat, verdict=Verdict(Cause.ROW, seat, line)
                )
        return after if EMPTY in stones else replace(after, seat=None, verdict=Verdict(Cause.FULL))

    def parse(self, text):
        if text not in NAMES:
            raise Refusal(BadMove.UNREADABLE_MOVE, text=text)
        return NAMES.index(text)

    def format(self, move):
        return NAMES[move]

    cell_name = format

    def cells_of(self, move):
        return (move,)

    def check_setup(self, position):
        pass
