"""Games with friends entering the library: hosted, joined, gone on with by link, or played anew."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count

from ishiban.games.refusal import Refusal
from ishiban.records.formats.opened import Opened
from ishiban.records.formats.saves import Summary
from ishiban.records.model.match import Match
from ishiban.records.model.players import Kind
from ishiban.remote import seating
from ishiban.remote.message import Letter, unpacked_letter
from ishiban.remote.reasons import BadMessage
from ishiban.remote.receiving import from_link, is_pending, joined
from ishiban.remote.signing import Crypto, read_link
from ishiban.remote.table import in_series, is_live, is_remote, numbered, seat_of, table_of, tabled
from ishiban.store.games import PREFIX
from ishiban.store.store import Store
from ishiban.ui.core.effects import Effect, World, carries_out
from ishiban.ui.core.events import Failed, News, Told
from ishiban.ui.core.keeping import Arrived, Results
from ishiban.ui.core.matches import in_hand, new_id
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.routes import FROM_FRIEND, PLAY, SHARE
from ishiban.ui.core.state import State
from ishiban.ui.friends.links import link_of, seats_invited
from ishiban.ui.friends.news import changed
from ishiban.ui.friends.state import Encode, Friends, Live, LoadCrypto, ShowBoard


@FROM_FRIEND.anywhere
def _from_friend(state: State, arrival: tuple[Opened, bool] | None) -> State:
    assert arrival is not None
    (opened, by_history), crypto = arrival, state[Live].crypto
    if opened.extra and unpacked_letter(opened).secret and crypto is None:
        return state.asking(LoadCrypto((FROM_FRIEND(arrival),)))
    state, match_id = new_id(state)
    match = opened.match(match_id, state.now)
    if opened.extra:
        return state.asking(Join(match, read_link(opened, crypto), crypto, by_history))
    live = opened.live and state.device.has_relays
    after = (Failed(phrase("friends.no_relays")),) if opened.live and not live else ()
    return Planned(match, live, by_history, after).applied(state)


@dataclass(frozen=True, slots=True)
class Planned(News):
    """A new game, which has yet to be given its keys and stored."""

    match: Match
    live: bool
    by_history: bool
    then: tuple[News, ...]

    def applied(self, state: State) -> State:
        crypto = state[Live].crypto if self.live else None
        return state.asking(LoadCrypto((self,)) if self.live and not crypto else Host(self, crypto))


@dataclass(frozen=True, slots=True)
class Host(Effect):
    plan: Planned
    crypto: Crypto | None


@carries_out(Host)
def _host(effect: Host, world: World) -> Results:
    plan, crypto, private = effect.plan, effect.crypto, _key()
    keys = (crypto.public(private), _key()) if crypto else ()
    match = seating.hosted(plan.match, private, *keys)
    if plan.by_history:  # a link, which had no field for a name
        name = usual_name(world.store.games.listing()[0])
        match = match.seated(
            replace(p, name=name) if p.kind is Kind.LOCAL else p for p in match.players
        )
    yield Arrived(PLAY(), _stored(world.store, match), plan.by_history)
    yield from plan.then


@dataclass(frozen=True, slots=True)
class ShowLink(News):
    """Open the panel unasked, and so send nothing yet. In a room, a friend scans its code."""

    def applied(self, state: State) -> State:
        match, state = in_hand(state), state.then(SHARE())
        if state[Live].in_room and is_live(match):
            link = link_of(state, match, seats_invited(state, match)[0])
            state = state.asking(Encode(link.url)) if link.reachable else state
        return state.keeping(replace(state[Friends], linked=True))


@dataclass(frozen=True, slots=True)
class Join(Effect):
    """Find or begin the game that a friend's link is about."""

    match: Match
    letter: Letter
    crypto: Crypto | None
    by_history: bool


@carries_out(Join)
def _join(effect: Join, world: World) -> Results:
    sent, letter, identity = effect.match, effect.letter, effect.match.identity
    held = _held(world.store, identity)
    earlier = _held(world.store, in_series(identity, -1)) if numbered(identity)[1] else None
    fresh = held is None
    if fresh and earlier and table_of(earlier).secret == letter.secret:
        held = _stored(world.store, seating.rematch(earlier, sent.updated))
    if held:
        yield Arrived(PLAY(), held, effect.by_history)
        same = (held.record.game, held.record.setup) == (sent.record.game, sent.record.setup)
        yield LinkRead(letter, fresh) if same else Failed(Refusal(BadMessage.REMOTE_REWRITES))
    elif sent.position.over and not letter.message.claims:
        yield Arrived(PLAY(), world.store.games.take_in(sent), effect.by_history)
    else:
        name, private = usual_name(world.store.games.listing()[0]), _key()
        public = effect.crypto.public(private) if effect.crypto else ""
        match = _stored(world.store, joined(sent, letter, private, public, name))
        yield Arrived(PLAY(), match, effect.by_history)
        welcome = "friends.invited" if name else "friends.invited.nameless"
        yield Told(phrase("friends.watching" if seat_of(match) is None else welcome))


@dataclass(frozen=True, slots=True)
class LinkRead(News):
    letter: Letter
    rematch: bool

    def applied(self, state: State) -> State:
        match, message = in_hand(state), self.letter.message
        state = state.asking(ShowBoard())
        after = from_link(match, self.letter, state.now)
        if self.rematch:
            after = tabled(after, news=False)
            return changed(state, after).telling(phrase("friends.rematch_begun"))
        told = changed(state, after, by_link=True)
        if told.toast is not state.toast:
            return told
        if message.seat == seat_of(match):
            return told.telling(phrase("friends.own_link"))
        if is_pending(after, message):
            return told.telling(phrase("friends.link_waits"))
        same = (message.backs, message.moves) == (table_of(after).backs, after.record.main_line)
        return told.telling(phrase("friends.same_link" if same else "friends.old_link"))


@dataclass(frozen=True, slots=True)
class Again(Effect):
    """Go to a rematch, which may have been begun already."""

    match: Match
    sharing: bool


@carries_out(Again)
def _again(effect: Again, world: World) -> Results:
    held = _held(world.store, effect.match.identity)
    yield Arrived(PLAY(), held or _stored(world.store, effect.match), by_history=False)
    yield ShowLink() if effect.sharing and not held else ShowBoard()


def usual_name(games: Iterable[Summary]) -> str:
    """Return what the user was called in their latest game with friends."""
    players = (player for game in games if game.remote for player in game.players)
    return next((p.name for p in players if p.kind is Kind.LOCAL and p.name), "")


def _key() -> str:
    return os.urandom(32).hex()


def _held(store: Store, identity: str) -> Match | None:
    held = next(filter(is_remote, store.games.copies(identity)), None)
    return held and store.games.load(held.id)


def _stored(store: Store, match: Match) -> Match:
    """Store a new game, beside any record of it that was imported."""
    names = (f"{match.identity}~{number}" if number > 1 else match.identity for number in count(1))
    match = replace(match, id=next(n for n in names if store.shelf.read(PREFIX + n) is None))
    store.games.save(match)
    return match
