"""Telling the user what the friends have done."""

from dataclasses import replace
from math import ceil

from ishiban.games.position import TIMEOUT
from ishiban.records.model.match import Match
from ishiban.remote.line import Step, fork, line_of
from ishiban.remote.live import Reach, Status
from ishiban.remote.table import seat_of, table_of
from ishiban.remote.taking_back import open_ask
from ishiban.remote.timing import is_delivered
from ishiban.ui.core.effects import Sound
from ishiban.ui.core.matches import in_hand, revised
from ishiban.ui.core.narration import announced, move_told, verdict
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.playing import is_told_to_block
from ishiban.ui.core.state import State
from ishiban.ui.friends.api import Duty
from ishiban.ui.friends.state import is_offered_rematch, status_of


def called(match: Match, seat: int) -> Phrase | str:
    usual = phrase("seat.player", n=seat + 1) if len(match.players) > 2 else phrase("seat.friend")
    return match.players[seat].name or usual


def duty_of(state: State, match: Match) -> Duty | None:
    """Return what a game waits for the user to do, if anything."""
    seat, position, clock = seat_of(match), match.position, match.clock
    if seat is None:
        return None
    seconds, status = None, status_of(state, match)
    if clock and clock.since is not None and position.seat == seat:
        seconds = ceil(clock.reading(seat, state.elapsed)[seat])
    for key, due in (
        ("friends.duty.disagree", table_of(match).rival),
        ("friends.duty.rematch", is_offered_rematch(state, match)),
        ("friends.duty.answer", is_to_answer(match)),
        ("friends.duty.move", position.seat == seat and not (status and is_alone(match))),
        ("friends.duty.deliver", status and status.reach is Reach.DOWN and not is_delivered(match)),
    ):
        if due:
            return Duty(match.id, called(match, int(seat == 0)), key, seconds)
    return None


def is_alone(match: Match) -> bool:
    """Say whether no friend has come to a game yet."""
    return set(table_of(match).joined) <= {seat_of(match)}


def is_to_answer(match: Match) -> bool:
    ask, seat = open_ask(match), seat_of(match)
    return bool(ask and seat is not None and seat not in (*ask.agreed, *match.position.out))


def told_of_another(state: State, before: Match, after: Match) -> State:
    """Say that a game which is not in hand has come to need the user, or has ended."""
    was, duty = duty_of(state, before), duty_of(state, after)
    if duty and (was is None or was.key != duty.key):
        return _heralded(state, duty)
    seat, ended = seat_of(after), after.position.over and not before.position.over
    if ended and seat is not None and not table_of(after).claims:
        friend, why = called(after, int(seat == 0)), verdict(after.position) or ""
        return state.telling(phrase("friends.ended", player=friend, why=why))
    return state


def told_of_relays(state: State, match: Match, was: Status | None) -> State:
    """Say once what has gone wrong with the relays, that it is mended, or that a rematch waits."""
    status, duty = status_of(state, match), duty_of(state, match)
    if status is None or was is None:
        return state
    if duty and is_offered_rematch(state, match) and not was.rematch:
        return _heralded(state, duty)
    if state.match is None or state.match.id != match.id:
        return state
    if status.reach is Reach.DOWN and status.trouble and status.trouble != was.trouble:
        return state.saying(phrase(f"friends.trouble.{status.trouble.value}"))
    mended = was.reach is Reach.DOWN and status.reach is Reach.UP
    return state.saying(phrase("friends.mended")) if mended else state


def _heralded(state: State, duty: Duty) -> State:
    state = state.telling(phrase("friends.duty", player=duty.friend, what=phrase(duty.key)))
    return state.asking(Sound("move")) if state.settings.sound else state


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
        warns = is_told_to_block(after)
        state = announced(state, record.game, before, last.move, last.position, lost, warns)
        if by_link or not state.screen.plays:
            told = verdict(last.position) or move_told(record.game, before, last.move)
            state = replace(state, toast=told).for_a_while()
    if news := _news(match, after):
        state = state.saying(news) if news.key == "friends.asks" else state.telling(news)
        return state.asking(Sound("move")) if state.settings.sound and old == new else state
    return state


def _news(before: Match, after: Match) -> Phrase | None:
    old, new, seat = table_of(before), table_of(after), seat_of(after)
    if seat != seat_of(before):
        return phrase("friends.seat_lost" if seat is None else "friends.invited")
    if new.rival and not old.rival:
        return phrase("friends.disagree")
    if new.backs > old.backs:
        return phrase("friends.taken_back")
    if made := [at for at in old.claims if Step(at, TIMEOUT) not in line_of(after.record)]:
        return phrase("friends.in_time", player=called(after, made[0]))
    ask, waited = open_ask(after), open_ask(before)
    if ask and ask.by != seat and (waited is None or waited[:2] != ask[:2]):
        return phrase("friends.asks", player=called(after, ask.by))
    if waited and not ask and seat in waited.agreed and not after.position.over:
        return phrase("friends.declined")
    arrived = set(new.joined) - set(old.joined)
    if arrived and after.record is before.record:
        return phrase("friends.joined", player=called(after, min(arrived)))
    return None
