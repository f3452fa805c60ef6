"""The coach: the rating, reviews in the background, cards of mistakes, and the day's plan."""

from ishiban.ui.coach import appeals, drill_view, homework, progress_view, result, today

__all__ = ["appeals", "drill_view", "homework", "progress_view", "result", "today"]
