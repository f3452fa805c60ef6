"""A newcomer's tips. Each is shown on the first turn that it bears on, until a move is made."""

from dataclasses import replace

from ishiban.records.model.match import Match
from ishiban.ui.board.descriptor import descriptor_of
from ishiban.ui.core.advice import Advice
from ishiban.ui.core.playing import may_be_helped
from ishiban.ui.core.state import State


def tip_for(state: State, match: Match) -> tuple[str, Advice] | None:
    """Return the tip for the person on turn, and its name. The goal of the game is no help."""
    game, helped = match.record.game, may_be_helped(match)
    for kind, tip in descriptor_of(game.family).tips.items():
        name = f"{game.family}.{kind}"
        due = name in state.settings.tips and (helped or kind == "goal")
        if due and (advice := tip(game, match.position)):
            return name, advice
    return None


def without_tip(state: State, match: Match) -> State:
    if (shown := tip_for(state, match)) is None:
        return state
    tips = tuple(name for name in state.settings.tips if name != shown[0])
    return replace(state, settings=replace(state.settings, tips=tips))
