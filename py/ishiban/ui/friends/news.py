"""Telling the user what the friends have done."""

from dataclasses import replace

from ishiban.games.position import TIMEOUT
from ishiban.records.model.match import Match
from ishiban.remote.line import fork, line_of
from ishiban.remote.table import seat_of, table_of
from ishiban.remote.taking_back import open_ask
from ishiban.ui.core.effects import Sound
from ishiban.ui.core.matches import in_hand, revised
from ishiban.ui.core.narration import announced, move_told, verdict
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.state import State


def called(match: Match, seat: int) -> Phrase | str:
    usual = phrase("seat.player", n=seat + 1) if len(match.players) > 2 else phrase("seat.friend")
    return match.players[seat].name or usual


def changed(state: State, after: Match, by_link: bool = False) -> State:
    """Take up the game as a message has left it, and say what is new."""
    match = in_hand(state)
    if after is match:
        return state
    state, record = revised(state, after), after.record
    old, new = line_of(match.record), line_of(record)
    shared, told = fork(old, new), None
    if shared < len(old):
        state = state.screen.caught_up(state)
    if shared < len(new):
        last = record[record.end()]
        before = record[last.parent].position
        lost = seat_of(after) not in (None, last.position.winner)
        state = announced(state, record.game, before, last.move, last.position, lost)
        if by_link or not state.screen.plays:
            told = verdict(last.position) or move_told(record.game, before, last.move)
            state = replace(state, toast=told).for_a_while()
    if news := _news(match, after, late=shared < len(old) and TIMEOUT in dict(new).values()):
        state = state.saying(news) if news.key == "friends.asks" else state.telling(news)
        return state.asking(Sound("move")) if state.settings.sound and old == new else state
    return state


def _news(before: Match, after: Match, late: bool) -> Phrase | None:
    old, new, seat = table_of(before), table_of(after), seat_of(after)
    if seat != seat_of(before):
        return phrase("friends.seat_lost" if seat is None else "friends.seat_changed")
    if new.backs > old.backs:
        return phrase("friends.taken_back")
    if late:
        return phrase("friends.too_late")
    ask, waited = open_ask(after), open_ask(before)
    if ask and ask.by != seat and (waited is None or waited[:2] != ask[:2]):
        return phrase("friends.asks", player=called(after, ask.by))
    if waited and not ask and seat in waited.agreed and not after.position.over:
        return phrase("friends.declined")
    arrived = set(new.joined) - set(old.joined)
    if arrived and after.record is before.record:
        return phrase("friends.joined", player=called(after, min(arrived)))
    return None
