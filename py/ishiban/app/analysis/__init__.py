"""Studying a game: the analysis board, the position editor and the review."""

from ishiban.app.actions import Actions
from ishiban.app.analysis import editor, explorer, review
from ishiban.app.analysis.editor import Editor
from ishiban.app.analysis.explorer import Explorer
from ishiban.app.analysis.review import Review

__all__ = ["Editor", "Explorer", "Review", "actions"]

actions = Actions(explorer.actions, editor.actions, review.actions)
