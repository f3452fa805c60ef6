"""What board classes, ratings and days are called."""

import time

from ishiban.engine.scale import board_class
from ishiban.games.catalogue import game_named, names_of
from ishiban.records.model.limits import FAR_FUTURE
from ishiban.study.coach.rating import Rating, Step
from ishiban.study.coach.results import is_rated
from ishiban.ui.core.names import rules_name, size_name
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words


def class_name(name: str, words: Words) -> str:
    """Name a board class by its rules, or by the range of sizes that it spans."""
    game = game_named(name)
    members = (game_named(rules) for rules in names_of(game.family) if board_class(rules) == name)
    sizes = [size_name(member, words) for member in members if is_rated(member)] or [""]
    first, last = sizes[0], sizes[-1]
    if first == last:
        return rules_name(game, words)
    return words("coach.sizes", game=words(f"game.{game.family}"), first=first, last=last)


def margin_label(rating: Rating) -> str:
    return f"± {10 * round(rating.margin / 10)}"


def change_label(step: Step) -> str:
    change = round(step.after.mean) - round(step.before.mean)
    return f"{change:+}".replace("-", "−")


def day_label(state: State, when: float, words: Words) -> str:
    year, month, day = time.localtime(max(0, min(when, FAR_FUTURE)))[:3]
    return words("coach.day", year=year, month=month, day=day)
