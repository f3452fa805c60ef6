"""The card of a warning. It covers the status and the tools, so the board stays where it is."""

from ishiban.ui.core.advice import Advice
from ishiban.ui.core.controls import button
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.routes import PLAY_ON, RETRACT
from ishiban.ui.core.words import Words
from ishiban.ui.tutor.api import WARN, WARNING_CARD


@WARNING_CARD.provide
def _card(warning: Advice, words: Words) -> Element:
    return h(
        "div.warning",
        h("p.headline", words.of(warning.title or "")),
        h("p.detail", words.joined(*map(words.of, warning.said))),
        h(
            "div.row",
            button(words("tutor.take_back"), RETRACT(), look="primary"),
            button(words("tutor.play_on"), PLAY_ON()),
            button(words("tutor.turn_off"), WARN(), look="quiet"),
        ),
        data_warning=True,
    )
