"""The board's buttons. Each has a key too, so they stay out of the tab order."""

from functools import lru_cache

from ishiban.games.game import move_name
from ishiban.ui.board.camera import CLOSEST
from ishiban.ui.board.state import BoardState
from ishiban.ui.core.markup import Child, Element, Value, h
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.settings import Settings
from ishiban.ui.core.words import Words

_TOOLS = {
    "zoom-out": ("board.zoom_out", "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 20 20M8 10.5h5"),
    "zoom-in": (
        "board.zoom_in",
        "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 20 20M8 10.5h5M10.5 8v5",
    ),
    "fit": ("board.fit", "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"),
    "last": (
        "board.last",
        "M12 5a7 7 0 1 0 .01 0M12 2v3M12 19v3M2 12h3M19 12h3M12 10.5a1.5 1.5 0 1 0 .01 0",
    ),
}


def _button(name: str, content: Child, enabled: bool = True, **attributes: Value) -> Element:
    """A button that is out of use keeps its place and any focus."""
    return h(
        f"button.board-{name}",
        content,
        type="button",
        tabindex=-1,
        data_board=name,
        aria_disabled=not enabled,
        **attributes,
    )


def _tool(name: str, enabled: bool, words: Words) -> Element:
    key, shape = _TOOLS[name]
    icon = h("svg", h("path", d=shape), viewBox="0 0 24 24", aria_hidden=True)
    return _button(name, icon, enabled, aria_label=words(key), title=words(key))


def tray(
    scene: Scene, board: BoardState, settings: Settings, words: Words, inset: Element | None
) -> Element:
    """Only a board that zooms has an inset, and with it the tools to zoom."""
    camera, pending = board.camera, board.pending is not None
    enabled = {
        "zoom-out": camera is not None,
        "zoom-in": camera is None or camera.span > CLOSEST,
        "fit": camera is not None,
        "last": bool(scene.moves),
    }
    expected = pending or (settings.confirm == "always" and not scene.editing)
    return h(
        "div.board-tray",
        h(
            "div.board-controls",
            inset and h("div.board-inset", inset, aria_hidden=True),
            inset and h("div.board-tools", [_tool(*tool, words) for tool in enabled.items()]),
            h("p.board-hint", _hint(scene, board, words) if inset else None, aria_hidden=True),
            _decision(pending, board.selection is not None, words),
            data_choosing=pending or board.selection is not None,
            data_confirm="now" if expected else settings.confirm or "touch",
        ),
    )


def _decision(pending: bool, selected: bool, words: Words) -> Element:
    return h(
        "div.board-decision",
        _button("cancel", words("board.cancel"), pending or selected),
        _button("confirm", words("board.confirm"), pending),
    )


def _hint(scene: Scene, board: BoardState, words: Words) -> Child:
    if board.pending is not None:
        return h("strong", move_name(scene.game, board.pending))
    if board.selection is not None:
        return words("board.hint.partner")
    if not scene.playable:
        return None
    if board.camera is not None:
        return words("board.hint.stone")
    return (
        h("span.for-touch", words("board.hint.aim")),
        h("span.for-mouse", words("board.hint.drag")),
    )


@lru_cache(maxsize=2)
def questions(words: Words) -> Element:
    """What the letter keys ask, for a screen reader that has no keyboard."""
    return h(
        "div.unseen",
        h("p", words("board.help"), id="board-help", hidden=True),
        _button("last", words("board.ask.last")),
        _button("moves", words("board.ask.moves")),
        _button("row", words("board.ask.row")),
        _button("threats", words("board.ask.threats")),
    )
