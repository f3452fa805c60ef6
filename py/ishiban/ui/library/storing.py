"""What the library asks of the store."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace

from ishiban.games.refusal import Refusal
from ishiban.records.formats.backup import Backup, write_backup
from ishiban.records.formats.doubts import MOST_GAMES, Doubt
from ishiban.records.formats.text.exchange import write_match
from ishiban.store.store import Store
from ishiban.ui.common.links import record_file
from ishiban.ui.core.effects import Download
from ishiban.ui.core.events import Failed, Told
from ishiban.ui.core.keeping import CaughtUp, PreferencesRead, Results, StoreEffect
from ishiban.ui.core.phrase import phrase


@dataclass(frozen=True, slots=True)
class Rename(StoreEffect):
    match_id: str
    name: str
    now: float

    def performed(self, store: Store) -> Results:
        match = store.games.load(self.match_id)
        match = replace(match, name=self.name, named=self.now, updated=self.now)
        store.games.save(match)
        yield CaughtUp(match)


@dataclass(frozen=True, slots=True)
class Delete(StoreEffect):
    ids: tuple[str, ...]

    def performed(self, store: Store) -> None:
        store.games.delete(*self.ids)


@dataclass(frozen=True, slots=True)
class Undelete(StoreEffect):
    def performed(self, store: Store) -> None:
        store.games.undelete()


@dataclass(frozen=True, slots=True)
class Export(StoreEffect):
    match_id: str
    utc_offset: float

    def performed(self, store: Store) -> Results:
        try:
            yield record_file(store.games.peek(self.match_id), self.utc_offset)
        except Refusal:
            entry = store.games.entry(self.match_id)
            yield Download("ishiban-entry.json", "application/json", entry)


@dataclass(frozen=True, slots=True)
class ExportSeveral(StoreEffect):
    """One file of records, which Import reads back whole."""

    ids: tuple[str, ...]
    now: float
    utc_offset: float

    def performed(self, store: Store) -> Results:
        if len(self.ids) > MOST_GAMES:
            raise Refusal(Doubt.TOO_MANY_GAMES)
        records = []
        for match_id in self.ids:
            with suppress(Refusal):
                records.append(write_match(store.games.peek(match_id), self.utc_offset))
        name = time.strftime("ishiban-games-%Y-%m-%d.txt", time.gmtime(self.now + self.utc_offset))
        if records:
            yield Download(name, "text/plain", "\n".join(records))
        if left := len(self.ids) - len(records):
            yield Failed(phrase("library.not_exported", n=left))


@dataclass(frozen=True, slots=True)
class BackUp(StoreEffect):
    local_time: float

    def performed(self, store: Store) -> Results:
        name = time.strftime("ishiban-backup-%Y-%m-%d.json", time.gmtime(self.local_time))
        yield Download(name, "application/json", write_backup(store.backup()))


@dataclass(frozen=True, slots=True)
class Restore(StoreEffect):
    backup: Backup

    def performed(self, store: Store) -> Results:
        changes = store.games.merge(self.backup.games)
        store.preferences.merge(self.backup.settings, self.backup.progress)
        yield PreferencesRead(*store.preferences.read())
        if store.in_hand in changes:
            yield CaughtUp(store.games.load(store.in_hand))
        yield Told(phrase("library.restored", n=len(changes)))
