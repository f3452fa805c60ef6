"""What follows every event in a game with friends: the clock, the relays, and no help."""

from dataclasses import dataclass, replace

from ishiban.records.model.match import Match
from ishiban.remote.live import Heard, Reach, Status, after_hearing, kept_in_time
from ishiban.remote.receiving import marked_sent, owes
from ishiban.remote.seating import keyed
from ishiban.remote.table import is_remote, seat_of, table_of
from ishiban.ui.core.effects import Focus, Wake
from ishiban.ui.core.events import News
from ishiban.ui.core.matches import in_hand, revised
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.routes import PLAY
from ishiban.ui.core.state import State
from ishiban.ui.friends.api import ATTEND
from ishiban.ui.friends.news import changed
from ishiban.ui.friends.state import Follow, Friends, ShowBoard, can_send, is_carried, is_inviting
from ishiban.ui.sharing.api import Sharing


@dataclass(frozen=True, slots=True)
class Keyed(News):
    match_id: str
    public: str

    def applied(self, state: State) -> State:
        if state.match is None or state.match.id != self.match_id:
            return state
        state = revised(state, keyed(state.match, self.public))
        return state.asking(Focus("[data-share-url]")) if state[Sharing].open else state


@dataclass(frozen=True, slots=True)
class Relayed(News):
    heard: Heard

    def applied(self, state: State) -> State:
        match, heard, friends = state.match, self.heard, state[Friends]
        if match is None or match.id != heard.match_id:
            return state
        was, now = (friends.status or Status()).reach, heard.status.reach
        if (was is Reach.DOWN) != (now is Reach.DOWN):
            state = state.saying(phrase(f"friends.reach.{now.value}"))
        if heard.status.rematch - (friends.status or Status()).rematch - {table_of(match).public}:
            state = state.saying(phrase("friends.rematch_wanted"))
        state = state.keeping(replace(friends, status=heard.status))
        return changed(state, after_hearing(match, heard, state.now))


@ATTEND.provide
def _attend(before: State, state: State) -> State:
    match = state.match
    if match is None or not is_remote(match):
        state = state.keeping(Friends())
        return state.asking(Follow(None, state.now)) if _is_live(before.match) else state
    if state.screen.studies and not match.position.over:
        kept = state.stored or match
        state = replace(before, match=kept, stored=kept, dialog=None)
        state = state if before.screen.plays and before.match is kept else state.then(PLAY())
        state, match = state.telling(phrase("friends.no_help")), kept
    old = before.match if before.match and before.match.id == match.id else None
    if state[Friends].match_id != match.id:
        relayed = _is_live(match) and state.device.has_relays
        state = state.keeping(Friends(match.id, Status() if relayed else None))
    state = _shared(before, state, old)
    if old and match is state.stored and match is not old and match.clock:
        # Another tab's doing. Two that differ on the clock must not correct each other at once.
        state = state.asking(Wake(1.0, "friends"))
    else:
        state = changed(state, kept_in_time(in_hand(state), state[Friends].status, state.now))
    if _is_live(match):
        due = state.match is not before.match or match.clock or not can_send(match)
        return state.asking(Follow(state.match, state.now)) if due else state
    return state.asking(Follow(None, state.now)) if _is_live(before.match) else state


def _shared(before: State, state: State, old: Match | None) -> State:
    """A link that is on show counts as sent, so the panel closes before it would show a new one."""
    match, friends = in_hand(state), state[Friends]
    moved = old is None or old.record is not match.record
    if friends.asking and (moved or not state.screen.plays):
        friends = replace(friends, asking=False)
    if moved:
        friends = replace(friends, linked=False)
    if before[Sharing].open and state[Sharing].open:
        if old and is_carried(state) and is_inviting(old):
            done = not is_inviting(match)
        else:
            done = moved or (old is not None and owes(match) and not owes(old))
        state = state.keeping(Sharing()) if done else state
    if not state[Sharing].open:
        state = state.asking(ShowBoard()) if before[Sharing].open else state
        friends = replace(friends, exporting=False, code=("", ()))
    elif state.screen.plays and can_send(match) and seat_of(match) is not None:
        friends, sent = replace(friends, linked=True), marked_sent(match)
        state = state if sent is match else revised(state, sent)
    return state if friends == state[Friends] else state.keeping(friends)


def _is_live(match: Match | None) -> bool:
    return bool(match and match.remote.get("secret") and table_of(match).secret)
