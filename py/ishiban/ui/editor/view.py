"""The position editor."""

from ishiban.games.catalogue import options_of
from ishiban.games.position import EMPTY
from ishiban.games.setup import write_setup
from ishiban.ui.board import stone_icon
from ishiban.ui.common.layout import move_box, status, table
from ishiban.ui.core.controls import button, choices, switch
from ishiban.ui.core.icons import icon
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.routes import (
    PLAY_ON,
    RULES,
    UNDO,
)
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.editor.state import ANALYSE_SETUP, BRUSH, OUT, RESET, SETUP, SWAPPED, TURN, Editor
from ishiban.ui.lineup.api import rules_fields


@view_of(Editor)
def editor_view(state: State, editor: Editor, words: Words) -> Element:
    problem = editor.problem
    if problem:
        told = status(words("editor.impossible"), words.of(problem), tone="bad")
    elif not editor.counts_fit:
        colours, stones = editor.game.start.colours, editor.position.stones
        counts = " · ".join(f"{words.colour(c)} {stones.count(c)}" for c in colours)
        told = status(counts, words("editor.counts"))
    else:
        told = status(
            words("editor.title"), words("editor.paint" if editor.brushes else "editor.flip")
        )
    done = h(
        "div.row.even",
        button(words("editor.analyse"), ANALYSE_SETUP(), symbol="analyse", look="primary"),
        button(words("new.from_here"), PLAY_ON(), symbol="play"),
    )
    panel = (
        done,
        h("section.card", _players(editor, words), aria_label=words("editor.turn")),
        h(
            "section.card.study-rules",
            rules_fields(editor.game, RULES, words),
            aria_label=words("common.rules"),
        ),
        move_box(editor.game.family, words),
        _text(editor, words),
    )
    tools = (
        _brushes(editor, words),
        button(
            words("study.undo"), UNDO(), symbol="undo", look="tool" + ".dim" * (not editor.earlier)
        ),
        button(words("editor.reset"), RESET(), symbol="rematch", look="tool"),
    )
    return table(state, words, title=words("editor.title"), status=told, tools=tools, panel=panel)


def _brushes(editor: Editor, words: Words) -> Element | None:
    if not editor.brushes:
        return None
    options = [
        (str(c), (icon("close"), words("editor.erase")) if c == EMPTY else _stone(c, words))
        for c in editor.brushes
    ]
    return h(
        "div.brushes", choices(words("editor.brush"), BRUSH, "brush", options, str(editor.brush))
    )


def _stone(colour: int, words: Words) -> Child:
    return stone_icon(colour), words.colour(colour)


def _players(editor: Editor, words: Words) -> Child:
    game, position = editor.game, editor.position
    colours = game.start.colours
    on_turn = str(position.colours[position.seat or 0])
    options = [(str(colour), _stone(colour, words)) for colour in colours]
    switches = [
        switch(words("editor.out", colour=words.colour(c)), OUT, str(seat), seat in position.out)
        for seat, c in enumerate(colours if len(colours) > 2 else ())
    ]
    if "-swap" in options_of(game).values():
        switches.append(
            switch(words("editor.swapped"), SWAPPED, "swapped", position.colours != colours)
        )
    turn = choices(words("editor.turn"), TURN, "turn", options, on_turn)
    return turn, h("div", switches) if switches else None


def _text(editor: Editor, words: Words) -> Element:
    field = h(
        "input",
        type="text",
        id="setup-text",
        value=write_setup(editor.game, editor.position),
        autocomplete="off",
        autocapitalize="none",
        spellcheck="false",
    )
    load = h("button.button", words("editor.load"), type="submit")
    return h(
        "form.stack.setup-text",
        h("label.note", words("editor.text"), for_="setup-text"),
        h("div.move-box", field, load),
        data_submit=SETUP.name,
    )
