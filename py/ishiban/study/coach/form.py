"""How well and how often the player has played: what reviews found, and the days of play."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from ishiban.study.coach.claims import Claims
from ishiban.study.coach.facts import Claim, Played, Reviewed

_USUAL_COST = 20
"""Of a mistake whose own cost was not kept."""


class Form:
    FACTS = (Reviewed, Claim)

    def __init__(self) -> None:
        self._noted: list[Reviewed] = []
        self._claims = Claims()

    def add(self, fact: Reviewed | Claim) -> None:
        if isinstance(fact, Claim):
            self._claims.add(fact)
            vars(self).pop("reviews", None)
            return
        self._noted.append(fact)
        if "reviews" in vars(self):
            self.reviews |= self._upheld([fact])

    @cached_property
    def reviews(self) -> dict[tuple[str, int], Reviewed]:
        """By a game's identity and length. A review that was made again replaces the first."""
        return self._upheld(self._noted)

    def _upheld(self, reviews: list[Reviewed]) -> dict[tuple[str, int], Reviewed]:
        own = (it for it in reviews if self._claims.upholds(it.game, it.seat, it.player))
        return {(it.game, it.moves): it for it in own}

    def one_a_game(self) -> list[Reviewed]:
        """Return each game's earliest ending, the oldest game first."""
        reviews = sorted(self.reviews.values(), key=lambda it: (it.begun, it.game, -it.moves))
        return list({review.game: review for review in reviews}.values())


def costs_of(reviews: Iterable[Reviewed]) -> Counter[str]:
    """Return the points of winning chance that each kind of mistake gave away in all."""
    total = Counter[str]()
    for review in reviews:
        for at, lapse in enumerate(review.lapses):
            total[lapse] += review.costs[at] if review.costs else _USUAL_COST
    return total


class Days:
    FACTS = (Played,)

    def __init__(self) -> None:
        self._days: set[int] = set()

    def add(self, played: Played) -> None:
        self._days.add(played.day)

    def streak(self, today: int) -> int:
        """Count the days of play in a row. A streak stands until a whole day has been missed.

        >>> days = Days()
        >>> days.add(Played(7)); days.add(Played(8))
        >>> [days.streak(today) for today in (8, 9, 10)]
        [2, 2, 0]
        """
        last = day = today if today in self._days else today - 1
        while day in self._days:
            day -= 1
        return last - day
