"""Carrying out `update`'s effects, and telling it what came of them."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from ishiban.games.refusal import Refusal
from ishiban.store.games import PREFIX
from ishiban.store.ledger import PAGES
from ishiban.store.preferences import PROGRESS, SETTINGS
from ishiban.store.store import Store
from ishiban.ui.core.actions import Act
from ishiban.ui.core.effects import CARRIERS, Effect
from ishiban.ui.core.events import Failed, News
from ishiban.ui.core.keeping import (
    Arrived,
    CaughtUp,
    Forked,
    Ledger,
    PreferencesRead,
    Stored,
    Unsaved,
)
from ishiban.ui.core.phrase import phrase


class Keeper:
    """The `World` that effects are carried out in."""

    def __init__(
        self,
        store: Store,
        send: Callable[..., None],
        in_background: Callable[[Awaitable[None]], None],
    ) -> None:
        self._store, self.send, self._in_background = store, send, in_background
        self._unsaved = Unsaved()
        self._used = False

    @property
    def store(self) -> Store:
        """An effect that asks for it is followed by a flush."""
        self._used = True
        return self._store

    def opened(self, route: Act, match_id: str) -> list[News]:
        """Return the events that start the page on a route, with a game or else the latest."""
        events: list[News] = [PreferencesRead(*self.store.preferences.read())]
        events.append(Ledger(self.store.ledger.read()))
        events += self.arrived(route, match_id or self.store.latest)
        if self.store.preferences.damaged:
            events.append(Failed(phrase("store.preferences_damaged")))
        return [*events, *self._flushed()]

    def arrived(self, route: Act, match_id: str) -> list[News]:
        """Return the events for a route and its game. The latest game stands in for a lost one."""
        match, cause = self.store.games.load_or_latest(match_id)
        failures = [Failed(phrase("store.set_aside", cause=cause))] if cause else []
        return [Arrived(route, match), *failures]

    def changed(self, key: str | None) -> list[News]:
        """Another tab wrote a key. For None, anything may have changed."""
        events: list[News] = []
        games, held = self.store.games, self.store.in_hand
        if key in (None, SETTINGS, PROGRESS):
            events.append(PreferencesRead(*self.store.preferences.read()))
        if key is None or key.startswith(PAGES):
            events.append(Ledger(self.store.ledger.read(key)))
        if key in (None, PREFIX + held) and games.can_catch_up(held):
            with suppress(Refusal):  # The next save forks, and leaves that entry as it is.
                events.append(CaughtUp(games.load(held), by_another_tab=True))
        return [*events, *self._flushed()]

    def perform(self, effect: Effect) -> list[News | Act | Effect]:
        self._used, writes = False, self._store.shelf.writes
        try:
            outcome = CARRIERS[type(effect)](effect, self)
            if isinstance(outcome, Awaitable):
                self._in_background(outcome)
            results = [*outcome] if isinstance(outcome, Iterable) else []
        except Refusal as refusal:
            results = [Failed(refusal)]
        if self._used:
            results += self._flushed()
        return results if self._store.shelf.writes == writes else [*results, Stored()]

    def _flushed(self) -> list[News]:
        events: list[News] = [
            CaughtUp(match, by_another_tab=True) if match.id == old_id else Forked(old_id, match.id)
            for old_id, match in self.store.games.flush()
        ]
        problem = self.store.shelf.problem
        unsaved = Unsaved(
            phrase("store.full" if problem.full else "store.blocked") if problem else None
        )
        if unsaved != self._unsaved:
            self._unsaved = unsaved
            events.append(unsaved)
        return events
