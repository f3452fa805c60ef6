"""Taking in links, pasted records and files, and finding the game that one of them is."""

from dataclasses import dataclass, replace

from ishiban.games.refusal import Refusal
from ishiban.records.backup import is_backup
from ishiban.records.limits import BACKUP_BYTES
from ishiban.records.links import read_fragment
from ishiban.records.match import Kind, Match
from ishiban.records.reader import Opened, Partial, decode, read_any
from ishiban.records.reasons import OverLimit
from ishiban.records.reconcile import Relation
from ishiban.store.store import Store
from ishiban.ui.common.links import puzzle_in
from ishiban.ui.common.places import place_along
from ishiban.ui.core import routes
from ishiban.ui.core.actions import Act
from ishiban.ui.core.events import Failed, Told
from ishiban.ui.core.keeping import Arrived, Results, StoreEffect
from ishiban.ui.core.matches import new_id
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.state import State


@dataclass(frozen=True, slots=True)
class TakeIn(StoreEffect):
    match: Match
    line: tuple[int, ...]
    """The moves to the position to show."""
    template: bool
    """It came with no identity."""
    by_history: bool

    def performed(self, store: Store) -> Results:
        relation, match = store.games.take_in(self.match, self.template)
        if match.study:
            yield Arrived(routes.ANALYSE(place_along(self.line)), match, self.by_history)
        else:
            yield Arrived(routes.PLAY(), match, self.by_history)
            if len(self.line) < self.match.record[self.match.record.end()].ply:
                yield routes.GOTO(len(self.line))
        if relation is Relation.DIVERGED:
            yield Failed(phrase("link.diverged"))
        elif relation is not None:
            yield Told(phrase(f"link.{relation.name.lower()}"))


def _route_in(text: str) -> Act | None:
    """Return where a link to a part of the app leads. A link to a game leads nowhere."""
    puzzle_id = puzzle_in(text)
    return None if puzzle_id is None else routes.PUZZLE(puzzle_id)


@routes.LINK.anywhere
def _link(state: State, fragment: str) -> State:
    if route := _route_in(fragment):
        return state.then(route)
    opened = read_fragment(fragment)
    return state if opened is None else _taken(state, opened, by_history=True)


@routes.IMPORT.anywhere
def _import(state: State, text: str) -> State:
    if route := routes.RESTORE(text) if is_backup(text) else _route_in(text):
        return state.then(route)
    return _taken(state, read_any(text, state.screen.usual_rules(state)))


@routes.FILES.anywhere
def _files(state: State, files: tuple[tuple[str, bytes | None], ...]) -> State:
    for _, content in files:
        if content is None:
            return replace(state, alert=phrase("library.unreadable"))
        if len(content) > BACKUP_BYTES:
            raise Refusal(OverLimit.BACKUP_TOO_LARGE)
        state = _import(state, decode(content))
    return state


@routes.OPEN_PART.anywhere
def _open_part(state: State, _: None) -> State:
    """Open the moves before the bad one that the alert names."""
    alert = state.alert
    return _taken(state, Opened.of(alert.record)) if isinstance(alert, Partial) else state


def _taken(state: State, opened: Opened, by_history: bool = False) -> State:
    if opened.extra or any(player.kind is Kind.REMOTE for player in opened.players):
        return state.then(routes.FROM_FRIEND((opened, by_history)))
    state, match_id = new_id(state)
    match, line = opened.match(match_id, state.now), opened.record.moves_to(opened.node)
    return state.asking(TakeIn(match, line, not opened.identity, by_history))
