"""The opening guide's map: a bar across each swap, solid if proven and else shaded by its worth."""

from functools import lru_cache

from ishiban.ui.board.pen import between, line
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.scene import SHADES, Tint, shade_range
from ishiban.ui.games.edgecut.surface import Squares


@lru_cache(maxsize=1)
def tinted(surface: Squares, tints: tuple[Tint, ...]) -> Element:
    least, most = shade_range(tints)
    bars: dict[str, list[str]] = {}
    for tint in tints:
        look = tint.verdict
        if tint.percent is not None:
            look = f"shade-{(tint.percent - least) * SHADES // (most - least + 1)}"
        if tint.label:
            one, other = map(surface.centre, surface.game.cells_of(tint.move))
            ends = between(one, other, 0.33), between(one, other, 0.67)
            bars.setdefault(look, []).append(line(ends))
    return h(
        "g.tints",
        h("rect.veil", width=surface.size, height=surface.size),
        [h(f"path.bars.{look}", d="".join(each)) for look, each in sorted(bars.items())],
    )
