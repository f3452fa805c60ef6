"""The actions that every screen has: moves, steps, dialogs, settings and notices."""

from dataclasses import replace

from ishiban.records.formats.text.tokens import read_moves
from ishiban.ui.core import routes
from ishiban.ui.core.actions import Action, Field
from ishiban.ui.core.effects import ApplyUpdate, Copy, RestartEngine
from ishiban.ui.core.events import OfflineChanged
from ishiban.ui.core.keeping import Load, Unsaved
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.settings import SWITCHES, Settings
from ishiban.ui.core.state import State

RETRY_ENGINE = Action("retry-engine", None)
UPDATE = Action("update", None)
POSTPONE_UPDATE = Action("postpone-update", None)


@routes.RESUME.anywhere
def _resume(state: State, match_id: str) -> State:
    if match_id and not (state.match and state.match.id == match_id):
        return state.asking(Load(match_id))
    return state.then(routes.ANALYSE() if state.match and state.match.study else routes.PLAY())


@routes.MOVE.anywhere
def _move(state: State, text: str) -> State:
    """Play typed moves, all or none. A link or a whole record opens as a game of its own."""
    if "#" in text or "[" in text:
        return state.then(routes.IMPORT(text))
    if taken := state.screen.typed(state, text):
        return taken
    for move in read_moves(state.scene.game, text) if state.scene else ():
        state = state.screen.moved(state, move)
    return state


@routes.STEP.anywhere
def _step(state: State, steps: int) -> State:
    return state.screen.stepped(state, steps)


@routes.CLOSE.anywhere
def _close(state: State, _: None) -> State:
    return replace(state, dialog=None)


@routes.DISMISS.anywhere
def _dismiss(state: State, _: None) -> State:
    return replace(state, alert=None)


@routes.SET.anywhere
def _set(state: State, field: Field) -> State:
    """An empty value is off, or left to the device."""
    value = bool(field.value) if field.name in SWITCHES else field.value or None
    stored = {**state.settings.stored(), field.name: value}
    return replace(state, settings=Settings.from_stored(stored))


@routes.TOGGLE.anywhere
def _toggle(state: State, name: str) -> State:
    return _set(state, Field(name, "" if getattr(state.settings, name) else "on"))


@routes.COPY.anywhere
def _copy(state: State, text: str) -> State:
    return state.asking(Copy(text))


@RETRY_ENGINE.anywhere
def _retry_engine(state: State, _: None) -> State:
    return replace(state, engine="loading").asking(RestartEngine())


@UPDATE.anywhere
def _update(state: State, _: None) -> State:
    """An update reloads the page, so it waits until all is stored."""
    if state[Unsaved].problem:
        return replace(state, alert=phrase("offline.update_waits"))
    return state.asking(ApplyUpdate())


@POSTPONE_UPDATE.anywhere
def _postpone_update(state: State, _: None) -> State:
    return state.keeping(replace(state[OfflineChanged], update_ready=False))
