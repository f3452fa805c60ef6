"""Noting what the coach will need, as it happens. The coach itself is loaded only when wanted."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from ishiban.games.game import Game
from ishiban.records.model.match import Match
from ishiban.records.model.players import Player
from ishiban.study.coach.results import WON, may_appeal, stake_after, stake_key
from ishiban.ui.core.actions import Slot
from ishiban.ui.core.keeping import SavePreferences
from ishiban.ui.core.markup import Element
from ishiban.ui.core.state import Part, State
from ishiban.ui.core.words import Words

APPEAL = Slot[Callable[[State, Match], State]]("coach")
"""Have the engine judge a rated game as it stood when it was left, or when help was taken."""
HOMEWORK = Slot[Callable[[State, Match | None], State]]("coach")
"""Review finished games whenever the device is idle, this one first."""
OPPONENT = Slot[Callable[[State, Game], Player]]("coach")
OUTCLASSED = Slot[Callable[[State, Match], bool]]("coach")
"""Say whether the player keeps losing to an opponent that is well above their rating."""
RATING_NOTE = Slot[Callable[[State, Match, Words], str]]("coach")
RESULT_PANEL = Slot[Callable[[State, Match, Words], Element | None]]("coach")
TODAY_PANEL = Slot[Callable[[State, Words], Element]]("coach")


@dataclass(frozen=True, slots=True)
class Stakes(Part):
    days: frozenset[int] = frozenset()
    """The days of play that this tab has stored."""

    def settled(self, before: State, state: State) -> State:
        old, new = before.match, state.match
        if state.progress is not before.progress and _exercised(before, state):
            state = self._on_a_day_of_play(state)
        if new and new.position.over and state.screen.plays:
            state = HOMEWORK.call(state, None)
        if old and not (new and new.id == old.id):
            return state if old.help else _appealed(state, old)
        if not old or not new or new is state.stored:
            return state
        key = stake_key(new)
        if (stake := stake_after(state.progress.get(key), new)) is not None:
            state = credited(state, {key: stake})
        if new.help and not old.help:
            state = _appealed(state, old)
        if new.position.over and not (old.position.over or new.study):
            state = HOMEWORK.call(self._on_a_day_of_play(state), new)
        return state

    def _on_a_day_of_play(self, state: State) -> State:
        if (day := today(state)) in self.days:
            return state
        return state.keeping(Stakes(self.days | {day})).asking(
            SavePreferences({}, {f"day:{day}": 1})
        )


def today(state: State) -> int:
    """Count local days from 1970."""
    return state.today


def at_stake(state: State, match: Match) -> bool:
    return state.progress.get(stake_key(match), WON) < WON


def credited(state: State, facts: Mapping[str, int]) -> State:
    """Add facts to the progress, where a number only rises."""
    gains = {key: n for key, n in facts.items() if n > state.progress.get(key, -1)}
    return replace(state, progress={**state.progress, **gains}) if gains else state


def _exercised(before: State, state: State) -> bool:
    """Progress that came with a step on a lesson's, a puzzle's or a card's board."""
    screen = state.screen
    stepped = screen is not before.screen and type(screen) is type(before.screen)
    return stepped and before.scene is not None and not (screen.plays or screen.studies)


def _appealed(state: State, match: Match) -> State:
    return APPEAL.call(state, match) if may_appeal(state.progress.get(stake_key(match))) else state
