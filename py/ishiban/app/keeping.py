"""What `update` and the store say to each other, and the autosave that follows every event."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ishiban.app.effects import Effect
from ishiban.app.events import Act
from ishiban.app.phrase import Phrase, phrase
from ishiban.app.settings import Settings
from ishiban.app.state import State
from ishiban.records.match import Match


class StoreEffect(Effect):
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Save(StoreEffect):
    match: Match


@dataclass(frozen=True, slots=True)
class Hold(StoreEffect):
    """This game is now in hand, and is the one to resume."""

    match_id: str


@dataclass(frozen=True, slots=True)
class Discard(StoreEffect):
    """Remove a game in which nothing happened, unless it may be another tab's."""

    match_id: str


@dataclass(frozen=True, slots=True)
class Load(StoreEffect):
    """Take up a saved game, and then run an action."""

    match_id: str
    then: Act


@dataclass(frozen=True, slots=True)
class SavePreferences(StoreEffect):
    """Only what changed, so that another tab's changes stand."""

    settings: Mapping[str, object]
    progress: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Loaded:
    match: Match
    then: Act


@dataclass(frozen=True, slots=True)
class CaughtUp:
    """The stored game changed under the one in hand, which had nothing unsaved."""

    match: Match


@dataclass(frozen=True, slots=True)
class Forked:
    """Another tab had changed the stored game, so this tab's went under a new id."""

    old_id: str
    new_id: str


@dataclass(frozen=True, slots=True)
class PreferencesRead:
    settings: Settings
    progress: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class SavingChanged:
    problem: Phrase | None


StoreNews = CaughtUp | Forked | PreferencesRead | SavingChanged


def informed(state: State, news: StoreNews) -> State:
    match news:
        case CaughtUp(match) if state.match and state.match.id == match.id:
            state = replace(state, match=match, stored=match)
            return state.screen.caught_up(state)
        case Forked(old_id, new_id) if state.match and state.match.id == old_id:
            match = replace(state.match, id=new_id)
            return replace(state, match=match, stored=match).telling(phrase("store.forked"))
        case PreferencesRead(settings, progress):
            return replace(state, settings=settings, progress=progress)
        case SavingChanged(problem):
            return replace(state, unsaved=problem)
    return state


def saved(before: State, state: State) -> State:
    """Ask for the game in hand to be stored, if it changed."""
    if state.match is not None and state.match is not state.stored:
        state = replace(state, stored=state.match).asking(Save(state.match))
    if state.match and (before.match is None or before.match.id != state.match.id):
        state = state.asking(Hold(state.match.id))
        if before.match and _blank(before.match):
            state = state.asking(Discard(before.match.id))
    return state


def preferences_saved(before: State, state: State) -> State:
    if state.settings is before.settings and state.progress is before.progress:
        return state
    settings = dict(state.settings.stored().items() - before.settings.stored().items())
    progress = dict(state.progress.items() - before.progress.items())
    return state.asking(SavePreferences(settings, progress))


def _blank(match: Match) -> bool:
    record = match.record
    root = record.nodes[0]
    return not (root.children or root.comment or record.setup or record.headers or match.name)
