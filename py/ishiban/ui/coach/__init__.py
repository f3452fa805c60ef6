"""The coach: the rating, reviews in the background, cards of mistakes, and the day's plan."""

MODULES = ("drill_view", "homework", "progress_view", "result", "today")
