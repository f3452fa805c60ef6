"""Release 1.1 kept the coach's facts in the names of progress keys. This reads them as facts.

Stored keys stay as they are, since a tab of that release may still be using them.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from ishiban.engine.scale import scale_of
from ishiban.games.catalogue import game_named
from ishiban.records.model.limits import FAR_FUTURE
from ishiban.records.model.players import Kind, Player
from ishiban.study.coach.facts import Card, Dropped, Fact, Goal, Played, Recall, Result, Reviewed

_KINDS: dict[str, type[Fact]] = {
    "rated": Result,
    "reviewed": Reviewed,
    "card": Card,
    "recall": Recall,
    "dropped": Dropped,
    "day": Played,
}
_SCORES = {1000: 1.0, 1001: 0.5, 1004: 0.0}
"""The other numbers were games that were unfinished, or judged when help was taken."""


def old_keys(progress: Mapping[str, object]) -> dict[str, int]:
    return {k: n for k, n in progress.items() if k.partition(":")[0] in _KINDS and type(n) is int}


def migrated(keys: Mapping[str, int], *kinds: type[Fact]) -> Iterator[Fact]:
    """Yield the facts of some kinds, or of all. A key that cannot be read is passed over."""
    for key, number in keys.items():
        name, *fields = key.split(":")
        if (_KINDS[name] in kinds or not kinds) and 0 <= number < FAR_FUTURE:
            with suppress(ValueError):
                yield _fact(name, fields, number)


def _fact(name: str, fields: list[str], number: int) -> Fact:
    match name, *fields:
        case "rated", rules, seats, begun, *identity if number in _SCORES:
            opponents = tuple(_opponent(rules, seat) for seat in seats.split(","))
            when = _number(begun)
            return Result(":".join(identity), rules, opponents, _SCORES[number], when, when)
        case "reviewed", rules, moves, accuracy, lapses, *identity:
            percent, kinds = _number(accuracy) if accuracy else None, lapses.replace(",", " ")
            return Reviewed(
                ":".join(identity), rules, _number(moves), number, percent, tuple(kinds.split())
            )
        case "card", card, rules, goal, setup, played, better:
            return Card(card, rules, Goal(goal), setup, played, better, number)
        case "recall", card, day:
            return Recall(card, _number(day), right=number == 1)
        case "dropped", card:
            return Dropped(card)
        case "day", day:
            return Played(_number(day))
    raise ValueError(name)


def _opponent(rules: str, seat: str) -> Player:
    """A level such as `3`, or a rating such as `r1120`."""
    if not seat.startswith("r"):
        return Player.of(_number(seat))
    rating, scale = _number(seat[1:]), scale_of(game_named(rules).name)
    return Player(Kind.COMPUTER, level=scale.level_near(rating), rating=rating)


def _number(text: str) -> int:
    return int(text if re.fullmatch("[0-9]{1,11}", text) else "")
