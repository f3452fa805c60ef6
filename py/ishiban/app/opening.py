"""Games that come from outside: links, pasted records and files."""

import re
from dataclasses import replace

from ishiban.app.actions import Actions
from ishiban.app.events import Act
from ishiban.app.matches import begun
from ishiban.app.play import Play, resumed
from ishiban.app.state import State
from ishiban.records.links import read_fragment
from ishiban.records.match import HUMAN
from ishiban.records.reader import Opened, Partial, read_any
from ishiban.records.record import Record

actions = Actions()

_PUZZLE_LINK = re.compile(r"(?:^|#)puzzle(?:=|%3D)([0-9A-Za-z-]*)")


def _route_in(text: str) -> Act | None:
    """Return where a link to a part of the app leads. A link to a game leads nowhere."""
    puzzle = _PUZZLE_LINK.search(text) if len(text.split()) == 1 else None
    return Act("puzzle", puzzle[1]) if puzzle else None


def link_taken(state: State, fragment: str) -> State:
    if route := _route_in(fragment):
        return state.following(route)
    opened = read_fragment(fragment)
    return state if opened is None else _taken(state, opened)


def text_taken(state: State, text: str, rules: str | None = None) -> State:
    route = _route_in(text)
    return state.following(route) if route else _taken(state, read_any(text, rules))


def _taken(state: State, opened: Opened) -> State:
    """Annotations are the analysis board's to show, and a game in play has none to lose."""
    record = opened.record
    state = replace(state, dialog=None)
    if _annotated(record):
        return begun(state, record, study=True).following(Act("analyse"))
    state = begun(state, record, opened.seats)
    return resumed(state, Play(None if opened.node == record.end() else opened.node))


def _annotated(record: Record) -> bool:
    return any(node.comment or len(node.children) > 1 for node in record.nodes)


@actions.anywhere("open-part")
def _open_part(state: State, _: str) -> State:
    """Open the moves before the bad one that the alert names."""
    if not isinstance(state.alert, Partial):
        return state
    record = state.alert.record
    return _taken(state, Opened(record, record.end(), (HUMAN,) * len(record.game.start.colours)))
