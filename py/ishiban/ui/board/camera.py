"""The square part of the board that is in view. One unit is the width of a cell."""

from dataclasses import dataclass

from ishiban.ui.board.events import Point

CLOSEST = 4.0
TARGET_PIXELS = 28
"""A cell's width in a close-up. It is enough to aim at, and keeps the routes in view."""


@dataclass(frozen=True, slots=True)
class Camera:
    left: float
    top: float
    span: float

    def place(self, at: Point) -> Point:
        """Turn a place in the window into a place on the board."""
        return self.left + at[0] * self.span, self.top + at[1] * self.span

    def window(self, place: Point) -> Point:
        return (place[0] - self.left) / self.span, (place[1] - self.top) / self.span

    def shows(self, place: Point) -> bool:
        return all(0 <= share <= 1 for share in self.window(place))


def whole(extent: float) -> Camera:
    return Camera(0, 0, extent)


def framed(extent: float, place: Point, span: float, at: Point = (0.5, 0.5)) -> Camera | None:
    """Put a place of the board at a place in the window, as nearly as the board's edges allow.

    >>> framed(34, (1, 20), 8)
    Camera(left=0, top=16.0, span=8)
    """
    span = max(span, CLOSEST)
    if span > extent - 0.01:
        return None
    left, top = (min(max(0, p - a * span), extent - span) for p, a in zip(place, at, strict=True))
    return Camera(left, top, span)


def close_up(extent: float, place: Point, pixels: float) -> Camera | None:
    return framed(extent, place, pixels / TARGET_PIXELS)


def slid(camera: Camera, extent: float, start: Point, at: Point, factor: float) -> Camera | None:
    return framed(extent, camera.place(start), camera.span / factor, at)


def following(camera: Camera, extent: float, place: Point) -> Camera | None:
    """Move just far enough to show a place with a cell to spare around it."""
    spare = 1.5 / camera.span
    x, y = (min(max(spare, share), 1 - spare) for share in camera.window(place))
    return framed(extent, place, camera.span, (x, y))
