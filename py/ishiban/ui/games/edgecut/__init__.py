"""Edgecut on the page."""

from ishiban.games.edgecut import Edgecut
from ishiban.games.position import Position
from ishiban.study.games.edgecut.facts import best_route
from ishiban.ui.board.descriptor import Descriptor, Figure
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.games.edgecut.painter import SquarePainter
from ishiban.ui.games.edgecut.rulebook import RULEBOOK
from ishiban.ui.games.edgecut.surface import Squares
from ishiban.ui.games.edgecut.tips import TIPS


def _race(game: Edgecut, position: Position, colour: int) -> Phrase:
    route = best_route(game, position.stones, colour)
    if route is None:
        return phrase("race.cut_off")
    return phrase("race.left", n=route.crosscuts) if route.crosscuts else phrase("race.joined")


DESCRIPTOR = Descriptor(
    lambda game, _turned: Squares(game),
    SquarePainter,
    ladder=("edgecut-8", "edgecut-12", "edgecut-18", "edgecut-26"),
    cover=Figure("", "edgecut-8", "f7-f8 g5-g6 f1-g1 f5-f6 e3-e4 c1-d1"),
    rulebook=RULEBOOK,
    tips=TIPS,
    race=_race,
)
