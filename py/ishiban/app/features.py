"""Every feature's actions in one table."""

from ishiban.app import (
    analysis,
    lessons,
    library,
    lineup,
    opening,
    play_actions,
    puzzles,
    sharing,
    shell,
)
from ishiban.app.actions import Actions

ACTIONS = Actions(
    shell.actions,
    lineup.actions,
    play_actions.actions,
    opening.actions,
    sharing.actions,
    library.actions,
    analysis.actions,
    lessons.actions,
    puzzles.actions,
)
