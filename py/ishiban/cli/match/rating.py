"""Scores, Elo and the sequential test.

The games of a round share an opening, so they are not independent. A round's mean score is
therefore the sample that every error bar is built on.
"""

from dataclasses import dataclass, field
from math import inf, log, log10, sqrt
from statistics import fmean, pvariance

_Z95 = 1.96
SPRT_BOUND = log(0.95 / 0.05)
"""The test stops here, at either sign, for errors of 5% of both kinds."""


def elo(score: float, seats: int) -> float:
    """Rate a player who takes this share of the points from equal rivals in the other seats.

    >>> round(elo(0.75, 2)), round(elo(0.5, 3))
    (191, 120)
    """
    if not 0 < score < 1:
        return inf if score >= 1 else -inf
    return 400 * log10((seats - 1) * score / (1 - score))


def expected_score(rating: float, seats: int) -> float:
    return 1 / (1 + (seats - 1) * 10 ** (-rating / 400))


@dataclass(slots=True)
class Tally:
    """The first engine's share of the point in each game. A round has one game a seat."""

    seats: int
    rounds: list[tuple[float, ...]] = field(default_factory=list)

    @property
    def games(self) -> int:
        return self.seats * len(self.rounds)

    @property
    def score(self) -> float:
        return fmean(map(fmean, self.rounds))

    def counts(self) -> tuple[int, int, int]:
        """Return wins, draws and losses."""
        shares = [share for games in self.rounds for share in games]
        wins, losses = shares.count(1), shares.count(0)
        return wins, len(shares) - wins - losses, losses

    def _variance(self) -> float:
        """One won and one lost round are added, so that a short clean sweep proves little."""
        return pvariance([0.0, 1.0, *map(fmean, self.rounds)])

    def interval(self) -> tuple[float, float]:
        """Return the 95% interval of the score."""
        margin = _Z95 * sqrt(self._variance() / len(self.rounds))
        return max(self.score - margin, 0), min(self.score + margin, 1)

    def log_likelihood_ratio(self, lower: float, upper: float) -> float:
        """Weigh an Elo of `upper` against one of `lower`, by the normal approximation."""
        low, high = expected_score(lower, self.seats), expected_score(upper, self.seats)
        evidence = (high - low) * (2 * self.score - low - high) / (2 * self._variance())
        return len(self.rounds) * evidence

    def decides(self, lower: float, upper: float) -> bool:
        return bool(self.rounds) and abs(self.log_likelihood_ratio(lower, upper)) >= SPRT_BOUND

    def __str__(self) -> str:
        wins, draws, losses = self.counts()
        low, high = self.interval()
        rating, least, most = (elo(score, self.seats) for score in (self.score, low, high))
        return (
            f"{self.games} games, +{wins} ={draws} -{losses}: "
            f"{self.score:.1%} [{low:.1%}, {high:.1%}], "
            f"Elo {rating:+.0f} [{least:+.0f}, {most:+.0f}]"
        )
