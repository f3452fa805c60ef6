"""A single round stone, lit from the upper left."""

from functools import lru_cache

from ishiban.games.position import COLOUR_NAMES, RED
from ishiban.ui.board.events import Point
from ishiban.ui.board.pen import n
from ishiban.ui.core.markup import Element, h

RADIUS = 0.41


@lru_cache(maxsize=16)
def lighting(name: str) -> Element:
    """Define the gradients. Each drawing names its own, since another's may be hidden."""

    def stops(*levels: tuple[float, str, float]) -> list[Element]:
        return [h("stop", offset=at, stop_color=tone, stop_opacity=o) for at, tone, o in levels]

    gloss = stops((0, "#fff", 0.42), (0.42, "#fff", 0.04), (0.5, "#000", 0), (1, "#000", 0.3))
    shadow = stops((0.72, "#000", 0.42), (1, "#000", 0))
    return h(
        "defs",
        h("radialGradient", gloss, id=f"{name}-gloss", cx=0.36, cy=0.3, r=0.8),
        h("radialGradient", shadow, id=f"{name}-shadow"),
    )


def stone(at: Point, colour: int, light: str, manner: str = "") -> Element:
    """Red carries a ring, which tells it from black where colour is lost."""
    x, y = n(at[0]), n(at[1])
    shade = h(
        "circle", cx=n(at[0] + 0.02), cy=n(at[1] + 0.05), r=0.47, fill=f"url(#{light}-shadow)"
    )
    return h(
        f"g.stone.{COLOUR_NAMES[colour]}.{manner}",
        shade,
        h("circle.body", cx=x, cy=y, r=RADIUS),
        h("circle.inlay", cx=x, cy=y, r=0.29) if colour == RED else None,
        h("circle", cx=x, cy=y, r=RADIUS, fill=f"url(#{light}-gloss)"),
    )
