"""The opening guide's map: a bar across each swap, shaded from the worst to the best."""

from functools import lru_cache

from ishiban.ui.board.pen import between, line
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.scene import SHADES, Tint, shade_range
from ishiban.ui.games.edgecut.surface import Squares


@lru_cache(maxsize=1)
def tinted(surface: Squares, tints: tuple[Tint, ...]) -> Element:
    least, most = shade_range(tints)
    bars: list[list[str]] = [[] for _ in range(SHADES)]
    for tint in tints:
        percent = {"win": most, "loss": least}.get(tint.verdict, tint.percent)
        if percent is not None:
            one, other = map(surface.centre, surface.game.cells_of(tint.move))
            shade = (percent - least) * SHADES // (most - least + 1)
            bars[shade].append(line([between(one, other, 0.33), between(one, other, 0.67)]))
    return h(
        "g.tints",
        h("rect.veil", width=surface.size, height=surface.size),
        [h(f"path.bars.shade-{shade}", d="".join(each)) for shade, each in enumerate(bars)],
    )
