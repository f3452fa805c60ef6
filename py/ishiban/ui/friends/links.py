"""The links that a player sends."""

from ishiban.records.model.match import Match
from ishiban.remote.seating import free_seats
from ishiban.remote.signing import link_fragment
from ishiban.ui.common.links import Link, link_to
from ishiban.ui.core.matches import in_hand
from ishiban.ui.core.names import rules_name
from ishiban.ui.core.state import State
from ishiban.ui.core.words import words_for
from ishiban.ui.friends.state import Live, Offer, is_carried


def seats_invited(state: State, match: Match) -> list[int | None]:
    """Return the seat that each link names. Moves that go by link go to one seat after another."""
    free: list[int | None] = [*free_seats(match)]
    return (free if is_carried(state, match) else free[:1]) or [None]


def link_of(state: State, match: Match, seat: int | None) -> Link:
    return link_to(state.device, link_fragment(match, seat, state[Live].crypto))


def offered(state: State, seat: int | None) -> State:
    match, words = in_hand(state), words_for(state.language)
    link, game = link_of(state, match, seat), rules_name(match.record.game, words)
    n = match.record[match.record.end()].ply
    text = words("friends.text" if seat is None else "friends.text.invitation", game=game, n=n)
    return state.asking(Offer(text, link.url, link.reachable))
