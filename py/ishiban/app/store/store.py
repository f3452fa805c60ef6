"""Carrying out `update`'s storage effects, and telling it what came of them."""

import time
from collections.abc import Iterator
from dataclasses import replace

from ishiban.app import keeping, library
from ishiban.app.effects import Download
from ishiban.app.events import Act, Arrived, Failed
from ishiban.app.phrase import phrase
from ishiban.app.sharing import record_file
from ishiban.app.store.games import PREFIX, Games
from ishiban.app.store.preferences import PROGRESS, SETTINGS, Preferences
from ishiban.app.store.shelf import Shelf, Storage
from ishiban.app.update import Event
from ishiban.games.refusal import Refusal
from ishiban.records.backup import Backup, write_backup
from ishiban.records.match import Match

_LATEST = "ishiban:latest"


class Store:
    """One tab's view of the storage that all tabs share."""

    def __init__(self, storage: Storage) -> None:
        self._shelf = Shelf(storage)
        self._games = Games(self._shelf)
        self._preferences = Preferences(self._shelf)
        self._in_hand = ""
        self._full: bool | None = None
        """Why saving fails, as last reported: full, blocked, or None while it works."""

    def opened(self, route: Act, match_id: str) -> list[Event]:
        """Return the events that start the page on a route, with a game or else the latest."""
        events: list[Event] = [keeping.PreferencesRead(*self._preferences.read())]
        events += self.arrived(route, match_id or self._shelf.read(_LATEST) or "")
        if self._preferences.damaged:
            events.append(Failed(phrase("store.preferences_damaged")))
        return [*events, *self._flushed()]

    def arrived(self, route: Act, match_id: str) -> list[Event]:
        """Return the events for a route and its game. The latest game stands in for a lost one."""
        causes: list[Refusal] = []
        match = next(self._readable(match_id, causes), None)
        failures = [Failed(phrase("store.set_aside", cause=cause)) for cause in causes[:1]]
        return [Arrived(route, match), *failures]

    def _readable(self, match_id: str, causes: list[Refusal]) -> Iterator[Match]:
        def candidates() -> Iterator[str]:
            if self._shelf.read(PREFIX + match_id) is not None:
                yield match_id
            games, aside = self._games.listing()
            causes.extend(cause for _, cause in aside)
            yield from (game.id for game in games)

        for candidate in candidates():
            try:
                yield self._games.load(candidate)
            except Refusal as cause:
                causes.append(cause)

    def changed(self, key: str | None) -> list[Event]:
        """Another tab wrote a key. For None, anything may have changed."""
        events: list[Event] = []
        if key in (None, SETTINGS, PROGRESS):
            events.append(keeping.PreferencesRead(*self._preferences.read()))
        if key in (None, PREFIX + self._in_hand) and self._games.changed_elsewhere(self._in_hand):
            events += self._caught_up()
        return [*events, *self._flushed()]

    def _caught_up(self) -> list[Event]:
        if self._games.has_unstored(self._in_hand):
            return []
        try:
            return [keeping.CaughtUp(self._games.load(self._in_hand))]
        except Refusal:
            return []  # The next save forks, and leaves that entry as it is.

    def perform(self, effect: keeping.StoreEffect) -> list[Event | Download]:
        try:
            results = [*self._performed(effect)]
        except Refusal as refusal:
            results = [Failed(refusal)]
        results += self._flushed()
        if isinstance(effect, library.LibraryEffect | keeping.Load):
            results.append(library.Listed(*self._games.listing(), len(self._games.deleted)))
        return results

    def _performed(self, effect: keeping.StoreEffect) -> Iterator[Event | Download]:
        games = self._games
        match effect:
            case keeping.Save(match):
                games.save(match)
                if match.id == self._in_hand:
                    self._hold(match.id)
            case keeping.Hold(match_id):
                self._hold(match_id)
            case keeping.Discard(match_id):
                games.discard(match_id)
            case keeping.Load(match_id, then):
                yield keeping.Loaded(games.load(match_id), then)
            case keeping.SavePreferences(settings, progress):
                self._preferences.merge(settings, progress)
            case library.Rename(match_id, name):
                renamed = replace(games.load(match_id), name=name)
                games.save(renamed)
                yield keeping.CaughtUp(renamed)
            case library.Delete(match_id):
                games.delete(match_id)
            case library.Undelete() if games.deleted:
                games.undelete()
            case library.Export(match_id):
                yield self._file_of(match_id)
            case library.BackUp(now):
                yield self._backup(now)
            case library.Restore(backup):
                yield from self._restored(backup)

    def _hold(self, match_id: str) -> None:
        self._in_hand = match_id
        if self._shelf.read(_LATEST) != match_id:
            self._shelf.write(_LATEST, match_id)

    def _file_of(self, match_id: str) -> Download:
        try:
            return record_file(self._games.peek(match_id))
        except Refusal:
            return Download("ishiban-entry.json", "application/json", self._games.entry(match_id))

    def _backup(self, now: float) -> Download:
        entries = tuple(text for _, text in sorted(self._games.entries().items()))
        backup = Backup(entries, *map(self._preferences.stored, (SETTINGS, PROGRESS)))
        name = time.strftime("ishiban-backup-%Y-%m-%d.json", time.gmtime(now))
        return Download(name, "application/json", write_backup(backup))

    def _restored(self, backup: Backup) -> Iterator[Event]:
        changes = self._games.merge(backup.games)
        self._preferences.merge(backup.settings, backup.progress)
        yield keeping.PreferencesRead(*self._preferences.read())
        yield from self._flushed()
        if self._in_hand in changes:
            yield from self._caught_up()
        yield library.Restored(len(changes))

    def _flushed(self) -> list[Event]:
        events: list[Event] = [keeping.Forked(*ids) for ids in self._games.flush()]
        full = self._shelf.problem.full if self._shelf.problem else None
        if full != self._full:
            self._full = full
            problem = None if full is None else phrase("store.full" if full else "store.blocked")
            events.append(keeping.SavingChanged(problem))
        return events
