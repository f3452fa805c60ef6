"""What the analysis board and the review both show."""

from collections.abc import Sequence
from functools import lru_cache

from ishiban.app.state import State
from ishiban.games.game import Game
from ishiban.views.controls import button
from ishiban.views.markup import Element, h
from ishiban.views.names import move_label
from ishiban.views.words import Words


def line_text(game: Game, moves: Sequence[int], words: Words) -> str:
    return " ".join(move_label(game, move, words) for move in moves)


@lru_cache(maxsize=2048)
def move_button(
    name: str, ply: int, node: int, shown: bool, tab_stop: bool, glyph: Element | None = None
) -> Element:
    """Make an entry of a move list, which sends `goto` with its node."""
    return h(
        "button",
        h("small", f"{ply} ") if ply else None,
        name,
        glyph,
        type="button",
        data_action="goto",
        data_value=node,
        tabindex=0 if tab_stop else -1,
        aria_current="step" if shown else None,
    )


def aids_button(state: State, words: Words) -> Element:
    on = state.settings.study_aids
    value = "study_aids=" if on else "study_aids=on"
    return button(words("play.aids"), "set", value, symbol="eye", look="tool", pressed=on)
