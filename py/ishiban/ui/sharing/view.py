"""The share panel."""

from ishiban.games.refusal import Refusal
from ishiban.records.model.match import Match
from ishiban.ui.common.layout import link_field
from ishiban.ui.common.links import game_link
from ishiban.ui.core.controls import button, text_field
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words
from ishiban.ui.sharing.actions import CLOSE_SHARE, COPY_RECORD, SAVE_RECORD, TITLE
from ishiban.ui.sharing.api import SHARE_PANEL
from ishiban.ui.sharing.composing import COMPOSE
from ishiban.ui.sharing.embedding import EMBEDDING
from ishiban.ui.sharing.pictures import PICTURES, may_consult

_LONGEST_IN_CHATS = 2000


@SHARE_PANEL.provide
def share_panel(state: State, match: Match, node: int, words: Words) -> Element | None:
    link, too_long = _link(state, match, node, words)
    covered = bool(state.scene and state.scene.covered)
    composes = may_consult(state) and not match.record[node].position.over
    return h(
        "section.card.share",
        h(
            "div.card-head",
            h("h2", words("share.title")),
            button(words("common.close"), CLOSE_SHARE(), symbol="close", look="bare"),
        ),
        text_field(words("share.name"), TITLE, "name", match.name) if match.study else None,
        h("div.stack", link),
        h(
            "div.row",
            button(words("share.copy_record"), COPY_RECORD(), symbol="copy"),
            button(
                words("share.save_record"),
                SAVE_RECORD(),
                symbol="download",
                look="primary" * too_long,
            ),
            button(words("share.pictures"), PICTURES(node), symbol="picture", off=covered),
            button(words("share.embed"), EMBEDDING(node), symbol="embed"),
            button(words("share.compose"), COMPOSE(node), symbol="puzzle") if composes else None,
        ),
    )


def _link(state: State, match: Match, node: int, words: Words) -> tuple[Child, bool]:
    """Return the link with what there is to say of it, and whether the file is the better way."""
    try:
        link = game_link(state.device, match, node)
    except Refusal:
        return h("p.note.warning", words("share.too_large")), True
    if len(link.url) > _LONGEST_IN_CHATS:
        warning = words("share.long", n=f"{len(link.url):,}")
        return (link_field(link, words), h("p.note.warning", warning)), True
    whole = h("p.note", words("share.whole")) if match.study and link.reachable else None
    return (link_field(link, words), whole), False
