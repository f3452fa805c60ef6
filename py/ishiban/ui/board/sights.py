"""Where the last move was, for the eye and for the camera."""

from ishiban.games.game import move_cells
from ishiban.ui.board.events import Point
from ishiban.ui.board.surface import Surface
from ishiban.ui.core.scene import Scene


def last_cells(scene: Scene) -> tuple[int, ...]:
    return move_cells(scene.game, scene.moves[-1]) if scene.moves else ()


def focus_of(scene: Scene, surface: Surface) -> Point:
    """Return the place that is most worth a closer look: the last move, or else the middle."""
    places = [surface.centre(cell) for cell in last_cells(scene)]
    xs, ys = zip(*places or [(surface.extent / 2, surface.extent / 2)], strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)
