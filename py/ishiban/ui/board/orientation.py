"""A board that is turned or mirrored. The painters and surfaces know nothing of it.

Their drawing is wrapped in a transform, with its text set upright again, and input is taken back
through the inverse.
"""

import re
from dataclasses import replace
from math import cos, dist, radians, sin

from ishiban.ui.board.events import BoardEvent, Command, Drag, Hover, Locate, Point, Slide, Tap
from ishiban.ui.board.keys import DIRECTIONS
from ishiban.ui.board.pen import n
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.scene import Scene, View
from ishiban.ui.core.settings import Settings


def settings_for(scene: Scene, settings: Settings) -> Settings:
    """A board that copies another takes each move at once, and always names its cells."""
    if scene.view is None:
        return settings
    return replace(settings, turned=scene.view.turned, confirm="never", coordinates=True)


def oriented(svg: Element, view: View | None) -> Element:
    if view is None or not (view.degrees or view.mirrored):
        return svg
    left, top, wide, high = map(float, svg.attributes["viewBox"].split())
    x, y, flip = left + wide / 2, top + high / 2, "scale(-1 1)" * view.mirrored
    transform = f"translate({n(x)} {n(y)}){flip}rotate({view.degrees})translate({n(-x)} {n(-y)})"
    fields: list[Element] = []

    def upright(node: Element | str | None) -> Element | str | None:
        if not isinstance(node, Element):
            return node
        if node.attributes.get("class") == "field":
            # Pointers are measured by this square, so it stays as it is.
            fields.append(node)
            return None
        if node.tag == "text":
            placed, back = node.attributes.get("transform", ""), -view.degrees
            if "name" in node.attributes.get("class", "").split():
                # A label that runs along an edge turns with that edge, but never upside down.
                own = sum(map(int, re.findall(r"rotate\((-?[0-9]+)\)", placed)))
                back = 180 * ((own + view.degrees) % 360 == 180)
            placed += f"rotate({back}){flip}"
            return replace(node, attributes={**node.attributes, "transform": placed})
        return replace(node, children=tuple(map(upright, node.children)))

    turned = h("g", map(upright, svg.children), transform=transform, role="none")
    return replace(svg, children=(turned, *fields), key=view)


def unoriented(event: BoardEvent, view: View | None) -> BoardEvent:
    """Return the event as it would be on the board before it was turned."""
    if view is None:
        return event

    def back(at: Point) -> Point:
        x, y = _undone((at[0] - 0.5, at[1] - 0.5), view)
        return x + 0.5, y + 0.5

    match event:
        case Tap() | Hover() | Locate():
            return replace(event, at=back(event.at))
        case Drag() | Slide():
            return replace(event, start=back(event.start), at=back(event.at))
        case Command(name) if name in DIRECTIONS:
            way = _undone(DIRECTIONS[name], view)
            return replace(event, name=min(DIRECTIONS, key=lambda to: dist(DIRECTIONS[to], way)))
    return event


def _undone(offset: Point, view: View) -> Point:
    x, y = -offset[0] if view.mirrored else offset[0], offset[1]
    turn = radians(-view.degrees)
    return x * cos(turn) - y * sin(turn), x * sin(turn) + y * cos(turn)
