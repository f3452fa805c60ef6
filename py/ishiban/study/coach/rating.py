"""The player's rating on the engine's scale, by OpenSkill's Thurstone-Mosteller model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log10, sqrt

from ishiban.engine.scale import Scale, board_class
from ishiban.records.model.players import Kind, Player
from ishiban.study.coach.results import WON, Result

_FIRST_LEVEL = 3
"""A newcomer's rating is taken to be this level's, give or take a third of the whole scale."""
_OPPONENT_DOUBT = 30.0
_DRIFT_A_GAME, _DRIFT_A_DAY = 15.0, 8.0
"""The deviation of a person's change in strength."""
_FLOOR = 100.0
_DAY = 86_400


@dataclass(frozen=True, slots=True)
class Rating:
    mean: float
    deviation: float

    @property
    def margin(self) -> float:
        """The half-width of the 95% interval."""
        return 1.96 * self.deviation


@dataclass(frozen=True, slots=True)
class Step:
    result: Result
    before: Rating
    after: Rating


def first_rating(scale: Scale) -> Rating:
    return Rating(scale.rating_of(_FIRST_LEVEL), (scale.highest - scale.lowest) / 3)


def strength_of(scale: Scale, computer: Player) -> int:
    return computer.rating or scale.rating_of(computer.level)


def history_of(results: Iterable[Result], scale: Scale, in_play: str = "") -> list[Step]:
    """Rate a board class's games in order. `in_play` names the one game that has not been left."""
    steps: list[Step] = []
    rating = first = first_rating(scale)
    for result in results:
        score, waiting = result.score, result.unfinished and result.identity == in_play
        if score is None or waiting or board_class(result.rules) != scale.board_class:
            continue
        days = (result.begun - steps[-1].result.begun) // _DAY if steps else 0
        drifted = sqrt(rating.deviation**2 + _DRIFT_A_GAME**2 + days * _DRIFT_A_DAY**2)
        strengths = [strength_of(scale, opponent) for opponent in result.opponents]
        opponent = max(strengths) if score == 0.5 else _together(strengths)
        after = _after(rating.mean, min(drifted, first.deviation), opponent, score)
        steps.append(Step(result, rating, after))
        rating = after
    return steps


def rating_after(steps: Sequence[Step], scale: Scale) -> Rating:
    return steps[-1].after if steps else first_rating(scale)


def opponent_for(rating: Rating, scale: Scale) -> Player:
    """Return the computer that the player should beat half the time, as far as the scale goes."""
    points = max(scale.lowest, min(10 * round(rating.mean / 10), scale.highest))
    return Player(Kind.COMPUTER, level=scale.level_near(points), rating=points)


def strongest_beaten(steps: Iterable[Step], scale: Scale) -> int:
    """Return the rating of the strongest opposition beaten, or 0. Of two, the weaker counts."""
    wins = (step.result for step in steps if step.result.stake == WON)
    return max((min(strength_of(scale, p) for p in win.opponents) for win in wins), default=0)


def _together(strengths: Sequence[int]) -> float:
    """Return the one opponent that is as hard to beat as all of these at once.

    >>> round(_together([1000])), round(_together([1000, 1000]))
    (1000, 1120)
    """
    return 400 * log10(sum(10 ** (strength / 400) for strength in strengths))


@lru_cache(maxsize=8192)
def _after(mean: float, deviation: float, opponent: float, score: float) -> Rating:
    from openskill.models import ThurstoneMostellerFull  # not needed before the first result

    # With this beta a lead of 200 points scores 76%, as on the engine's scale. The default gamma
    # damps what a game teaches, for the sake of large teams.
    model = ThurstoneMostellerFull(beta=200.0, tau=0.0, epsilon=1.0, gamma=lambda *_: 1.0)
    player, computer = model.rating(mean, deviation), model.rating(opponent, _OPPONENT_DOUBT)
    (player,), _ = model.rate([[player], [computer]], ranks=[1 - score, score])
    return Rating(max(player.mu, _FLOOR), player.sigma)
