"""The actions that every screen has: moves, steps, dialogs, settings and notices."""

from dataclasses import dataclass, replace

from ishiban.app.actions import Actions
from ishiban.app.effects import ApplyUpdate, RestartEngine
from ishiban.app.events import Act
from ishiban.app.phrase import phrase
from ishiban.app.settings import SWITCHES, Settings
from ishiban.app.state import State
from ishiban.records.reader import read_moves

actions = Actions()


@dataclass(frozen=True, slots=True)
class Page:
    """A dialog with no state of its own: `settings`, `keys`, `about` or a game's rules."""

    name: str


@actions.anywhere("move")
def _move(state: State, text: str) -> State:
    """Play typed moves, all or none. A link or a whole record opens as a game of its own."""
    if "#" in text or "[" in text:
        return state.following(Act("import", text))
    scene = state.screen.scene(state)
    for move in read_moves(scene.game, text) if scene else ():
        state = state.screen.moved(state, move)
    return state


@actions.anywhere("step")
def _step(state: State, steps: str) -> State:
    return state.screen.stepped(state, int(steps))


@actions.anywhere("open")
def _open(state: State, name: str) -> State:
    return replace(state, dialog=Page(name))


@actions.anywhere("close")
def _close(state: State, _: str) -> State:
    return replace(state, dialog=None)


@actions.anywhere("dismiss")
def _dismiss(state: State, _: str) -> State:
    return replace(state, alert=None)


@actions.anywhere("set")
def _set(state: State, choice: str) -> State:
    """Change a setting, given as `name=value`. An empty value is off, or left to the device."""
    name, _, text = choice.partition("=")
    value = bool(text) if name in SWITCHES else text or None
    return replace(state, settings=Settings.from_stored({**state.settings.stored(), name: value}))


@actions.anywhere("copied")
def _copied(state: State, done: str) -> State:
    if done:
        return state.telling(phrase("share.copied"))
    return replace(state, alert=phrase("share.not_copied"))


@actions.anywhere("retry-engine")
def _retry_engine(state: State, _: str) -> State:
    return replace(state, engine="loading").asking(RestartEngine())


@actions.anywhere("update")
def _apply_update(state: State, _: str) -> State:
    return state.screen.suspended(state).asking(ApplyUpdate())


@actions.anywhere("postpone-update")
def _postpone_update(state: State, _: str) -> State:
    return replace(state, update_ready=False)
