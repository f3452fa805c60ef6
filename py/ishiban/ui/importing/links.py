"""Opening one game that came from outside. It is all of importing that the page's start loads."""

import re
from dataclasses import dataclass, replace
from urllib.parse import unquote

from ishiban.records.formats.links.fragments import read_fragment
from ishiban.records.formats.opened import Opened
from ishiban.records.model.places import place_along
from ishiban.records.model.players import Kind
from ishiban.records.model.reconcile import Relation
from ishiban.ui.common.links import puzzle_in
from ishiban.ui.core import routes
from ishiban.ui.core.actions import Act
from ishiban.ui.core.effects import Effect, World, carries_out
from ishiban.ui.core.events import Failed, Told
from ishiban.ui.core.keeping import Arrived, Results
from ishiban.ui.core.matches import new_id
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.state import State
from ishiban.ui.importing.intake import Intake, is_template

MODULES = ()
_OPENINGS_LINK = re.compile(r"(?:^|[#&])openings=([\w-]+|[^&/]*)(?:&moves=([\w,-]*))?", re.ASCII)


@dataclass(frozen=True, slots=True)
class TakeIn(Effect):
    opened: Opened
    new_id: str
    now: float
    by_history: bool


@carries_out(TakeIn)
def _take_in(effect: TakeIn, world: World) -> Results:
    opened, games = effect.opened, world.store.games
    if is_template(opened):
        relation, match = None, opened.match(effect.new_id, effect.now)
    else:
        relation, match = Intake(games).placed(opened, effect.new_id, effect.now)
    if relation in (None, Relation.DIVERGED) or games.load(match.id) != match:
        games.save(match)
    record = opened.record
    line = record.moves_to(opened.node)
    if match.study:
        yield Arrived(routes.ANALYSE(place_along(line)), match, effect.by_history)
    else:
        yield Arrived(routes.PLAY(), match, effect.by_history)
        if len(line) < record[record.end()].ply:
            yield routes.GOTO(len(line))
    if relation is Relation.DIVERGED:
        yield Failed(phrase("link.diverged"))
    elif relation is not None:
        yield Told(phrase(f"link.{relation.name.lower()}"))


def route_in(text: str) -> Act | None:
    """Return where a link to a part of the app leads. A link to a game leads nowhere."""
    if guide := _OPENINGS_LINK.search(unquote(text)) if len(text.split(None, 1)) == 1 else None:
        return routes.OPENINGS(f"{guide[1].lower()}/{guide[2] or ''}")
    puzzle_id = puzzle_in(text)
    return None if puzzle_id is None else routes.PUZZLE(puzzle_id)


@routes.LINK.anywhere
def _link(state: State, fragment: str) -> State:
    if route := route_in(fragment):
        return state.then(route)
    opened = read_fragment(fragment)
    return state if opened is None else taken(state, opened, by_history=True)


def taken(state: State, opened: Opened, by_history: bool = False) -> State:
    if opened.extra or any(player.kind is Kind.REMOTE for player in opened.players):
        return state.then(routes.FROM_FRIEND((opened, by_history)))
    state, match_id = new_id(replace(state, dialog=None))
    return state.asking(TakeIn(opened, match_id, state.now, by_history))
