"""The one way in which the state changes."""

from dataclasses import replace

from ishiban.app import board, keeping, library, thinking
from ishiban.app.board.events import Activate, Command, Drag, Tap
from ishiban.app.effects import Effect, Visit
from ishiban.app.events import (
    Act,
    Arrived,
    EngineChanged,
    Failed,
    FileOpened,
    LinkOpened,
    OfflineChanged,
    Tick,
    VisibilityChanged,
)
from ishiban.app.features import ACTIONS
from ishiban.app.keeping import Loaded, Save, StoreNews
from ishiban.app.library import LibraryNews
from ishiban.app.lineup import Home
from ishiban.app.opening import link_taken
from ishiban.app.phrase import Phrase
from ishiban.app.scene import Scene
from ishiban.app.state import State
from ishiban.engine.messages import Answer
from ishiban.games.refusal import BadMove, Refusal

Event = (
    Act
    | board.BoardEvent
    | Answer
    | Arrived
    | LinkOpened
    | FileOpened
    | Loaded
    | StoreNews
    | LibraryNews
    | EngineChanged
    | VisibilityChanged
    | OfflineChanged
    | Failed
    | Tick
)


def update(state: State, event: Event, now: float) -> tuple[State, tuple[Effect, ...]]:
    """Return the next state and what the browser should do about it. Nothing else is touched."""
    before = replace(state, now=now)
    try:
        after = _handled(before, event)
        while after.follow_up:
            after = ACTIONS.run(replace(after, follow_up=None), after.follow_up)
    except Refusal as refusal:
        after = replace(before, alert=refusal, toast=None)
    if after is before:
        return state, ()
    if isinstance(event, Act | LinkOpened | FileOpened | Arrived):
        after = _without_old_news(before, after)
    if not isinstance(event, keeping.PreferencesRead):
        after = keeping.preferences_saved(before, after)
    after = _travelled(before, after, by_history=isinstance(event, Arrived | LinkOpened))
    after = thinking.asked(keeping.saved(before, _board_refreshed(before, after)))
    return replace(after, effects=()), after.effects


def _handled(state: State, event: Event) -> State:
    if isinstance(event, board.BoardEvent):
        return _board_used(state, event)
    if isinstance(event, StoreNews):
        return keeping.informed(state, event)
    if isinstance(event, LibraryNews):
        return library.informed(state, event)
    match event:
        case Act():
            return state.following(event)
        case Answer():
            return thinking.answered(state, event)
        case Arrived(route, match):
            state = replace(state, screen=Home(), dialog=None, match=match, stored=match)
            return state.following(route)
        case Loaded(match, then):
            return replace(state, screen=Home(), match=match, stored=match).following(then)
        case LinkOpened(fragment):
            return link_taken(state, fragment)
        case FileOpened(content):
            return library.file_taken(state, content)
        case EngineChanged(status):
            return replace(state, engine=status)
        case VisibilityChanged(visible):
            return replace(state if visible else state.screen.suspended(state), visible=visible)
        case OfflineChanged(ready, update_ready):
            return replace(state, offline_ready=ready, update_ready=update_ready)
        case Failed(message):
            return replace(state, alert=message)
        case Tick():
            ticked = state.screen.ticked(state)
            return replace(ticked, toast=None) if state.now >= state.toast_until else ticked


def _board_used(state: State, event: board.BoardEvent) -> State:
    scene = shown_scene(state)
    if scene is None:
        return state
    board_state, outcome = board.interact(state.board, scene, state.settings, event)
    if outcome is None and board_state == state.board:
        return state
    deliberate = isinstance(event, Tap | Drag | Activate | Command)
    state = replace(state, board=board_state, alert=None if deliberate else state.alert)
    try:
        match outcome:
            case board.Play(move):
                return state.screen.moved(state, move)
            case board.Pick(cell):
                return state.screen.picked(state, cell)
            case Phrase():
                return state.saying(outcome)
            case Refusal():
                raise outcome
    except Refusal as refusal:
        return replace(state, alert=refusal)
    return state


def shown_scene(state: State) -> Scene | None:
    """Return the screen's scene, with the move just refused."""
    scene = state.screen.scene(state)
    alert = state.alert
    if scene and isinstance(alert, Refusal) and isinstance(alert.reason, BadMove):
        return replace(scene, refusal=alert)
    return scene


def _without_old_news(before: State, after: State) -> State:
    """The user has moved on from whatever message was showing."""
    return replace(
        after,
        alert=None if after.alert is before.alert else after.alert,
        toast=None if after.toast is before.toast else after.toast,
    )


def _travelled(before: State, after: State, by_history: bool) -> State:
    """When the screen or the game changed, close the old one and tell the browser's history."""
    old, new = _place(before), _place(after)
    if old == new:
        return after
    left = before.screen.suspended(before).match
    if left is not None and left is not before.match:
        same = after.match is before.match
        after = replace(after, match=left) if same else after.asking(Save(left))
    visit = Visit(*new, new_entry=old[0] != new[0] and not by_history)
    return replace(after, sharing=after.sharing and old[0] == new[0]).asking(visit)


def _place(state: State) -> tuple[str, str, str]:
    route = state.screen.route()
    return route.name, route.value, state.match.id if state.match else ""


def _board_refreshed(before: State, after: State) -> State:
    old, new = before.screen.scene(before), after.screen.scene(after)
    if new is None or (old and _situation(old) == _situation(new)):
        return after
    if _place(before) != _place(after):
        old = None
    alert = None if after.alert is before.alert and shown_scene(after) != new else after.alert
    return replace(after, alert=alert, board=board.refreshed(after.board, old, new))


def _situation(scene: Scene) -> object:
    return scene.game, scene.position, scene.playable, scene.editing
