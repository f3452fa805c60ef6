"""The layout and parts shared by every screen that has a board."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from ishiban.app.scene import Scene
from ishiban.app.sharing import Link, game_link
from ishiban.app.state import ALL_STEPS, State
from ishiban.app.update import shown_scene
from ishiban.games.game import Game, move_name
from ishiban.records.match import Match
from ishiban.views.board import aids_legend, board_view, stone_icon
from ishiban.views.controls import button, meter
from ishiban.views.markup import Child, Element, h
from ishiban.views.names import move_label
from ishiban.views.words import Words

_RUN = 18
"""Moves in a stretch of the move list: whole rows, for two seats or three."""


def table(
    state: State, words: Words, *, title: str, status: Element, tools: Child, panel: Child
) -> Element:
    """Lay out a screen. Status, board and tools always fit the window; the panel may scroll."""
    scene = shown_scene(state)
    assert scene is not None
    legend = aids_legend(scene, words) if scene.aids else None
    return h(
        "div.table",
        h("h1.table-title", title),
        status,
        h(
            "div.board-box",
            board_view(scene, state.board, state.settings, words),
            key=scene.game.name,
        ),
        h("div.tools", tools, role="group", aria_label=words("table.tools")),
        h("div.panel", legend, panel),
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


def declarations(scene: Scene, words: Words) -> list[Element]:
    """Make a button for each legal move that touches no cell."""
    moves = scene.game.declarations(scene.position) if scene.playable else ()
    names = [move_name(scene.game, move) for move in moves]
    return [button(words(f"move.{name}"), "move", name, look="primary") for name in names]


def stepper(words: Words, *, at_start: bool, at_end: bool) -> Element:
    steps = (
        ("first", -ALL_STEPS, at_start),
        ("back", -1, at_start),
        ("forward", 1, at_end),
        ("last", ALL_STEPS, at_end),
    )
    return h(
        "div.stepper",
        (
            button(words(f"step.{name}"), "step", str(count), symbol=name, look="bare", off=off)
            for name, count, off in steps
        ),
    )


def history(game: Game, moves: Sequence[int], shown: int, words: Words) -> Element:
    """Make the list of a line's moves, and the stepper."""
    return h(
        "section.card.history",
        move_list(game, moves, shown, words),
        stepper(words, at_start=shown == 0, at_end=shown == len(moves)),
        aria_label=words("play.moves"),
    )


def move_list(
    game: Game,
    moves: Sequence[int],
    shown: int,
    words: Words,
    glyphs: Mapping[int, Element] | None = None,
) -> Element:
    """Each move sends `goto` with its ply. `glyphs` follow the moves at their plies."""
    if not moves:
        return h("p.note.no-moves", words("play.no_moves"))
    marks = tuple((glyphs or {}).items())
    runs = [
        _run(
            game,
            tuple(moves[start : start + _RUN]),
            start,
            shown if start < max(shown, 1) <= start + _RUN else None,
            marks,
            words,
        )
        for start in range(0, len(moves), _RUN)
    ]
    seats = len(game.start.colours)
    return h("div.moves", runs, key=glyphs is None, data_steps=True, data_seats=seats)


@lru_cache(maxsize=64)
def _run(
    game: Game,
    moves: tuple[int, ...],
    start: int,
    shown: int | None,
    glyphs: tuple[tuple[int, Element], ...],
    words: Words,
) -> Element:
    """Make a stretch of the list. A move redraws and lays out only the stretch that it touches."""
    stop, after = None if shown is None else max(shown, 1), dict(glyphs)
    items = [
        move_button(game, move, ply, ply, words, ply == shown, ply == stop, after.get(ply))
        for ply, move in enumerate(moves, start + 1)
    ]
    return h("div", items)


@lru_cache(maxsize=2048)
def move_button(
    game: Game,
    move: int,
    ply: int,
    target: int,
    words: Words,
    shown: bool,
    tab_stop: bool,
    glyph: Element | None = None,
) -> Element:
    """Make an entry that sends `goto` with `target`. Ply 0 stands for the start of the game."""
    return h(
        "button",
        (h("small", f"{ply} "), move_label(game, move, words)) if ply else words("study.start"),
        glyph,
        type="button",
        data_action="goto",
        data_value=target,
        tabindex=0 if tab_stop else -1,
        aria_current="step" if shown else None,
    )


def aids_tool(setting: str, on: bool, words: Words) -> Element:
    value = f"{setting}=" if on else f"{setting}=on"
    return button(words("play.aids"), "set", value, symbol="eye", look="tool", pressed=on)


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
    return h("form.move-box", field, send, data_submit="move")


def link_field(link: Link, words: Words) -> list[Element | None]:
    field = h(
        "input",
        type="text",
        readonly=True,
        value=link.url,
        data_share_url=True,
        aria_label=words("share.link"),
    )
    copy = button(words("share.copy_link"), "copy", link.url, look="primary")
    return [
        h("div.move-box", field, copy),
        None if link.reachable else h("p.note", words("share.local")),
    ]


def share_panel(state: State, match: Match, node: int, words: Words) -> Element | None:
    if not state.sharing:
        return None
    return h(
        "section.card.share",
        h(
            "div.card-head",
            h("h2", words("share.title")),
            button(words("common.close"), "close-share", symbol="close", look="bare"),
        ),
        link_field(game_link(state.device, match, node), words),
        h(
            "div.row",
            button(words("share.copy_record"), "copy-record", symbol="copy"),
            button(words("share.save_record"), "save-record", symbol="download"),
            button(words("share.picture", form="SVG"), "picture", "svg", symbol="download"),
            button(words("share.picture", form="PNG"), "picture", "png", symbol="download"),
        ),
    )
