"""What the play screen offers the page around it."""

from math import ceil

from ishiban.ui.core.controls import button
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import time_label
from ishiban.ui.core.playing import in_play, is_running, readings
from ishiban.ui.core.routes import PLAY
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words


def running_clocks(state: State, words: Words) -> Element | None:
    """Show the clocks of the game in hand on the other screens, for as long as one runs."""
    match = in_play(state)
    if match is None or state.screen.plays or not is_running(match):
        return None
    faces = [
        h(
            "b" if seat == match.position.seat else "span",
            f"{words.colour(match.position.colours[seat])} {time_label(left)}",
            data_clock=seat,
            data_seconds=ceil(left),
        )
        for seat, left in enumerate(readings(match, state.elapsed))
    ]
    return h(
        "div.notice.info.ticking",
        h("p", faces, role="timer", aria_label=words("new.clock")),
        button(words("play.back"), PLAY(), look="quiet"),
    )
