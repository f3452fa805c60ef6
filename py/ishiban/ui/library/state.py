"""The library screen: saved games and backups."""

import time
from dataclasses import dataclass, replace
from typing import ClassVar

from ishiban.games.refusal import Refusal
from ishiban.records.backup import Backup, read_backup, write_backup
from ishiban.store.store import Store
from ishiban.ui.common.links import record_file
from ishiban.ui.core.actions import Act, Action, Field
from ishiban.ui.core.effects import Download, Focus, Outlet
from ishiban.ui.core.events import News, Told
from ishiban.ui.core.keeping import CaughtUp, PreferencesRead, Results, StoreEffect
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.routes import BACK_UP, LIBRARY, RESTORE
from ishiban.ui.core.state import Screen, State

MORE = Action("more", None)
IMPORTING = Action("importing", None)
IMPORT_RULES = Action("import-rules", Field())
RENAMING = Action("renaming", "")
RENAME = Action("rename", "")
DELETE = Action("delete", "")
UNDELETE = Action("undelete", None)
EXPORT = Action("export", "")

PAGE = 25
"""How many games the list grows by."""


@dataclass(frozen=True, slots=True)
class Library(Screen):
    lists: ClassVar[bool] = True
    shown: int = PAGE
    renaming: str | None = None
    importing: bool = False
    rules: str = ""
    """The rules of an imported record that names none."""
    persistent: bool | None = None

    def route(self) -> Act:
        return LIBRARY()

    def usual_rules(self, state: State) -> str | None:
        return self.rules or None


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
    match_id: str

    def performed(self, store: Store) -> None:
        store.games.delete(self.match_id)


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


@dataclass(frozen=True, slots=True)
class AskToPersist(Outlet):
    module: ClassVar[str] = "persistence"


@dataclass(frozen=True, slots=True)
class Persistence(News):
    promised: bool

    def applied(self, state: State) -> State:
        if not isinstance(state.screen, Library):
            return state
        return state.showing(replace(state.screen, persistent=self.promised))


@LIBRARY.anywhere
def _library(state: State, _: None) -> State:
    return state.showing(Library()).asking(AskToPersist())


@BACK_UP.anywhere
def _back_up(state: State, _: None) -> State:
    return state.asking(BackUp(state.now + state.device.utc_offset))


@RESTORE.anywhere
def _restore(state: State, text: str) -> State:
    return state.asking(Restore(read_backup(text)))


@MORE.on(Library)
def _more(state: State, screen: Library, _: None) -> State:
    return state.showing(replace(screen, shown=screen.shown + PAGE))


@IMPORTING.on(Library)
def _importing(state: State, screen: Library, _: None) -> State:
    return state.showing(replace(screen, importing=not screen.importing)).asking(Focus("textarea"))


@IMPORT_RULES.on(Library)
def _import_rules(state: State, screen: Library, field: Field) -> State:
    return state.showing(replace(screen, rules=field.value))


@RENAMING.on(Library)
def _renaming(state: State, screen: Library, match_id: str) -> State:
    return state.showing(replace(screen, renaming=match_id or None)).asking(Focus(".rename input"))


@RENAME.on(Library)
def _rename(state: State, screen: Library, name: str) -> State:
    if screen.renaming is None:
        return state
    return state.showing(replace(screen, renaming=None)).asking(
        Rename(screen.renaming, name.strip(), state.now)
    )


@DELETE.on(Library)
def _delete(state: State, _: Library, match_id: str) -> State:
    if state.match and state.match.id == match_id:
        state = replace(state, match=None)
    state = state.saying(phrase("library.deleted", n=1))
    return state.asking(Delete(match_id), Focus('[data-action="undelete"]'))


@UNDELETE.on(Library)
def _undelete(state: State, _: Library, __: None) -> State:
    return state.asking(Undelete())


@EXPORT.on(Library)
def _export(state: State, _: Library, match_id: str) -> State:
    return state.asking(Export(match_id, state.device.utc_offset))
