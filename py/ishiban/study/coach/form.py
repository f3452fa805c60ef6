"""How well and how often the player has played: what reviews found, and the days of play."""

import re
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass

from ishiban.games.catalogue import RULES_NAMES
from ishiban.records.model.match import Match
from ishiban.study.review.grades import Lapse, Report

_KEY = re.compile(r"reviewed:([a-z0-9-]+):([0-9]{1,5}):(100|[0-9]{0,2}):([a-z_,]*):(.+)")
_LAPSES = {lapse.value: lapse for lapse in Lapse}


@dataclass(frozen=True, slots=True)
class Reviewed:
    identity: str
    rules: str
    plies: int
    begun: int
    accuracy: int | None
    """Per cent. None if the player never had a real choice."""
    lapses: Counter[Lapse]


def review_fact(match: Match, report: Report, seat: int) -> dict[str, int]:
    accuracy = report.accuracy(seat)
    fields = (
        match.record.game.name,
        len(report.judgements),
        "" if accuracy is None else round(100 * accuracy),
        ",".join(sorted(lapse.value for lapse in report.lapses(seat).elements())),
        match.identity,
    )
    return {"reviewed:" + ":".join(map(str, fields)): int(match.created)}


def reviews_of(progress: Mapping[str, int]) -> list[Reviewed]:
    """Return every review, the oldest first. A game may have one for each of its endings."""
    reviews = []
    for key in sorted(key for key in progress if key.startswith("reviewed:")):
        if (found := _KEY.fullmatch(key)) and found[1] in RULES_NAMES:
            rules, plies, accuracy, kinds, identity = found.groups()
            lapses = Counter(_LAPSES[kind] for kind in kinds.split(",") if kind in _LAPSES)
            percent = int(accuracy) if accuracy else None
            reviews.append(Reviewed(identity, rules, int(plies), progress[key], percent, lapses))
    return sorted(reviews, key=lambda review: (review.begun, review.identity, -review.plies))


def one_a_game(reviews: list[Reviewed]) -> list[Reviewed]:
    """Keep each game's earliest ending."""
    return list({review.identity: review for review in reviews}.values())


def streak(progress: Mapping[str, int], today: int, also: Set[int] = frozenset()) -> int:
    """Count the days of play in a row. A streak stands until a whole day has been missed.

    >>> [streak({"day:7": 1, "day:8": 1}, today) for today in (8, 9, 10)]
    [2, 2, 0]
    """

    def played(day: int) -> bool:
        return day in also or f"day:{day}" in progress

    last = day = today if played(today) else today - 1
    while played(day):
        day -= 1
    return last - day
