"""The library screen: saved games, imports and backups."""

from dataclasses import dataclass, replace

from ishiban.app.actions import Actions
from ishiban.app.effects import Effect, Focus
from ishiban.app.events import Act
from ishiban.app.keeping import Load, StoreEffect
from ishiban.app.opening import text_taken
from ishiban.app.phrase import phrase
from ishiban.app.state import Screen, State
from ishiban.games.refusal import Refusal
from ishiban.records.backup import Backup, is_backup, read_backup
from ishiban.records.limits import BACKUP_BYTES
from ishiban.records.reader import decode
from ishiban.records.reasons import OverLimit
from ishiban.records.saves import Summary

actions = Actions()

PAGE = 25
"""How many games the list grows by."""


class LibraryEffect(StoreEffect):
    """After one of these the store lists the games again."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class ListGames(LibraryEffect):
    pass


@dataclass(frozen=True, slots=True)
class Rename(LibraryEffect):
    match_id: str
    name: str


@dataclass(frozen=True, slots=True)
class Delete(LibraryEffect):
    match_id: str


@dataclass(frozen=True, slots=True)
class Undelete(LibraryEffect):
    """Put back the entry that was deleted last."""


@dataclass(frozen=True, slots=True)
class Export(StoreEffect):
    match_id: str


@dataclass(frozen=True, slots=True)
class BackUp(StoreEffect):
    local_time: float


@dataclass(frozen=True, slots=True)
class Restore(LibraryEffect):
    backup: Backup


@dataclass(frozen=True, slots=True)
class AskToPersist(Effect):
    pass


@dataclass(frozen=True, slots=True)
class Listed:
    games: tuple[Summary, ...] = ()
    """The latest first."""
    aside: tuple[tuple[str, Refusal], ...] = ()
    """The id of each entry that cannot be opened, and why."""
    deleted: int = 0
    """How many deletions can be undone."""


@dataclass(frozen=True, slots=True)
class Restored:
    games: int


@dataclass(frozen=True, slots=True)
class Persistence:
    promised: bool


LibraryNews = Listed | Restored | Persistence


@dataclass(frozen=True, slots=True)
class Library(Screen):
    listed: Listed = Listed()
    shown: int = PAGE
    renaming: str | None = None
    importing: bool = False
    rules: str = ""
    """The rules of an imported record that names none."""
    persistent: bool | None = None

    def route(self) -> Act:
        return Act("library")


def informed(state: State, news: LibraryNews) -> State:
    screen = state.screen
    if isinstance(news, Restored):
        return state.telling(phrase("library.restored", n=news.games))
    if not isinstance(screen, Library):
        return state
    if isinstance(news, Listed):
        return state.showing(replace(screen, listed=news))
    return state.showing(replace(screen, persistent=news.promised))


def file_taken(state: State, content: bytes) -> State:
    if len(content) > BACKUP_BYTES:
        raise Refusal(OverLimit.BACKUP_TOO_LARGE)
    return _import(state, decode(content))


@actions.anywhere("import")
def _import(state: State, text: str) -> State:
    if is_backup(text):
        return state.asking(Restore(read_backup(text)))
    scene = state.screen.scene(state)
    rules = state.screen.rules if isinstance(state.screen, Library) else scene and scene.game.name
    return text_taken(state, text, rules or None)


@actions.anywhere("library")
def _library(state: State, _: str) -> State:
    return state.showing(Library()).asking(ListGames(), AskToPersist())


@actions.anywhere("resume")
def _resume(state: State, match_id: str) -> State:
    """Open a saved game, or with no id the game in hand."""
    if match_id and not (state.match and state.match.id == match_id):
        return state.asking(Load(match_id, Act("resume")))
    return state.following(Act("analyse" if state.match and state.match.study else "play"))


@actions.anywhere("back-up")
def _back_up(state: State, _: str) -> State:
    return state.asking(BackUp(state.now + state.device.utc_offset))


@actions.on(Library, "more")
def _more(state: State, screen: Library, _: str) -> State:
    return state.showing(replace(screen, shown=screen.shown + PAGE))


@actions.on(Library, "importing")
def _importing(state: State, screen: Library, _: str) -> State:
    return state.showing(replace(screen, importing=not screen.importing)).asking(Focus("textarea"))


@actions.on(Library, "import-rules")
def _import_rules(state: State, screen: Library, choice: str) -> State:
    return state.showing(replace(screen, rules=choice.partition("=")[2]))


@actions.on(Library, "renaming")
def _renaming(state: State, screen: Library, match_id: str) -> State:
    return state.showing(replace(screen, renaming=match_id or None)).asking(Focus(".rename input"))


@actions.on(Library, "rename")
def _rename(state: State, screen: Library, name: str) -> State:
    if screen.renaming is None:
        return state
    return state.showing(replace(screen, renaming=None)).asking(
        Rename(screen.renaming, name.strip())
    )


@actions.on(Library, "delete")
def _delete(state: State, _: Library, match_id: str) -> State:
    if state.match and state.match.id == match_id:
        state = replace(state, match=None)
    state = state.saying(phrase("library.deleted", n=1))
    return state.asking(Delete(match_id), Focus('[data-action="undelete"]'))


@actions.on(Library, "undelete")
def _undelete(state: State, _: Library, __: str) -> State:
    return state.asking(Undelete())


@actions.on(Library, "export")
def _export(state: State, _: Library, match_id: str) -> State:
    return state.asking(Export(match_id))
