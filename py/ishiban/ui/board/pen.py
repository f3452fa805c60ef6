"""Shapes as path data, and the strokes that every board draws them with."""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, hypot, sin, tau

from ishiban.ui.board.events import Point
from ishiban.ui.core.markup import Element, h


@lru_cache(maxsize=2048)
def n(value: float) -> str:
    """Write a number briefly.

    >>> n(2.0), n(1 / 3)
    ('2', '0.333')
    """
    return f"{round(value, 3):g}"


def line(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{n(x)} {n(y)}" for x, y in points)


def dots(points: Iterable[Point]) -> str:
    """Return lines of no length, which a round stroke turns into discs."""
    return "".join(f"M{n(x)} {n(y)}h0" for x, y in points)


def ring(centre: Point, radius: float) -> str:
    arc = f"a{n(radius)} {n(radius)} 0 1 0"
    return (
        f"M{n(centre[0] - radius)} {n(centre[1])}{arc} {n(2 * radius)} 0{arc} {n(-2 * radius)} 0z"
    )


def polygon(centre: Point, radii: Iterable[float], turn: float = 0) -> str:
    """Return corners spread evenly about a centre. The first is straight up, plus `turn` laps."""
    reaches = list(radii)
    angles = ((turn + index / len(reaches)) * tau for index in range(len(reaches)))
    x, y = centre
    corners = ((x + r * sin(a), y - r * cos(a)) for r, a in zip(reaches, angles, strict=True))
    return line(corners) + "z"


def star(centre: Point, radius: float) -> str:
    return polygon(centre, (radius, radius * 0.48) * 5)


def cross(centre: Point, reach: float) -> str:
    x, y = centre
    return "".join(line([(x - reach, y - d), (x + reach, y + d)]) for d in (reach, -reach))


def box(points: Iterable[Point], margin: float, corner: float) -> str:
    """Return a rounded rectangle that clears the points by a margin."""
    xs, ys = zip(*points, strict=True)
    wide, high = (max(along) - min(along) + 2 * (margin - corner) for along in (xs, ys))
    r, back = n(corner), n(-corner)
    arc = f"a{r} {r} 0 0 1"
    return (
        f"M{n(min(xs) - margin + corner)} {n(min(ys) - margin)}h{n(wide)}{arc} {r} {r}v{n(high)}"
        f"{arc} {back} {r}h{n(-wide)}{arc} {back} {back}v{n(-high)}{arc} {r} {back}z"
    )


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def chevron(start: Point, tip: Point, size: float) -> str:
    """Return the head of an arrow that comes from `start`."""
    scale = size / hypot(tip[0] - start[0], tip[1] - start[1])
    dx, dy = (tip[0] - start[0]) * scale, (tip[1] - start[1]) * scale
    x, y = tip[0] - dx, tip[1] - dy
    return line([(x - dy, y + dx), tip, (x + dy, y - dx)])


def two_way(one: Point, other: Point, size: float = 0.17) -> str:
    return line([one, other]) + chevron(one, other, size) + chevron(other, one, size)


def cased(
    kind: str, shape: str, width: float, dashed: bool = False, key: object = None
) -> Element | None:
    """Stroke a shape over a wider casing, so that it shows on black, white and wood alike."""
    if not shape:
        return None
    length = 1 if kind == "verdict" else None  # so that the style sheet can draw it out
    return h(
        f"g.mark.{kind}",
        h("path.casing", d=shape, stroke_width=n(width * 1.6), pathLength=length),
        h("path.line", d=shape, stroke_width=n(width), pathLength=length),
        key=key,
        stroke_dasharray=f"{n(width * 1.8)} {n(width * 2.3)}" if dashed else None,
    )


def text(kind: str, at: Point, size: float, content: str) -> Element:
    """Centre a text on a point. It is set large and scaled down, past any minimum font size."""
    placed = f"translate({n(at[0])} {n(at[1])})scale({size / 20:.4g})"
    return h(f"text.{kind}", content, y=7, transform=placed)


def badge(kind: str, at: Point, size: float, content: str) -> Element | None:
    """Return a few characters on a pill."""
    if not content:
        return None
    half = size * 0.31 * (sum(1 if char.isascii() else 1.7 for char in content) - 1)
    pill = box([(at[0] - half, at[1]), (at[0] + half, at[1])], size * 0.66, size * 0.66)
    return h(
        f"g.mark.{kind}",
        h("path.pill", d=pill, stroke_width=n(size * 0.1)),
        text("on-pill", at, size, content),
    )
