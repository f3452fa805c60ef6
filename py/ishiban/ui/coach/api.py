"""Noting facts as they happen, and asking about them. The coach is loaded only when wanted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ishiban.games.game import Game
from ishiban.games.position import Position
from ishiban.records.formats.saves import Summary
from ishiban.records.model.match import Match, Origin
from ishiban.records.model.players import Kind, Player
from ishiban.ui.core.actions import Slot
from ishiban.ui.core.keeping import Ledger, Listed, Note
from ishiban.ui.core.markup import Element
from ishiban.ui.core.state import Part, State
from ishiban.ui.core.words import Words

if TYPE_CHECKING:
    from ishiban.study.coach.dossier import Dossier
    from ishiban.study.coach.facts import Fact
    from ishiban.study.coach.results import Standings

BACKLOG_PANEL = Slot[Callable[[State, Words], Element | None]]("coach")
"""Ask whose the games of a file are, or else tell how many wait for a review."""
DAILY_SOLVED = Slot[Callable[[State, str], bool]]("coach")
HOMEWORK = Slot[Callable[[State, Match | None], State]]("coach")
"""Review finished games whenever the device is idle, this one first."""
ME_PANEL = Slot[Callable[[State, Match, Words], Element | None]]("coach")
"""Ask which player is the user, in a game that does not show it."""
OPENING_CARD = Slot[Callable[[State, Game, Position, Sequence[int], Sequence[int]], State]]("coach")
"""Make a card of a slip with its refutation, given every right move, the best first."""
OPPONENT = Slot[Callable[[State, Game], Player]]("coach")
OUTCLASSED = Slot[Callable[[State, Match], bool]]("coach")
"""Say whether the player keeps losing to an opponent that is well above their rating."""
RATING_NOTE = Slot[Callable[[State, Match, Words], str]]("coach")
RESULT_PANEL = Slot[Callable[[State, Match, Words], Element | None]]("coach")
STRONGER = Slot[Callable[[Match], Player | None]]("coach")
"""Return the rung of the ladder above a game's computers, if there is one."""
TODAY_PANEL = Slot[Callable[[State, bool, Words], tuple[Element, bool]]]("coach")
"""Told whether Home has a next step already, return the panel and whether that has one."""


@dataclass(frozen=True, slots=True)
class Stakes(Part):
    def settled(self, before: State, state: State) -> State:
        old, new = before.match, state.match
        if state.progress is not before.progress and _exercised(before, state):
            state = noted(state, played=True)
        if new is None or new.study:
            return state
        if new is not old and new.rated and not new.at_stake:
            result = standings(state).result_of(new, state.now)
            state = noted(state, result, played=True) if result else state
        if not new.position.over:
            return state
        if old and old.id == new.id and new is not state.stored and not old.position.over:
            return HOMEWORK.call(noted(state, played=True), new)
        return HOMEWORK.call(state, None) if state.screen.plays else state


def noted(state: State, *facts: "Fact", played: bool = False) -> State:
    """Add facts to the ledger. With `played`, today counts towards the streak."""
    from ishiban.study.coach.facts import Played, line_of

    held = state[Ledger].lines
    lines = map(line_of, (*facts, *[Played(state.today)] * played))
    new = tuple(line for line in lines if line not in held)
    return state.keeping(Ledger(held + new)).asking(Note(new)) if new else state


def dossier(state: State) -> "Dossier":
    from ishiban.study.coach.dossier import Dossier

    return Dossier.of(state[Ledger].lines, state.progress)


def standings(state: State) -> "Standings":
    from ishiban.study.coach.results import Standings

    return dossier(state)[Standings]


def seat_of_me(state: State, match: Match) -> int | None:
    from ishiban.study.coach.claims import Claims

    return dossier(state)[Claims].seat_in(match)


def has_history(state: State) -> bool:
    return bool(state.progress or state[Ledger].lines)


def is_coached(state: State) -> bool:
    """Until the user has finished or imported something, the coach is neither shown nor loaded."""
    finished = (game.position.over and not game.study for game in state[Listed].games)
    return has_history(state) or state[Listed].has_imports or any(finished)


def counts(state: State, game: Match | Summary) -> bool:
    """Release 1.1 counted no revisions, and only the ledger knows which of its games were rated."""
    earlier = game.origin is Origin.PLAYED and game.position.over and not game.revision
    return (game.rated or (earlier and has_history(state))) and standings(state).counts(game)


def mode_name(state: State, game: Match | Summary, words: Words) -> str:
    """Call a game of one person against computers rated or practice. Others are neither."""
    people = [player.kind for player in game.players if player.kind is not Kind.COMPUTER]
    if people != [Kind.LOCAL] or game.study or game.origin is Origin.IMPORT:
        return ""
    return words("coach.rated" if counts(state, game) else "coach.practice")


def _exercised(before: State, state: State) -> bool:
    """Progress that came with a step on a lesson's or a puzzle's board."""
    screen = state.screen
    stepped = screen is not before.screen and type(screen) is type(before.screen)
    return stepped and before.scene is not None and not (screen.plays or screen.studies)
