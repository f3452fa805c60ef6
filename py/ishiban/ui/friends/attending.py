"""What follows every event while the game in hand is with friends: its clock, and no help."""

from dataclasses import replace

from ishiban.records.model.match import Match
from ishiban.remote.receiving import marked_sent, owes
from ishiban.remote.table import is_remote
from ishiban.remote.timing import kept_in_time
from ishiban.ui.core.matches import in_hand, revised
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.routes import PLAY
from ishiban.ui.core.state import State
from ishiban.ui.friends.api import ATTEND
from ishiban.ui.friends.following import following
from ishiban.ui.friends.links import offered, seats_invited
from ishiban.ui.friends.news import changed
from ishiban.ui.friends.state import (
    Friends,
    Live,
    ShowBoard,
    can_send,
    is_carried,
    is_inviting,
    needs_link,
)
from ishiban.ui.sharing.api import Sharing


@ATTEND.provide
def _attend(before: State, state: State) -> State:
    match, state = state.match, following(state)
    if match is None or not is_remote(match):
        return state.keeping(Friends())
    if state.screen.studies and not match.position.over:
        # It was being studied only if a claimed timeout has now given way to a move.
        kept, live = match if before.screen.studies else state.stored or match, state[Live]
        state = following(
            replace(before, match=kept, stored=state.stored, dialog=None).keeping(live)
        )
        state = state if before.screen.plays and before.match is kept else state.then(PLAY())
        state, match = state.telling(phrase("friends.no_help")), kept
    old = before.match if before.match and before.match.id == match.id else None
    if state[Friends].match_id != match.id:
        state = state.keeping(Friends(match.id))
    state = _shared(before, state, old)
    return changed(state, kept_in_time(in_hand(state), state.elapsed))


def _shared(before: State, state: State, old: Match | None) -> State:
    """A link that is on show counts as sent, so the panel closes before it would show a new one."""
    match, friends = in_hand(state), state[Friends]
    moved = old is None or old.record is not match.record
    if friends.asking and (moved or not state.screen.plays):
        friends = replace(friends, asking=False)
    if moved:
        friends = replace(friends, linked=False)
    if before[Sharing].open and state[Sharing].open:
        if old and is_carried(state, match) and is_inviting(old):
            done = not is_inviting(match)
        else:
            done = moved or (old is not None and owes(match) and not owes(old))
        state = state.keeping(Sharing()) if done else state
    if not state[Sharing].open:
        state = state.asking(ShowBoard()) if before[Sharing].open else state
        friends = replace(friends, exporting=False, code=("", ()))
    elif state.screen.plays and can_send(state, match):
        pressed = state[Sharing] is not before[Sharing] and not friends.linked
        if pressed and needs_link(state, match) and len(seats_invited(state, match)) == 1:
            state = offered(state, seats_invited(state, match)[0])
        friends, sent = replace(friends, linked=True), marked_sent(match)
        state = state if sent is match else revised(state, sent)
    return state if friends == state[Friends] else state.keeping(friends)
