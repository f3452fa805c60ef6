"""What the analysis board and the review both show."""

from collections.abc import Sequence

from ishiban.app.state import State
from ishiban.games.game import Game
from ishiban.views.controls import button
from ishiban.views.markup import Element
from ishiban.views.names import move_label
from ishiban.views.words import Words


def line_text(game: Game, moves: Sequence[int], words: Words) -> str:
    return " ".join(move_label(game, move, words) for move in moves)


def aids_button(state: State, words: Words, look: str = "") -> Element:
    on = state.settings.study_aids
    value = "study_aids=" if on else "study_aids=on"
    return button(words("play.aids"), "set", value, symbol="eye", look=look, pressed=on)
