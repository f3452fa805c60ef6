"""What ratings and days are called."""

import time

from ishiban.records.model.limits import FAR_FUTURE
from ishiban.study.coach.rating import Rating, Step
from ishiban.ui.core.words import Words


def rating_label(rating: Rating) -> str:
    return f"{round(rating.mean)}{'?' * rating.provisional}"


def margin_label(rating: Rating) -> str:
    return f"± {10 * round(rating.margin / 10)}"


def change_label(step: Step) -> str:
    """A provisional rating moves by hundreds, which tells the player nothing."""
    change = round(step.after.mean) - round(step.before.mean)
    return "" if step.before.provisional else f"({change:+})".replace("-", "−")


def day_label(when: float, words: Words) -> str:
    year, month, day = time.localtime(max(0, min(when, FAR_FUTURE)))[:3]
    return words("coach.day", year=year, month=month, day=day)
