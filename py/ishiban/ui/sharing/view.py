"""The share panel."""

from ishiban.records.match import Match
from ishiban.ui.common.layout import SHARE_PANEL, link_field
from ishiban.ui.common.links import game_link
from ishiban.ui.core.controls import button
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words
from ishiban.ui.sharing.actions import CLOSE_SHARE, COPY_RECORD, PICTURE, SAVE_RECORD


@SHARE_PANEL.provide
def share_panel(state: State, match: Match, node: int, words: Words) -> Element | None:
    return h(
        "section.card.share",
        h(
            "div.card-head",
            h("h2", words("share.title")),
            button(words("common.close"), CLOSE_SHARE(), symbol="close", look="bare"),
        ),
        link_field(game_link(state.device, match, node), words),
        h(
            "div.row",
            button(words("share.copy_record"), COPY_RECORD(), symbol="copy"),
            button(words("share.save_record"), SAVE_RECORD(), symbol="download"),
            button(words("share.picture", form="SVG"), PICTURE("svg"), symbol="download"),
            button(words("share.picture", form="PNG"), PICTURE("png"), symbol="download"),
        ),
    )
