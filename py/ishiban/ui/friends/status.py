"""What the lines above the board and the players' bars say in a game with friends."""

from ishiban.records.model.match import Match
from ishiban.remote.line import line_of
from ishiban.remote.live import Reach
from ishiban.remote.seating import free_seats
from ishiban.remote.table import seat_of, table_of
from ishiban.remote.taking_back import has_unsent_move, open_ask
from ishiban.remote.timing import is_delivered
from ishiban.ui.common.layout import declarations, status
from ishiban.ui.core.controls import button
from ishiban.ui.core.markup import Element
from ishiban.ui.core.narration import standing
from ishiban.ui.core.routes import REMATCH
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words
from ishiban.ui.friends import actions
from ishiban.ui.friends.news import called, is_alone, is_to_answer
from ishiban.ui.friends.state import (
    Friends,
    is_carried,
    is_inviting,
    is_offered_rematch,
    needs_link,
    status_of,
)


def friends_status(state: State, match: Match, words: Words) -> Element | None:
    """Return None where the usual status says all."""
    position, seat, ask = match.position, seat_of(match), open_ask(match)
    if table_of(match).rival:
        way_on = button(words("friends.take_theirs"), actions.CONCEDE())
        detail = words("friends.disagree.note")
        return status(words("friends.duty.disagree"), detail, tone="ended", aside=way_on)
    if position.seat is None:
        return _ending(state, match, words)
    if state[Friends].asking:
        return status(words("friends.ask_sure"), words("friends.ask_sure.note"))
    if ask and is_to_answer(match):
        asks = words("friends.asks", player=words.of(called(match, ask.by)))
        return status(asks, words("friends.asks.note", n=ask.at - ask.to))
    colour = words.colour(position.colours[position.seat])
    own_turn, sending = position.seat == seat, needs_link(state, match)
    headline = words("play.your_turn", colour=colour) if own_turn else words.of(standing(position))
    if seat is None and (free := free_seats(match)):
        label = words("friends.sit", colour=words.colour(position.colours[free[0]]))
        sit = button(label, actions.SIT(), look="primary")
        return status(headline, words("friends.seat_free"), aside=sit)
    if sending and has_unsent_move(match):
        headline = words("friends.send_move")
    detail = _detail(state, match, sending, words)
    return status(headline, detail, aside=declarations(state.scene, words)) if detail else None


def onward(state: State, match: Match, words: Words) -> Element:
    relays = status_of(state, match)
    off = seat_of(match) is None and not (relays and relays.rematch)
    look = "" if needs_link(state, match) else "primary"
    return button(words("play.rematch"), REMATCH(), look=look, off=off)


def _trouble(state: State, match: Match, words: Words) -> str:
    """Say in full why moves do not go by themselves."""
    relays = status_of(state, match)
    if relays and relays.behind:
        return words("error.remote_too_far")
    down = relays and relays.reach is Reach.DOWN and relays.trouble
    return words(f"friends.trouble.{down.value}") if down else ""


def sign_of(state: State, match: Match, seat: int) -> str:
    """Return what a player's bar adds: whether a friend is there, or the user's move has gone."""
    relays, table = status_of(state, match), table_of(match)
    if seat == seat_of(match):
        if all(step.seat != seat for step in line_of(match.record)[table.first :]) or not relays:
            return ""
        if is_delivered(match):
            return "delivered"
        return "sending" if is_carried(state, match) else "undelivered"
    if relays is None or relays.reach is not Reach.UP:
        return ""
    if table.keys[seat] in relays.rematch:
        return "again"
    if table.keys[seat] in relays.present:
        return "here"
    return "away" if table.keys[seat] else "empty"


def _ending(state: State, match: Match, words: Words) -> Element | None:
    """Return what is to be said in place of the result, if anything."""
    table, relays = table_of(match), status_of(state, match)
    if relays and is_offered_rematch(state, match) and seat_of(match) is not None:
        friend = called(
            match, next(at for at, key in enumerate(table.keys) if key in relays.rematch)
        )
        answers = (
            button(words("friends.accept"), REMATCH(), look="primary"),
            button(words("friends.decline"), actions.DECLINE(), symbol="close", look="bare"),
        )
        offer = words("friends.offers_rematch", player=words.of(friend))
        return status(offer, words.of(standing(match.position)), tone="ended", aside=answers)
    if not is_delivered(match) and (cause := _trouble(state, match, words)):
        result = words.of(standing(match.position))
        return status(result, cause, tone="ended", aside=onward(state, match, words))
    if table.claims:
        friend = words.of(called(match, table.claims[0]))
        claim, note = words("friends.claimed", player=friend), words("friends.claimed.note")
        return status(claim, note, tone="ended", aside=onward(state, match, words))
    return None


def _detail(state: State, match: Match, sending: bool, words: Words) -> str:
    relays, seat, table = status_of(state, match), seat_of(match), table_of(match)
    own_turn, carried = match.position.seat == seat, is_carried(state, match)
    if cause := _trouble(state, match, words):
        return cause
    if relays and relays.trouble and not is_delivered(match):
        return words(f"friends.trouble.{relays.trouble.value}")
    if table.claims:
        return words("friends.claimed", player=words.of(called(match, table.claims[0])))
    if seat is None:
        return ""
    if open_ask(match):
        return words("friends.send_ask" if sending else "friends.asked")
    if is_inviting(match) and (carried or (sending and not has_unsent_move(match))):
        return words("friends.move_or_invite" if own_turn and not carried else "friends.not_joined")
    if sending:
        return words("friends.unsent" if has_unsent_move(match) else "friends.send_answer")
    if carried and is_alone(match):
        return words("friends.not_accepted")
    if own_turn or seat in match.position.out:
        return ""
    if relays is None:
        return words("friends.sent")
    return words("friends.connecting") if relays.reach is Reach.CONNECTING else ""
