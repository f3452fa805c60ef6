"""Pasted text that is not quite a game: moves for the one on show, or another site's address."""

import re
from dataclasses import dataclass, replace

from ishiban.games.game import move_name, play
from ishiban.games.refusal import Refusal
from ishiban.records.formats.characters import fold
from ishiban.records.formats.text.tokens import read_moves
from ishiban.ui.core import routes
from ishiban.ui.core.actions import Action
from ishiban.ui.core.controls import button, dialog
from ishiban.ui.core.effects import Focus
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.state import Dialog, State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words

OPEN_AS_GAME = Action("open-as-game", "")

_LONGEST = 800
_ADDRESS = r"(?:https?://|www\.|[-a-z0-9]{2,63}+\.[a-z]{2,6}+/)[^\s#]*+(?!#)"


@dataclass(frozen=True, slots=True)
class MovesOffer(Dialog):
    is_menu = True
    moves: str


@dataclass(frozen=True, slots=True)
class EntryOffer(Dialog):
    is_menu = True


def moves_offered(state: State, text: str) -> State | None:
    """Offer bare moves in the game on show, or return None if they are not meant for it.

    One move always is, so if it cannot be played this raises Refusal.
    """
    scene = state.scene
    if scene is None or scene.editing or not (scene.playable or state.screen.plays):
        return None
    if len(text) > _LONGEST:
        return None
    try:
        moves = read_moves(scene.game, text)
    except Refusal:
        return None
    if not moves or (len(moves) > 1 and re.match(r"\W*+第?0*1(?![0-9])", fold(text))):
        return None
    position = scene.position
    try:
        for move in moves:
            position = play(scene.game, position, move)
    except Refusal:
        if len(moves) > 1:
            return None
        raise
    offer = MovesOffer(" ".join(move_name(scene.game, move) for move in moves))
    return replace(state, dialog=offer).asking(Focus("dialog .primary"))


def is_foreign_address(state: State, text: str) -> bool:
    """Say whether a short text points at another site. One of ours has lost its game."""
    ours = [url.partition("//")[2] for url in (state.device.address, state.device.public_url)]
    found = re.search(_ADDRESS, fold(text)) if len(text) < 2000 else None
    return bool(found) and not any(url and url.rstrip("/") in text for url in ours)


@view_of(MovesOffer)
def _moves_view(state: State, offer: MovesOffer, words: Words) -> Element:
    several = " " in offer.moves
    return dialog(
        words("paste.title"),
        words("common.close"),
        h("p", words("paste.ask", moves=offer.moves)),
        h(
            "div.row.even",
            button(words("paste.play"), routes.MOVE(offer.moves), look="primary"),
            button(words("paste.as_game"), OPEN_AS_GAME(offer.moves))
            if several
            else button(words("common.cancel"), routes.CLOSE()),
        ),
    )


@view_of(EntryOffer)
def _entry_view(state: State, _: EntryOffer, words: Words) -> Element:
    return dialog(
        words("address.title"),
        words("common.close"),
        h("p", words("address.why")),
        h("p.note", words("address.log")),
        button(words("entry.title"), routes.ENTER("new"), symbol="edit", look="primary"),
    )
