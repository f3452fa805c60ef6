"""The frame round Edgecut's window: goal edges, coordinates, and arrows to what is out of view.

The frame is 100 units wide and stays still while the board moves behind it.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, floor

from ishiban.games.position import BLACK, WHITE
from ishiban.games.square import Square
from ishiban.ui.board.camera import Camera
from ishiban.ui.board.events import Point
from ishiban.ui.board.pen import between, cased, chevron, n
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.words import Words
from ishiban.ui.games.edgecut.marks import WIDE

MARGIN = 4.4
FIELD = 100 - 2 * MARGIN
BAR = 3.7
_NEAR, _FAR = MARGIN - BAR / 2, 100 - MARGIN + BAR / 2


@lru_cache(maxsize=8)
def frame(board: Square, camera: Camera, coordinates: bool, words: Words) -> Element:
    """A goal edge is solid where the board's true edge is in view, and pale where it is not."""
    last = board.size - camera.span - 0.05
    return h(
        "g",
        h("rect.frame", width=100, height=100, rx=1.8),
        _bar("black", camera.top < 0.05, MARGIN, MARGIN - BAR),
        _bar("black", camera.top > last, MARGIN, 100 - MARGIN),
        _bar("white", camera.left < 0.05, MARGIN - BAR, MARGIN),
        _bar("white", camera.left > last, 100 - MARGIN, MARGIN),
        _goal_names(words, coordinates),
        _rulers(board, camera) if coordinates else None,
        h("rect.field", x=MARGIN, y=MARGIN, width=n(FIELD), height=n(FIELD)),
        aria_hidden=True,
    )


def _bar(colour: str, reached: bool, x: float, y: float) -> Element:
    wide, high = (FIELD, BAR) if colour == "black" else (BAR, FIELD)
    kind = f"rect.goal.{colour}" + ("" if reached else ".beyond")
    return h(kind, x=n(x), y=n(y), width=n(wide), height=n(high), rx=0.5)


def _label(kind: str, at: Point, content: str, turn: int = 0) -> Element:
    placed = f"translate({n(at[0])} {n(at[1])})rotate({turn})scale(.1)"
    return h(f"text.ruler.{kind}", content, dy=".35em", transform=placed)


@lru_cache(maxsize=4)
def _goal_names(words: Words, coordinates: bool) -> Element:
    """Name each colour's edges, and point outward along the bars that carry no coordinates."""
    sides = [(BLACK, (0, -1)), (WHITE, (1, 0))]
    if not coordinates:
        sides += [(BLACK, (0, 1)), (WHITE, (-1, 0))]
    drawn = []
    for colour, (dx, dy) in sides:
        kind, reach = "black" if colour == BLACK else "white", _FAR - 50
        name = words("board.goal", colour=words.colour(colour))
        drawn.append(_label(f"name.{kind}", (50 + dx * reach, 50 + dy * reach), name, 90 * dx))
        tips = [
            (50 + dx * (reach + 0.45) + dy * along, 50 + dy * (reach + 0.45) + dx * along)
            for along in (-40, -32, -24, -16, 16, 24, 32, 40)
        ]
        arrows = "".join(chevron((x - dx, y - dy), (x, y), 0.9) for x, y in tips)
        drawn.append(h(f"path.outward.{kind}", d=arrows))
    return h("g", drawn)


def _rulers(board: Square, camera: Camera) -> Element:
    def along(start: float) -> Iterable[tuple[int, float]]:
        for index in range(ceil(start - 0.35), floor(start + camera.span - 0.65) + 1):
            yield index, MARGIN + (index + 0.5 - start) / camera.span * FIELD

    def minor(count: int) -> str:
        """A small board with a wide view labels only every second line."""
        return ".minor" if count % 2 and camera.span > WIDE else ""

    size = board.size
    columns = [
        _label(f"black{minor(i)}", (x, _FAR), board.columns[i]) for i, x in along(camera.left)
    ]
    rows = [
        _label(f"white{minor(size - 1 - i)}", (_NEAR, y), str(size - i))
        for i, y in along(camera.top)
    ]
    return h("g", h("g", columns), h("g", rows))


def signpost(kind: str, camera: Camera, place: Point) -> Element | None:
    """Point from the edge of the window at a place that lies beyond it."""
    if camera.shows(place):
        return None
    x, y = (MARGIN + share * FIELD for share in camera.window(place))
    middle, reach = (50.0, 50.0), max(abs(x - 50), abs(y - 50))
    tips = (between(middle, (x, y), (FIELD / 2 - back) / reach) for back in (0.5, 3.5))
    return cased(f"signpost.{kind}", "".join(chevron(middle, tip, 2.6) for tip in tips), 1.1)
