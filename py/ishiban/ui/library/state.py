"""The library screen: saved games and backups."""

from dataclasses import dataclass, field, replace
from typing import ClassVar

from ishiban.records.formats.backup import read_backup
from ishiban.records.formats.saves import Summary
from ishiban.ui.coach.api import HOMEWORK
from ishiban.ui.core.actions import Act, Action, Field
from ishiban.ui.core.effects import Focus
from ishiban.ui.core.keeping import Listed, PutDown
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.routes import BACK_UP, LIBRARY, RESTORE
from ishiban.ui.core.state import Part, Screen, State
from ishiban.ui.core.words import words_for
from ishiban.ui.library.finding import Query, found
from ishiban.ui.library.remains import Examine
from ishiban.ui.library.storing import (
    BackUp,
    Delete,
    Export,
    ExportSeveral,
    Rename,
    Restore,
    Undelete,
)

MORE = Action("more", "")
FIND = Action("find", Field())
FILTERING = Action("filtering", None)
CLEAR = Action("clear-search", None)
SELECTING = Action("selecting", None)
CHOOSE = Action("choose-game", Field())
CHOOSE_ALL = Action("choose-all", None)
EXPORT_CHOSEN = Action("export-chosen", None)
DELETE_CHOSEN = Action("delete-chosen", None)
IMPORTING = Action("importing", None)
RENAMING = Action("renaming", "")
RENAME = Action("rename", "")
DELETE = Action("delete", "")
UNDELETE = Action("undelete", None)
EXPORT = Action("export", "")

PAGE = 25
"""How many games the list grows by."""


@dataclass(frozen=True, slots=True)
class Finding(Part):
    """The search outlasts the screen, so that Back from a game returns to the same list."""

    query: Query = field(default_factory=Query)
    open: bool = False
    """The filters are on show. None is in force while they are not."""
    more: tuple[str, ...] = ()
    """A group's name for each time that it was made longer."""


@dataclass(frozen=True, slots=True)
class Library(Screen):
    lists: ClassVar[bool] = True
    chosen: frozenset[str] | None = None
    """The ids that are ticked, while games are being selected."""
    renaming: str | None = None
    importing: bool = False

    def route(self) -> Act:
        return LIBRARY()

    def has_chosen(self, match_id: str) -> bool | None:
        return None if self.chosen is None else match_id in self.chosen

    def settled(self, before: State, state: State) -> State:
        listed = state[Listed]
        state = HOMEWORK.call(state, None) if listed.has_imports else state
        if listed.aside and listed is not before[Listed]:
            return state.asking(Examine(tuple(match_id for match_id, _ in listed.aside)))
        return state


def matching(state: State) -> list[Summary]:
    words = words_for(state.language)
    return found(state[Listed].games, state[Finding].query, words)


@LIBRARY.anywhere
def _library(state: State, _: None) -> State:
    return state.showing(Library())


@BACK_UP.anywhere
def _back_up(state: State, _: None) -> State:
    return state.asking(BackUp(state.now, state.elapsed))


@RESTORE.anywhere
def _restore(state: State, text: str) -> State:
    return state.asking(Restore(read_backup(text)))


@MORE.on(Library)
def _more(state: State, _: Library, group: str) -> State:
    return state.keeping(replace(state[Finding], more=(*state[Finding].more, group)))


@FIND.on(Library)
def _find(state: State, _: Library, given: Field) -> State:
    finding = state[Finding]
    return _searched(state, replace(finding.query, **{given.name: given.value}), finding.open)


@FILTERING.on(Library)
def _filtering(state: State, _: Library, __: None) -> State:
    return _searched(state, Query(state[Finding].query.text), not state[Finding].open)


@CLEAR.on(Library)
def _clear(state: State, _: Library, __: None) -> State:
    return _searched(state, Query(), False).asking(Focus(".finder input"))


def _searched(state: State, query: Query, filtering: bool) -> State:
    state = state.keeping(Finding(query, filtering))
    return state.saying(phrase("library.games", n=len(matching(state))))


@SELECTING.on(Library)
def _selecting(state: State, screen: Library, _: None) -> State:
    chosen = frozenset[str]() if screen.chosen is None else None
    return state.showing(replace(screen, chosen=chosen, renaming=None))


@CHOOSE.on(Library)
def _choose(state: State, screen: Library, given: Field) -> State:
    match_id, _, ticked = str(given).rpartition("=")
    others = (screen.chosen or frozenset()) - {match_id}
    return state.showing(replace(screen, chosen=others | {match_id} if ticked else others))


@CHOOSE_ALL.on(Library)
def _choose_all(state: State, screen: Library, _: None) -> State:
    every = frozenset(game.id for game in matching(state))
    chosen = frozenset() if every <= (screen.chosen or frozenset()) else every
    return state.showing(replace(screen, chosen=chosen))


def _chosen(state: State, screen: Library) -> tuple[str, ...]:
    """A game that the search has since hidden is left alone."""
    return tuple(game.id for game in matching(state) if screen.has_chosen(game.id))


@EXPORT_CHOSEN.on(Library)
def _export_chosen(state: State, screen: Library, _: None) -> State:
    ids = _chosen(state, screen)
    if len(ids) == 1:
        return state.then(EXPORT(ids[0]))
    return state.asking(ExportSeveral(ids, state.now))


@DELETE_CHOSEN.on(Library)
def _delete_chosen(state: State, screen: Library, _: None) -> State:
    return _deleted(state.showing(replace(screen, chosen=None)), _chosen(state, screen))


@IMPORTING.on(Library)
def _importing(state: State, screen: Library, _: None) -> State:
    return state.showing(replace(screen, importing=not screen.importing)).asking(Focus("textarea"))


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
    return _deleted(state, (match_id,))


def _deleted(state: State, ids: tuple[str, ...]) -> State:
    if state.match and state.match.id in ids:
        state = replace(state, match=None).asking(PutDown(state.match.id, state.elapsed))
    state = state.saying(phrase("library.deleted", n=len(ids)))
    return state.asking(Delete(ids), Focus('[data-action="undelete"]'))


@UNDELETE.on(Library)
def _undelete(state: State, _: Library, __: None) -> State:
    return state.asking(Undelete())


@EXPORT.on(Library)
def _export(state: State, _: Library, match_id: str) -> State:
    return state.asking(Export(match_id))
