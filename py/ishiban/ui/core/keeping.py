"""What `update` and the store say to each other, and the autosave that follows every event."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

from ishiban.games.refusal import Refusal
from ishiban.records.formats.saves import Summary
from ishiban.records.model.match import Match, Origin
from ishiban.records.model.players import Kind
from ishiban.ui.core.actions import Act
from ishiban.ui.core.effects import Effect, World, carries_out
from ishiban.ui.core.events import News
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.playing import deferred, halted, is_running
from ishiban.ui.core.routes import HOME, RESUME
from ishiban.ui.core.settings import Settings
from ishiban.ui.core.state import Part, Screen, State

Results: TypeAlias = Iterator[News | Act | Effect]


@dataclass(frozen=True, slots=True)
class Stored(News):
    """An effect has changed the store."""

    def applied(self, state: State) -> State:
        return state.asking(ListGames()) if state.screen.lists else state


@dataclass(frozen=True, slots=True)
class Save(Effect):
    match: Match


@carries_out(Save)
def _save(effect: Save, world: World) -> None:
    world.store.games.save(effect.match)
    world.store.hold(effect.match.id)


@dataclass(frozen=True, slots=True)
class Hold(Effect):
    """This game is now in hand, and is the one to resume."""

    match_id: str


@carries_out(Hold)
def _hold(effect: Hold, world: World) -> None:
    world.store.hold(effect.match_id)


@dataclass(frozen=True, slots=True)
class Discard(Effect):
    """Remove a game in which nothing happened."""

    match: Match


@carries_out(Discard)
def _discard(effect: Discard, world: World) -> None:
    world.store.games.discard(effect.match)


@dataclass(frozen=True, slots=True)
class PutDown(Effect):
    """Stop the clock of a game that is no longer in hand, where nobody would see it run."""

    match_id: str
    elapsed: float


@carries_out(PutDown)
def _put_down(effect: PutDown, world: World) -> None:
    with suppress(Refusal):
        match = world.store.games.load(effect.match_id)
        if is_running(match) and not match.has(Kind.REMOTE):
            stopped = halted(match, effect.elapsed)
            world.store.games.save(replace(stopped, revision=match.revision + 1))


@dataclass(frozen=True, slots=True)
class Load(Effect):
    match_id: str


@carries_out(Load)
def _load(effect: Load, world: World) -> Results:
    yield Arrived(RESUME(), world.store.games.load(effect.match_id), by_history=False)


@dataclass(frozen=True, slots=True)
class SavePreferences(Effect):
    """Only what changed, so that another tab's changes stand."""

    settings: Mapping[str, object]
    progress: Mapping[str, int]


@carries_out(SavePreferences)
def _save_preferences(effect: SavePreferences, world: World) -> None:
    for key, text in world.store.preferences.merged(effect.settings, effect.progress).items():
        world.store.shelf.write(key, text)


@dataclass(frozen=True, slots=True)
class Note(Effect):
    """Add lines to the ledger."""

    lines: tuple[str, ...]


@carries_out(Note)
def _note(effect: Note, world: World) -> None:
    world.store.ledger.add(effect.lines)


@dataclass(frozen=True, slots=True)
class Ledger(News, Part):
    """The coach's facts, unread until they are wanted."""

    lines: tuple[str, ...] = ()

    def applied(self, state: State) -> State:
        return state.keeping(self)


@dataclass(frozen=True, slots=True)
class AskToPersist(Effect):
    pass


@dataclass(frozen=True, slots=True)
class Persistence(News, Part):
    """It is kept from the moment that the browser is asked not to clear this site's data."""

    promised: bool | None = None

    def applied(self, state: State) -> State:
        return state.keeping(self)


@dataclass(frozen=True, slots=True)
class ListGames(Effect):
    pass


@carries_out(ListGames)
def _list_games(effect: ListGames, world: World) -> Results:
    games, aside = world.store.games.listing()
    imports = Origin.IMPORT in [game.origin for game in games]
    yield Listed(games, aside, world.store.games.trash.size, imports)


@dataclass(frozen=True, slots=True)
class Listed(News, Part):
    games: tuple[Summary, ...] = ()
    """The latest first."""
    aside: tuple[tuple[str, Refusal], ...] = ()
    """The id of each entry that cannot be opened, and why."""
    deleted: int = 0
    """How many games Undo would bring back."""
    has_imports: bool = False

    def applied(self, state: State) -> State:
        return state.keeping(self)


@dataclass(frozen=True, slots=True)
class Arrived(News):
    """Take up a stored game, and go somewhere with it: at the start, by Back, or from a list."""

    route: Act
    match: Match | None
    by_history: bool = True

    def applied(self, state: State) -> State:
        nowhere = Screen()
        state = replace(state, screen=nowhere, dialog=None, match=self.match, stored=self.match)
        state = state.then(self.route)
        return state.then(HOME()) if state.screen is nowhere else state


@dataclass(frozen=True, slots=True)
class CaughtUp(News):
    """A stored game changed. If it is the one in hand, this tab had nothing unsaved in it."""

    match: Match
    by_another_tab: bool = False

    def applied(self, state: State) -> State:
        if state.match is None or state.match.id != self.match.id:
            return state
        state = replace(state, match=self.match, stored=self.match)
        return state.screen.caught_up(deferred(state) if self.by_another_tab else state)


@dataclass(frozen=True, slots=True)
class Forked(News):
    """Another tab had changed the stored game, so this tab's went under a new id."""

    old_id: str
    new_id: str

    def applied(self, state: State) -> State:
        if state.match is None or state.match.id != self.old_id:
            return state
        match = replace(state.match, id=self.new_id)
        return replace(state, match=match, stored=match).telling(phrase("store.forked"))


@dataclass(frozen=True, slots=True)
class PreferencesRead(News):
    settings: Mapping[str, object]
    progress: Mapping[str, int]

    def applied(self, state: State) -> State:
        return replace(state, settings=Settings.from_stored(self.settings), progress=self.progress)


@dataclass(frozen=True, slots=True)
class Unsaved(News, Part):
    """Why storage does not hold all of the user's work, while that lasts."""

    problem: Phrase | None = None

    def applied(self, state: State) -> State:
        return state.keeping(self)


def saved(before: State, state: State) -> State:
    """Ask for the game in hand to be stored if it changed. One that is left blank is not kept."""
    old, new = before.match, state.match
    if new and new.study and _blank(new) and state.screen.lists:
        state, new = replace(state, match=None), None
    if new is not None and new is not state.stored:
        state = replace(state, stored=new).asking(Save(new))
    elif new and (old is None or old.id != new.id):
        state = state.asking(Hold(new.id))
    if old and (new is None or old.id != new.id) and _blank(old):
        state = state.asking(Discard(old))
    elif old and new and old.identity != new.identity and is_running(old):
        state = state.asking(PutDown(old.id, state.elapsed))
    worth_keeping = state.progress or state[Listed].games or (new and not _blank(new))
    if worth_keeping and Persistence not in state.parts:
        state = state.keeping(Persistence()).asking(AskToPersist())
    return state


def preferences_saved(before: State, state: State) -> State:
    if state.settings is before.settings and state.progress is before.progress:
        return state
    settings = dict(state.settings.stored().items() - before.settings.stored().items())
    progress = dict(state.progress.items() - before.progress.items())
    return state.asking(SavePreferences(settings, progress))


def _blank(match: Match) -> bool:
    record, root = match.record, match.record.nodes[0]
    written = root.comment or root.marks or record.setup or record.headers or match.name
    return not (root.children or written or match.undone or match.remote)
