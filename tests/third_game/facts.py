from ishiban.games.position import EMPTY
from ishiban.study.descriptor import Facts
from tests.third_game.rules import LINES


def winning_cells(position, seat):
    wanted = [EMPTY, position.colours[seat], position.colours[seat]]
    lines = (line for line in LINES if sorted(position.stones[cell] for cell in line) == wanted)
    return tuple(sorted({cell for line in lines for cell in line if not position.stones[cell]}))


def threats(game, position, seat):
    return () if winning_cells(position, seat) else winning_cells(position, 1 - seat)


FACTS = Facts(lambda game: [tuple(range(9)), tuple(range(8, -1, -1))], threats)
