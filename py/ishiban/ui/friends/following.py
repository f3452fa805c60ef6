"""Every live game is followed, whichever screen is on show and whichever game is in hand."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from ishiban.games.refusal import Refusal
from ishiban.records.formats.saves import Summary
from ishiban.records.model.match import Match
from ishiban.remote import seating
from ishiban.remote.hub import Following
from ishiban.remote.live import Heard, after_hearing
from ishiban.remote.signing import KEPT_SECONDS, Crypto
from ishiban.remote.table import in_series, is_live, is_remote, seat_of, table_of, tabled
from ishiban.remote.timing import kept_in_time, may_claim
from ishiban.ui.core.effects import Effect, Wake, World, carries_out
from ishiban.ui.core.events import News
from ishiban.ui.core.keeping import Results
from ishiban.ui.core.playing import is_running
from ishiban.ui.core.state import Part, State
from ishiban.ui.friends.api import FOUND, Duties, Duty, Found
from ishiban.ui.friends.news import changed, duty_of, told_of_another, told_of_relays
from ishiban.ui.friends.state import Follow, Live, LoadCrypto, status_of

_MOST_GAMES = 30
_REMATCH_SECONDS = 24 * 3600
"""For so long a finished game is followed, in case a rematch is offered."""


@dataclass(frozen=True, slots=True)
class Follower(Part):
    """Draws the consequences of each event for all the live games."""

    loading: bool = False

    def ticked(self, state: State) -> State:
        for match in state[Live].games.values():
            state = _kept(state, kept_in_time(_current(state, match), state.elapsed))
        return replace(state)  # which has the clocks drawn

    def settled(self, before: State, state: State) -> State:
        if state.match and is_live(state.match):
            state = _listed(state, state.match)
        live = state[Live]
        if live.games and not (live.crypto or self.loading):
            state = state.keeping(Follower(loading=True)).asking(LoadCrypto())
        state = _followed(before, _completed(state)) if live.crypto else state
        games = [*state[Live].games.values()]
        if state.match and is_remote(state.match) and not is_live(state.match):
            games.append(state.match)
        if any(map(is_running, games)):
            state = state.asking(Wake(1.0 - state.elapsed % 1, "friends"))
        duties = Duties(
            tuple(sorted(filter(None, (duty_of(state, g) for g in games)), key=_urgency))
        )
        return state if duties == state.parts.get(Duties) else state.keeping(duties)


def following(state: State) -> State:
    return state if Follower in state.parts else state.keeping(Follower())


@FOUND.provide
def _found(state: State, found: Found) -> State:
    live = state[Live]
    wanted = _wanted(found.games, state.now)
    in_hand = state.match.id if state.match else ""
    games = {name: game for name, game in live.games.items() if name in (*wanted, in_hand)}
    if not (wanted or Follower in state.parts):
        return state
    if len(games) < len(live.games):
        state = state.keeping(replace(live, games=games))
    others = tuple(name for name in wanted if name != in_hand)
    return following(state).asking(Gather(others, frozenset(games)))


def _wanted(games: Mapping[str, Summary], now: float) -> list[str]:
    """Return the games that something may yet be heard of, those in play first."""

    def lasts(game: Summary) -> bool:
        ended = game.remote.get("ended")
        agreed = isinstance(ended, list) and len(ended) >= len(game.players) - 1
        return abs(now - game.updated) < (_REMATCH_SECONDS if agreed else KEPT_SECONDS)

    ranked = sorted(games, key=lambda name: (games[name].position.over, -games[name].updated))
    wanted = [name for name in ranked if not games[name].position.over or lasts(games[name])]
    return wanted[:_MOST_GAMES]


@dataclass(frozen=True, slots=True)
class Gather(Effect):
    """Read these games, but for those that are known and that nothing else has changed."""

    names: tuple[str, ...]
    known: frozenset[str]


@carries_out(Gather)
def _gather(effect: Gather, world: World) -> Results:
    games, read = world.store.games, []
    for name in effect.names:
        with suppress(Refusal):  # the library tells of a damaged game
            if name not in effect.known or games.can_catch_up(name):
                read.append(games.load(name))
    if read:
        yield Gathered(tuple(filter(is_live, read)))


@dataclass(frozen=True, slots=True)
class Gathered(News):
    games: tuple[Match, ...]

    def applied(self, state: State) -> State:
        for match in reversed(self.games):
            state = _listed(state, match)
        return state


@dataclass(frozen=True, slots=True)
class Keep(Effect):
    """Store a game that is not in hand."""

    match: Match


@carries_out(Keep)
def _keep(effect: Keep, world: World) -> Results:
    games, name = world.store.games, effect.match.id
    if games.can_catch_up(name):  # another tab hears the same, and the user may have moved there
        yield Gather((name,), frozenset())
    else:
        games.save(effect.match)


@dataclass(frozen=True, slots=True)
class CryptoLoaded(News):
    crypto: Crypto
    in_room: bool = False

    def applied(self, state: State) -> State:
        return state.keeping(replace(state[Live], crypto=self.crypto, in_room=self.in_room))


@dataclass(frozen=True, slots=True)
class Relayed(News):
    heard: Heard

    def applied(self, state: State) -> State:
        live, heard = state[Live], self.heard
        if heard.match_id not in live.games:
            return state
        match = _current(state, live.games[heard.match_id])
        was = status_of(state, match)
        state = state.keeping(replace(live, statuses={**live.statuses, match.id: heard.status}))
        after = after_hearing(match, heard, state.elapsed, state.now)
        return told_of_relays(_kept(state, after), after, was)


def _is_in_hand(state: State, match: Match) -> bool:
    return state.match is not None and state.match.id == match.id


def _current(state: State, match: Match) -> Match:
    return state.match if state.match and _is_in_hand(state, match) else match


def _kept(state: State, match: Match) -> State:
    """Take up a change to a followed game, and tell the user of it."""
    if _is_in_hand(state, match):
        return changed(state, match)
    before = state[Live].games[match.id]
    if match is before:
        return state
    updated = before.updated if match.record is before.record else state.now
    match = replace(match, updated=updated, revision=match.revision + 1)
    return told_of_another(_listed(state, match).asking(Keep(match)), before, match)


def _listed(state: State, match: Match) -> State:
    """Follow a game, in place of any other copy of it: they would speak with one key."""
    live = state[Live]
    if live.games.get(match.id) is match:
        return state
    games = {name: it for name, it in live.games.items() if it.identity != match.identity}
    return state.keeping(replace(live, games={**games, match.id: match}))


def _completed(state: State) -> State:
    """Give each game its public key, and each rematch the score of the game before it."""
    crypto, games = state[Live].crypto, state[Live].games
    assert crypto is not None
    by_identity = {game.identity: game for game in games.values()}
    for game in games.values():
        match, table, seat = game, table_of(game), seat_of(game)
        if not table.public or (seat is not None and not table.keys[seat]):
            match = tabled(match, public=crypto.public(table.private))
            match = match if seat is None else seating.seated(match, seat)
        earlier = by_identity.get(in_series(game.identity, -1), game)
        if earlier is not game and len(earlier.players) == len(game.players):
            match = seating.scored(match, earlier)
        if match is not game:
            state = _listed(_kept(state, match), match)
    return _listed(state, state.match) if state.match and is_live(state.match) else state


def _followed(before: State, state: State) -> State:
    live, was = state[Live], before[Live]
    overdue = frozenset(name for name, it in live.games.items() if may_claim(it, state.elapsed))
    in_hand, held = (each.match.id if each.match else "" for each in (state, before))
    same = live.games is was.games and live.crypto is was.crypto and overdue == was.overdue
    if same and (in_hand, state.visible) == (held, before.visible):
        return state
    wanted = Following(tuple(live.games.values()), in_hand, state.visible, overdue, state.elapsed)
    # First, so that a move is on its way before it is stored or drawn.
    state = replace(state, effects=(Follow(wanted), *state.effects))
    return state.keeping(replace(live, overdue=overdue))


def _urgency(duty: Duty) -> tuple[bool, float, str]:
    return duty.seconds is None, duty.seconds or 0.0, duty.match_id
