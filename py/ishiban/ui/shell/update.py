"""The one way in which the state changes."""

from dataclasses import replace

from ishiban.engine.messages import Answer
from ishiban.games.refusal import BadMove, Refusal
from ishiban.records.model.players import Kind
from ishiban.ui import board
from ishiban.ui.board.events import Activate, Command, Drag, Tap
from ishiban.ui.coach.api import Stakes
from ishiban.ui.core import keeping
from ishiban.ui.core.actions import Act
from ishiban.ui.core.effects import Effect, Visit
from ishiban.ui.core.events import News, passes
from ishiban.ui.core.keeping import Arrived, Listed, ListGames
from ishiban.ui.core.phrase import Phrase
from ishiban.ui.core.playing import Playing
from ishiban.ui.core.routes import LINK
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.state import Device, State
from ishiban.ui.friends.api import ATTEND, FindLive
from ishiban.ui.shell import thinking

Event = Act | board.BoardEvent | Answer | News
_REFUSAL_SECONDS = 10.0


def first_state(device: Device, visible: bool = True) -> State:
    return State(device=device, visible=visible).keeping(Playing()).keeping(Stakes())


def update(
    state: State, event: Event, now: float, elapsed: float
) -> tuple[State, tuple[Effect, ...]]:
    """Return the next state and what the browser should do about it. Nothing else is touched."""
    before = replace(state, now=now, elapsed=elapsed)
    try:
        after = _handled(before, event)
    except Refusal as refusal:
        after = replace(before, alert=refusal, toast=None)
    if after is before:
        return state, ()
    if isinstance(event, Act | Arrived):
        after = _without_old_news(before, after)
    if any(match and match.has(Kind.REMOTE) for match in (before.match, after.match)):
        after = ATTEND.call(before, after)
    if after.alert is not before.alert and passes(after.alert):
        after = after.for_a_while(_REFUSAL_SECONDS)
    for part in (after.screen, *after.parts.values()):
        after = part.settled(before, after)
    if not isinstance(event, keeping.PreferencesRead):
        after = keeping.preferences_saved(before, after)
    after = _listed(before, keeping.saved(before, after), event)
    after = thinking.asked(before, _staged(before, _travelled(before, after, event)))
    return replace(after, effects=()), after.effects


def _handled(state: State, event: Event) -> State:
    match event:
        case Act():
            in_menu = state.dialog and state.dialog.is_menu
            return (replace(state, dialog=None) if in_menu else state).then(event)
        case Answer():
            return thinking.answered(state, event)
        case News():
            return event.applied(state)
    return _board_used(state, state.scene, event) if state.scene else state


def _board_used(state: State, scene: Scene, event: board.BoardEvent) -> State:
    old = state[board.BoardState]
    new, outcome = board.interact(old, scene, state.settings, event)
    if outcome is None and new == old:
        return state
    state = state.keeping(new)
    if state.alert and isinstance(event, Tap | Drag | Activate | Command):
        state = replace(state, alert=None)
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


def _without_old_news(before: State, after: State) -> State:
    """The user has moved on from whatever message was showing."""
    return replace(
        after,
        alert=None if after.alert is before.alert else after.alert,
        toast=None if after.toast is before.toast else after.toast,
    )


def _listed(before: State, after: State, event: Event) -> State:
    """A screen that lists games gets them afresh when it opens."""
    if isinstance(event, Listed) and after.device.has_relays:  # one may have come or gone
        after = after.asking(FindLive())
    opened = type(after.screen) is not type(before.screen) or isinstance(event, Arrived)
    return after.asking(ListGames()) if opened and after.screen.lists else after


def _travelled(before: State, after: State, event: Event) -> State:
    """Tell the browser's history when the screen or the game changed."""
    old, new = place(before), place(after)
    if old == new:
        return after
    has_entry = event.by_history if isinstance(event, Arrived) else _is_link(event)
    return after.asking(Visit(*new, new_entry=old[0] != new[0] and not has_entry))


def _is_link(event: Event) -> bool:
    return isinstance(event, Act) and event.action is LINK


def place(state: State) -> tuple[str, str, str]:
    route = state.screen.route()
    return route.name, route.text, state.match.id if state.match else ""


def _staged(before: State, after: State) -> State:
    """Make the event's one scene. A new situation clears the half-made move and its refusal."""
    old, new = before.scene, after.screen.scene(after)
    if new is None:
        return replace(after, scene=None) if old else after
    alert = after.alert
    refused = alert if isinstance(alert, Refusal) and isinstance(alert.reason, BadMove) else None
    if old is None or _situation(old) != _situation(new):
        if refused and refused is before.alert:
            after, refused = replace(after, alert=None), None
        same_place = place(before)[::2] == place(after)[::2]
        after = after.keeping(
            board.refreshed(after[board.BoardState], old if same_place else None, new)
        )
    return replace(after, scene=board.staged(new, refused, old))


def _situation(scene: Scene) -> object:
    return scene.game, scene.position, scene.playable, scene.editing
