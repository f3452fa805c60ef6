"""The analysis board, the position editor and the review."""

from ishiban.views.analysis.editor import editor_view
from ishiban.views.analysis.explorer import explorer_view
from ishiban.views.analysis.review import review_view

__all__ = ["editor_view", "explorer_view", "review_view"]
