"""The opening guide's map: a proven cell is solid and signed, and an estimate pale and numbered."""

from bisect import bisect
from functools import lru_cache

from ishiban.ui.board.pen import cross, star, text
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.scene import Tint
from ishiban.ui.games.yavalath.marks import outline
from ishiban.ui.games.yavalath.surface import CORNER, Hexes

_STEPS = (35, 46, 55, 66)


@lru_cache(maxsize=512)
def tinted(surface: Hexes, tint: Tint) -> Element | None:
    if not tint.label:
        return None
    (x, y), shape = surface.centre(tint.move), outline(surface, tint.move, CORNER - 0.075)
    name, at = text("named", (x, y - 0.2), 0.24, surface.game.cell_name(tint.move)), (x, y + 0.14)
    signs = {"win": star(at, 0.2), "loss": cross(at, 0.11)}
    sign = h("path.sign", d=signs[tint.verdict]) if tint.verdict in signs else None
    look = tint.verdict if tint.percent is None else f"shade-{bisect(_STEPS, tint.percent)}"
    worth = sign or text("worth", at, 0.28, tint.label)
    return h(f"g.tint.{look}", h("path.wash", d=shape), name, worth)
