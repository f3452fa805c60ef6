"""The board that is played on, with the tray of controls beside it."""

from functools import lru_cache

from ishiban.app.board import BoardState
from ishiban.app.board.camera import whole
from ishiban.app.board.surface import surface_of
from ishiban.app.scene import Scene
from ishiban.app.settings import Settings
from ishiban.games.position import COLOUR_NAMES
from ishiban.views.board.grid import cell_id
from ishiban.views.board.painter import painter_of
from ishiban.views.board.tray import questions, tray
from ishiban.views.markup import Element, h
from ishiban.views.words import Words


@lru_cache(maxsize=2)
def board_view(scene: Scene, board: BoardState, settings: Settings, words: Words) -> Element:
    game, position = scene.game, scene.position
    surface, painter = (
        surface_of(game.name, settings.turned),
        painter_of(game.name, settings.turned),
    )
    camera = board.camera or whole(surface.extent)
    mover = position.colours[position.seat] if position.seat is not None else None
    states = {
        game.family: True,
        f"by-{board.pointer.value}": True,
        "zoomable": surface.zoomable,
        "zoomed": board.camera is not None,
        "playable": scene.playable or scene.editing,
        "dragging": board.dragging or board.grip is not None,
        f"{COLOUR_NAMES[mover or 0]}-to-play": scene.playable and not scene.editing,
    }
    drawn = h(
        "svg.diagram",
        painter.draw(scene, board, settings, words),
        viewBox=painter.view_box,
        role="none",
    )
    return h(
        ".".join(["div.board", *(name for name, holds in states.items() if holds)]),
        h(
            "div.board-surface",
            drawn,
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
        tray(
            scene, board, settings, words, painter.inset(scene, board) if surface.zoomable else None
        ),
        questions(words),
        key=game.name,
        data_stamp=f"{len(scene.moves)}.{position.seat}.{scene.playable:d}",
    )
