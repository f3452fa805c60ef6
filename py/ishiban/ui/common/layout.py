"""The layout and parts shared by every screen that has a board."""

from functools import cache

from ishiban.games.game import move_name
from ishiban.records.model.match import Match
from ishiban.ui.board import BoardState, aids_legend, board_box, stone_icon
from ishiban.ui.common.links import Link
from ishiban.ui.core.controls import button, meter
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.routes import COPY, MOVE, TOGGLE
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words
from ishiban.ui.sharing.api import SHARE_PANEL, Sharing


def table(
    state: State,
    words: Words,
    *,
    title: str,
    status: Element,
    tools: Child,
    panel: Child,
    bars: tuple[Child, Child] | None = None,
) -> Element:
    """Lay out a screen. The stage always fits the window; the panel may scroll.

    `bars` stand at the board's far and near edge.
    """
    scene = state.scene
    assert scene is not None
    stage = h(
        "div.stage",
        status,
        bars and h("div.bars.far", bars[0]),
        board_box(scene, state[BoardState], state.settings, words, None),
        bars and h("div.bars.near", bars[1]),
        h("div.tools", tools, role="group", aria_label=words("table.tools")),
    )
    return h(
        "div.table.seated" if bars else "div.table",
        h("h1.table-title", title),
        stage,
        h("div.panel", aids_legend(scene, words), panel),
        data_family=scene.game.family,
    )


def status(
    headline: str,
    detail: str = "",
    *,
    colour: int | None = None,
    tone: str = "",
    aside: Child = None,
    progress: tuple[float, str] | None = None,
) -> Element:
    """Make the two lines above the board, whose height never changes.

    `tone` is `good` or `bad`, `aside` a button or two, and `progress` a share and its label.
    """
    return h(
        f"div.status.{tone}",
        None if colour is None else stone_icon(colour),
        h("div.status-text", h("p.headline", headline), h("p.detail", detail)),
        h("div.status-aside", aside),
        meter(*progress) if progress else None,
    )


def declarations(scene: Scene | None, words: Words) -> list[Element]:
    """Make a button for each legal move that touches no cell."""
    if scene is None or not scene.playable:
        return []
    moves = scene.game.declarations(scene.position)
    names = [move_name(scene.game, move) for move in moves]
    return [button(words(f"move.{name}"), MOVE(name), look="primary") for name in names]


def aids_tool(setting: str, on: bool, words: Words) -> Element:
    return button(words("play.aids"), TOGGLE(setting), symbol="eye", look="tool", pressed=on)


@cache
def move_box(family: str, words: Words) -> Element:
    """Make the field for typed moves. Its pasted line breaks become spaces, so records fit too."""
    field = h(
        "input",
        type="text",
        data_move_input=True,
        aria_label=words("table.type_move"),
        placeholder=words(f"table.type_move.{family}"),
        autocomplete="off",
        autocapitalize="none",
        spellcheck="false",
        enterkeyhint="go",
    )
    send = h("button.button", words("table.play_typed"), type="submit")
    return h("form.move-box", field, send, data_submit=MOVE.name)


def url_box(link: Link, label: str) -> Element:
    return h(
        "input", type="text", readonly=True, value=link.url, data_share_url=True, aria_label=label
    )


def link_field(link: Link, words: Words) -> list[Element | None]:
    field = url_box(link, words("share.link"))
    copy = button(words("share.copy_link"), COPY(link.url), look="primary")
    return [
        h("div.move-box", field, copy),
        None if link.reachable else h("p.note", words("share.local")),
    ]


def share_panel(state: State, match: Match, node: int, words: Words) -> Element | None:
    return SHARE_PANEL.call(state, match, node, words) if state[Sharing].open else None
