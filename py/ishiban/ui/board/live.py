"""The board that is played on, with the tray of controls beside it."""

from dataclasses import replace
from functools import lru_cache

from ishiban.games.position import COLOUR_NAMES
from ishiban.ui.board.camera import Camera, whole
from ishiban.ui.board.descriptor import Painter, painter_of, surface_of
from ishiban.ui.board.grid import cell_id
from ishiban.ui.board.orientation import oriented, settings_for
from ishiban.ui.board.state import BoardState
from ishiban.ui.board.tray import questions, tray
from ishiban.ui.core.icons import icon
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.settings import Settings
from ishiban.ui.core.words import Words


@lru_cache(maxsize=1)
def board_box(
    scene: Scene, board: BoardState, settings: Settings, words: Words, coming: Scene | None
) -> Element:
    """The page's patch leaves the inside of this box to the board's own. Both ask for it."""
    if scene.covered:
        content = h("div.board-cover", icon("pause"), h("p", words("board.covered")))
    else:
        content = board_view(scene, board, settings, words, coming)
    return h("div.board-box", content, key=scene.game.name, data_own_root=True)


@lru_cache(maxsize=1)
def _inset(painter: Painter, scene: Scene, camera: Camera | None) -> Element | None:
    inset = painter.inset(scene, BoardState(camera=camera))
    return inset and oriented(inset, scene.view)


@lru_cache(maxsize=1)
def _resting(
    scene: Scene, board: BoardState, settings: Settings, words: Words
) -> tuple[Element, Element]:
    """Return the drawing and the tray."""
    painter = painter_of(scene.game.name, settings.turned)
    zoomable = surface_of(scene.game.name, settings.turned).zoomable
    content = painter.draw(scene, board, settings, words)
    drawn = h("svg.diagram", content, viewBox=painter.view_box, role="none")
    inset = _inset(painter, scene, board.camera) if zoomable else None
    return oriented(drawn, scene.view), tray(scene, board, settings, words, inset)


def _motion(painter: Painter, scene: Scene, board: BoardState, ahead: bool) -> Element | None:
    """Sliding stones stay in sight for as long as they are `ahead` of the drawing."""
    moving = painter.motion(scene, replace(board, advanced=True) if ahead else board)
    if moving is None:
        return None
    kind = "svg.diagram.motion.ahead" if ahead else "svg.diagram.motion"
    return oriented(h(kind, moving, viewBox=painter.view_box, aria_hidden=True), scene.view)


def board_view(
    scene: Scene, board: BoardState, settings: Settings, words: Words, coming: Scene | None = None
) -> Element:
    """The move that leads to a `coming` scene is shown over this one, which costs very little."""
    game, position, settings = scene.game, scene.position, settings_for(scene, settings)
    surface, latest = surface_of(game.name, settings.turned), coming or scene
    camera = board.camera or whole(surface.extent)
    mover = position.colours[position.seat] if position.seat is not None else None
    states = {
        game.family: True,
        f"by-{board.pointer.value}": True,
        "turned": settings.turned,
        "zoomable": surface.zoomable,
        "zoomed": board.camera is not None,
        "playable": scene.playable or scene.editing,
        "dragging": board.dragging or board.grip is not None,
        f"{COLOUR_NAMES[mover or 0]}-to-play": scene.playable and not scene.editing,
    }
    drawn, controls = _resting(scene, board, settings, words)
    return h(
        ".".join(["div.board", *(name for name, holds in states.items() if holds)]),
        h(
            "div.board-surface",
            drawn,
            _motion(painter_of(game.name, settings.turned), latest, board, coming is not None),
            role="grid",
            tabindex=0,
            aria_label=words("board.name"),
            aria_describedby="board-help",
            aria_rowcount=len(game.rows),
            aria_colcount=max(map(len, game.rows)),
            aria_activedescendant=cell_id(surface.middle if board.cursor is None else board.cursor),
            data_tracking=board.selection is not None
            and f"{camera.left} {camera.top} {camera.span}",
        ),
        controls,
        questions(words),
        key=game.name,
        data_stamp=f"{len(latest.moves)}.{latest.position.seat}.{latest.playable:d}",
    )
