"""The viewer for a frame in another page. It keeps no game in hand, so nothing is saved."""

from dataclasses import dataclass, replace

from ishiban.games.refusal import Refusal
from ishiban.records.formats.links.fragments import read_fragment
from ishiban.records.model.match import Match
from ishiban.records.model.reasons import BadLink
from ishiban.ui.board import picture
from ishiban.ui.common.links import game_link, link_to, puzzle_in
from ishiban.ui.common.viewer import viewer, way_in
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.routes import EMBED, GOTO, PUZZLE
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.state import Screen, State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.embed.api import EMBED_FOOTER


@dataclass(frozen=True, slots=True)
class Viewer(Screen):
    match: Match
    node: int

    def scene(self, state: State) -> Scene:
        record = self.match.record
        here = record[self.node]
        return Scene(record.game, here.position, record.moves_to(self.node), sketch=here.marks)

    def stepped(self, state: State, steps: int) -> State:
        record = self.match.record
        line = record.path_to(record.end(self.node))
        node = line[max(0, min(record[self.node].ply + steps, len(line) - 1))]
        return state.showing(replace(self, node=node))


@dataclass(frozen=True, slots=True)
class Unopened(Screen):
    why: Refusal | None = None

    def phase(self, state: State) -> str:
        return "error"


@EMBED.anywhere
def _embed(state: State, fragment: str) -> State:
    try:
        if (puzzle_id := puzzle_in(fragment)) is not None:
            state = state.then(PUZZLE(puzzle_id))
            return state if state.alert is None else state.showing(Unopened())
        opened = read_fragment(fragment)
        if opened is None:
            raise Refusal(BadLink.LINK_EMPTY)
    except Refusal as refusal:
        return state.showing(Unopened(refusal))
    return state.showing(Viewer(opened.match("", state.now), opened.node))


@GOTO.on(Viewer)
def _goto(state: State, screen: Viewer, node: int) -> State:
    return state.showing(replace(screen, node=node))


def _own_url(state: State) -> str:
    keys = (key for key in state.device.embed.split("&") if not key.startswith("embed="))
    return link_to(state.device, "&".join(keys)).url


@view_of(Viewer)
def viewer_view(state: State, screen: Viewer, words: Words) -> Element:
    assert state.scene is not None
    try:
        url = game_link(state.device, screen.match, screen.node).url
    except Refusal:
        url = _own_url(state)
    return viewer(
        screen.match, screen.node, picture(state.scene, state.settings, words), url, words
    )


@view_of(Unopened)
def unopened_view(state: State, screen: Unopened, words: Words) -> Element:
    return h("div.page", h("p", words.of(screen.why), role="alert") if screen.why else None)


@EMBED_FOOTER.provide
def footer(state: State, words: Words) -> Element | None:
    """A puzzle has the app's own screen, which lacks the viewer's way into the app."""
    if isinstance(state.screen, Viewer):
        return None
    return h("footer.embed-bar", way_in(_own_url(state), words))
