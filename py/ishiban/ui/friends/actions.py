"""The buttons that a game with friends adds to the play screen."""

from dataclasses import dataclass, replace

from ishiban.remote import seating, taking_back
from ishiban.remote.receiving import conceded
from ishiban.remote.table import seat_of, table_of, tabled
from ishiban.ui.core.actions import Action, Field
from ishiban.ui.core.effects import Focus
from ishiban.ui.core.events import News
from ishiban.ui.core.matches import in_hand, revised
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.routes import FRIEND_REMATCH, SHARE, TAKE_BACK
from ishiban.ui.core.state import State
from ishiban.ui.friends.arriving import Again
from ishiban.ui.friends.links import link_of, offered
from ishiban.ui.friends.news import changed
from ishiban.ui.friends.state import Encode, Friends, is_carried, needs_link
from ishiban.ui.sharing.api import Sharing

SEND = Action("send", "")
"""This and `CODE` name the seat that their link invites to, if any."""
CODE = Action("qr-code", "")
CLOSE_LINK = Action("close-link", None)
ASK = Action("ask-back", "")
ANSWER = Action("answer-back", "")
DECLINE = Action("decline-rematch", None)
SIT = Action("take-seat", None)
CONCEDE = Action("take-their-moves", None)
EXPORT = Action("export-game", None)
OWN_NAME = Action("own-name", Field())

_TO_BOARD = Focus(".board-surface")


@SEND.anywhere
def _send(state: State, seat: str) -> State:
    return offered(state, int(seat) if seat else None)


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
    match = in_hand(state)
    table, carried = table_of(match), is_carried(state, match)
    if needs_link(state, match):
        return state.then(SHARE()).telling(phrase("friends.send_first"))
    if table.secret and not all(table.keys):
        return state.telling(phrase("friends.nobody_came"))
    again = seating.rematch(match, state.now)
    state = revised(state, tabled(match, answered=True))
    return state.asking(Again(again, not carried and seat_of(again) not in (None, 0)))


@DECLINE.anywhere
def _decline(state: State, _: None) -> State:
    return revised(state, tabled(in_hand(state), answered=True)).asking(_TO_BOARD)


@SIT.anywhere
def _sit(state: State, _: None) -> State:
    match = in_hand(state)
    free = seating.free_seats(match) if seat_of(match) is None else []
    return revised(state, seating.seated(match, free[0])).asking(_TO_BOARD) if free else state


@CONCEDE.anywhere
def _concede(state: State, _: None) -> State:
    match = in_hand(state)
    return changed(state, conceded(match)).asking(_TO_BOARD) if table_of(match).rival else state


@CODE.anywhere
def _code(state: State, seat: str) -> State:
    friends, url = state[Friends], link_of(state, in_hand(state), int(seat) if seat else None).url
    if friends.code[0] == url:
        return state.keeping(replace(friends, code=("", ())))
    return state.asking(Encode(url))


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
