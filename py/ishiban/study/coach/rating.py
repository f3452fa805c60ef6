"""The player's rating on the engine's scale, by OpenSkill's Thurstone-Mosteller model.

A level's rating is looked up afresh, so a new calibration of the scale applies to old games.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import log10, sqrt

from ishiban.engine.scale import Scale
from ishiban.records.model.players import Kind, Player
from ishiban.study.coach.facts import Result

_FIRST_LEVEL = 3
"""A newcomer's rating is taken to be this level's, give or take a third of the whole scale."""
_OPPONENT_DOUBT = 30.0
_DRIFT_A_GAME, _DRIFT_A_DAY = 15.0, 8.0
"""The deviation of a person's change in strength."""
_FLOOR = 100.0
_SETTLED = 110.0
"""A rating with a larger deviation is provisional."""
_DAY = 86_400


@dataclass(frozen=True, slots=True)
class Rating:
    mean: float
    deviation: float

    @property
    def margin(self) -> float:
        """The half-width of the 95% interval."""
        return 1.96 * self.deviation

    @property
    def provisional(self) -> bool:
        return self.deviation > _SETTLED


@dataclass(frozen=True, slots=True)
class Step:
    result: Result
    before: Rating
    after: Rating


def first_rating(scale: Scale) -> Rating:
    return Rating(scale.rating_of(_FIRST_LEVEL), (scale.highest - scale.lowest) / 3)


def strength_of(scale: Scale, computer: Player) -> int:
    return computer.rating or scale.rating_of(computer.level)


def next_step(steps: Sequence[Step], result: Result, scale: Scale) -> Step:
    """Rate the game that follows some others on one board."""
    rating = rating_after(steps, scale)
    days = max(0, result.ended - steps[-1].result.ended) // _DAY if steps else 0
    drifted = sqrt(rating.deviation**2 + _DRIFT_A_GAME**2 + days * _DRIFT_A_DAY**2)
    strengths = [strength_of(scale, opponent) for opponent in result.opponents]
    opponent = max(strengths) if result.score == 0.5 else _together(strengths)
    deviation = min(drifted, first_rating(scale).deviation)
    return Step(result, rating, _after(rating.mean, deviation, opponent, result.score))


def rating_after(steps: Sequence[Step], scale: Scale) -> Rating:
    return steps[-1].after if steps else first_rating(scale)


def opponent_for(rating: Rating, scale: Scale) -> Player:
    """Return the computer that the player should beat half the time, as far as the scale goes."""
    points = max(scale.lowest, min(10 * round(rating.mean / 10), scale.highest))
    return Player(Kind.COMPUTER, level=scale.level_near(points), rating=points, follows=True)


def next_rung(scale: Scale, beaten: int) -> Player | None:
    """Return the opponent to offer after a rating: a level, or a step between the top two."""
    rating = next((rung for rung in scale.ladder if rung > beaten), None)
    if rating is None:
        return None
    level = Player.of(scale.level_near(rating))
    return level if rating in scale.levels else replace(level, rating=rating)


def strongest_beaten(steps: Iterable[Step], scale: Scale) -> int:
    """Return the rating of the strongest opposition beaten, or 0. Of two, the weaker counts."""
    wins = (step.result for step in steps if step.result.score == 1)
    return max((min(strength_of(scale, p) for p in win.opponents) for win in wins), default=0)


def _together(strengths: Sequence[int]) -> float:
    """Return the one opponent that is as hard to beat as all of these at once.

    >>> round(_together([1000])), round(_together([1000, 1000]))
    (1000, 1120)
    """
    return 400 * log10(sum(10 ** (strength / 400) for strength in strengths))


def _after(mean: float, deviation: float, opponent: float, score: float) -> Rating:
    from openskill.models import ThurstoneMostellerFull  # not needed before the first result

    # With this beta a lead of 200 points scores 76%, as on the engine's scale. The default gamma
    # damps what a game teaches, for the sake of large teams.
    model = ThurstoneMostellerFull(beta=200.0, tau=0.0, epsilon=1.0, gamma=lambda *_: 1.0)
    player, computer = model.rating(mean, deviation), model.rating(opponent, _OPPONENT_DOUBT)
    (player,), _ = model.rate([[player], [computer]], ranks=[1 - score, score])
    return Rating(max(player.mu, _FLOOR), player.sigma)
