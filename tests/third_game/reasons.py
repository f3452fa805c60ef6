from ishiban.study.descriptor import threats
from ishiban.study.review.reasons import Crux, Lore, Way


def forks(game, positions, line):
    for done, position in enumerate(positions):
        if len(cells := threats(game, position)) > 1:
            yield Crux(Way.FORK, position.seat, cells, line[:done])


LORE = Lore(cruxes=forks)
