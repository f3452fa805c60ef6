"""The buttons that a game with friends adds to the play screen."""

from dataclasses import dataclass, replace

from ishiban.records.model.match import Match
from ishiban.remote import seating, taking_back
from ishiban.remote.message import link_fragment
from ishiban.remote.table import seat_of, table_of
from ishiban.ui.common.links import Link, link_to
from ishiban.ui.core.actions import Action, Field
from ishiban.ui.core.effects import Focus
from ishiban.ui.core.events import News
from ishiban.ui.core.matches import in_hand, revised
from ishiban.ui.core.names import rules_name
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.routes import FRIEND_REMATCH, SHARE, TAKE_BACK
from ishiban.ui.core.state import State
from ishiban.ui.core.words import words_for
from ishiban.ui.friends.arriving import Again
from ishiban.ui.friends.news import changed
from ishiban.ui.friends.state import (
    Encode,
    Friends,
    Offer,
    can_send,
    is_carried,
    is_inviting,
    needs_link,
)
from ishiban.ui.sharing.api import Sharing

SEND = Action("send", None)
CLOSE_LINK = Action("close-link", None)
ASK = Action("ask-back", "")
ANSWER = Action("answer-back", "")
CODE = Action("qr-code", None)
EXPORT = Action("export-game", None)
OWN_NAME = Action("own-name", Field())

_TO_BOARD = Focus(".board-surface")


def link_of(state: State, match: Match) -> Link:
    return link_to(state.device, link_fragment(match))


@SEND.anywhere
def _send(state: State, _: None) -> State:
    match, words = in_hand(state), words_for(state.language)
    state = state.then(SHARE())
    if not can_send(match):
        return state
    link, game = link_of(state, match), rules_name(match.record.game, words)
    n = match.record[match.record.end()].ply
    text = words(
        "friends.text.invitation" if is_inviting(match) else "friends.text", game=game, n=n
    )
    return state.asking(Offer(text, link.url, link.reachable))


@CLOSE_LINK.anywhere
def _close_link(state: State, _: None) -> State:
    return state.keeping(Sharing()).asking(Focus('[data-action="share"]'))


@TAKE_BACK.anywhere
def _take_back(state: State, _: None) -> State:
    match = in_hand(state)
    if taking_back.has_unsent_move(match):
        state = revised(state, taking_back.unplayed(match)).saying(phrase("told.undone"))
        return state.screen.caught_up(state)
    if taking_back.possible_ask(match):
        state = state.screen.caught_up(state).keeping(replace(state[Friends], asking=True))
        return state.asking(Focus('[data-action="ask-back"]:not([data-value])'))
    waiting = taking_back.open_ask(match)
    return state.telling(phrase("friends.asked" if waiting else "friends.no_take_back"))


@ASK.anywhere
def _ask(state: State, yes: str) -> State:
    state = state.keeping(replace(state[Friends], asking=False)).asking(_TO_BOARD)
    return revised(state, taking_back.asked(in_hand(state))) if yes else state


@ANSWER.anywhere
def _answer(state: State, yes: str) -> State:
    return changed(state, taking_back.answered(in_hand(state), bool(yes))).asking(_TO_BOARD)


@FRIEND_REMATCH.anywhere
def _rematch(state: State, _: None) -> State:
    match, status = in_hand(state), state[Friends].status
    if needs_link(state, match):
        return state.then(SHARE()).telling(phrase("friends.send_first"))
    if not all(table_of(match).keys):
        return state.telling(phrase("friends.nobody_came"))
    if status and is_carried(state) and not status.reaches(match):
        return state.telling(phrase("friends.reach.connecting"))
    again = seating.rematch(match, state.now)
    return state.asking(Again(again, not is_carried(state) and seat_of(again) not in (None, 0)))


@CODE.anywhere
def _code(state: State, _: None) -> State:
    friends = state[Friends]
    if friends.code[1]:
        return state.keeping(replace(friends, code=("", ())))
    return state.asking(Encode(link_of(state, in_hand(state)).url))


@dataclass(frozen=True, slots=True)
class Encoded(News):
    url: str
    rows: tuple[str, ...]

    def applied(self, state: State) -> State:
        state = state.keeping(replace(state[Friends], code=(self.url, self.rows)))
        return state.asking(Focus(".qr"))


@EXPORT.anywhere
def _export(state: State, _: None) -> State:
    return state.keeping(replace(state[Friends], exporting=True)).then(SHARE())


@OWN_NAME.anywhere
def _own_name(state: State, field: Field) -> State:
    match, name = in_hand(state), field.value.strip()
    players = (
        replace(player, name=name) if seat == seat_of(match) else player
        for seat, player in enumerate(match.players)
    )
    return revised(state, replace(match.seated(players), named=state.now))
