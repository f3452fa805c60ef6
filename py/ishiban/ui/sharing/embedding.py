"""The dialog that gives the code for an article: a frame, or a self-contained file."""

from dataclasses import dataclass, replace

from ishiban.games.refusal import Refusal
from ishiban.records.formats.file_name import file_name
from ishiban.records.model.match import Match
from ishiban.records.model.record import ROOT
from ishiban.ui.common.links import Link, game_link
from ishiban.ui.common.viewer import caption
from ishiban.ui.core.actions import Action, Field
from ishiban.ui.core.controls import button, choices, dialog
from ishiban.ui.core.effects import Copy, Download
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.matches import in_hand
from ishiban.ui.core.routes import COPY
from ishiban.ui.core.state import Dialog, State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words, words_for
from ishiban.ui.sharing.look import Look
from ishiban.ui.sharing.stepper import frame_code, stepper_html

EMBEDDING = Action("embedding", 0)
"""Open the dialog on a node of the game in hand."""
OPENS_AT = Action("opens-at", Field())
STEPPER = Action("stepper", "")


@dataclass(frozen=True, slots=True)
class Embedding(Dialog):
    match: Match
    viewed: int
    node: int = ROOT
    """Where the reader starts."""

    def link(self, state: State) -> Link | None:
        try:
            return game_link(state.device, self.match, self.node)
        except Refusal:
            return None


@EMBEDDING.anywhere
def _embedding(state: State, node: int) -> State:
    return replace(state, dialog=Embedding(in_hand(state), node))


@OPENS_AT.on(Embedding)
def _opens_at(state: State, shown: Embedding, field: Field) -> State:
    return replace(state, dialog=replace(shown, node=shown.viewed if field.value else ROOT))


@STEPPER.on(Embedding)
def _stepper(state: State, shown: Embedding, form: str) -> State:
    """The dialog closes first, as it would hide both the news and a refusal."""
    match, link, words = shown.match, shown.link(state), words_for(state.language)
    state = replace(state, dialog=None)
    url = link.url if link and link.reachable else ""
    try:
        html = stepper_html(match, shown.node, Look(turned=state.settings.turned), url, words)
    except Refusal as refusal:
        return replace(state, alert=refusal)
    if form == "snippet":
        return state.asking(Copy(frame_code(html, caption(match, words), inline=True)))
    return state.asking(Download(file_name(match, ".html"), "text/html", html))


@view_of(Embedding)
def embedding_view(state: State, shown: Embedding, words: Words) -> Element:
    link, ply = shown.link(state), shown.match.record[shown.viewed].ply
    places = [("", words("embedding.at_start")), ("viewed", words("embedding.at_move", n=ply))]
    chosen = "viewed" if shown.node else ""
    return dialog(
        words("embedding.title"),
        words("common.close"),
        choices(words("embedding.opens"), OPENS_AT, "opens", places, chosen) if ply else None,
        h(
            "section.stack",
            h("h3", words("embedding.frame")),
            code_field(link, caption(shown.match, words), words)
            if link
            else h("p.note", words("share.too_large")),
        ),
        h(
            "section.stack",
            h("h3", words("embedding.alone")),
            h("p.note", words("embedding.alone_note")),
            h(
                "div.row.even",
                button(words("embedding.copy_snippet"), STEPPER("snippet"), symbol="copy"),
                button(words("embedding.save"), STEPPER("file"), symbol="download"),
            ),
        ),
    )


def code_field(link: Link, title: str, words: Words) -> Child:
    code = frame_code(f"{link.url}&embed=1", title)
    label = words("embedding.code")
    field = h(
        "input", type="text", readonly=True, value=code, data_embed_code=True, aria_label=label
    )
    return (
        h("div.move-box", field, button(words("embedding.copy"), COPY(code))),
        None if link.reachable else h("p.note", words("embedding.local")),
    )
