"""Yavalath on the page."""

from ishiban.ui.board.descriptor import Descriptor, Figure
from ishiban.ui.games.yavalath.painter import HexPainter
from ishiban.ui.games.yavalath.rulebook import RULEBOOK
from ishiban.ui.games.yavalath.surface import Hexes
from ishiban.ui.games.yavalath.tips import TIPS

DESCRIPTOR = Descriptor(
    Hexes,
    HexPainter,
    ladder=("yavalath",),
    cover=Figure("", "yavalath", "e5 d4 h5 g5 c3 f3 e3 b3 e6"),
    rulebook=RULEBOOK,
    tips=TIPS,
    turn=30,
)
