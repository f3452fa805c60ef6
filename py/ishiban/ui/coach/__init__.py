"""The coach: the rating, reviews in the background, cards of mistakes, and the day's plan."""

MODULES = ("asking", "drill_view", "homework", "progress_view", "result", "today")
