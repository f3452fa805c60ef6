"""How well and how often the player has played: what reviews found, and the days of play."""

from ishiban.study.coach.facts import Played, Reviewed


class Form:
    FACTS = (Reviewed,)

    def __init__(self) -> None:
        self.reviews: dict[tuple[str, int], Reviewed] = {}
        """By a game's identity and length. A review that was made again replaces the first."""

    def add(self, review: Reviewed) -> None:
        self.reviews[review.game, review.moves] = review

    def one_a_game(self) -> list[Reviewed]:
        """Return each game's earliest ending, the oldest game first."""
        reviews = sorted(self.reviews.values(), key=lambda it: (it.begun, it.game, -it.moves))
        return list({review.game: review for review in reviews}.values())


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
