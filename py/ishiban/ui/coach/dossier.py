"""What the progress says of the player, worked out once for each change to it."""

from collections.abc import Mapping
from functools import cached_property

from ishiban.engine.scale import Scale, scale_of
from ishiban.games.game import Game
from ishiban.records.model.players import Player
from ishiban.study.coach.deck import Deck
from ishiban.study.coach.form import Reviewed, reviews_of
from ishiban.study.coach.rating import Step, history_of, opponent_for, rating_after
from ishiban.study.coach.results import Result, results_of
from ishiban.ui.coach.api import OPPONENT
from ishiban.ui.core.state import State


class Dossier:
    _latest: "Dossier | None" = None

    def __init__(self, progress: Mapping[str, int]) -> None:
        self._progress = progress
        self._steps: dict[tuple[Scale, str], list[Step]] = {}

    @staticmethod
    def of(state: State) -> "Dossier":
        if Dossier._latest is None or Dossier._latest._progress is not state.progress:
            Dossier._latest = Dossier(state.progress)
        return Dossier._latest

    @cached_property
    def results(self) -> list[Result]:
        return results_of(self._progress)

    def steps(self, scale: Scale, in_play: str) -> list[Step]:
        if (scale, in_play) not in self._steps:
            self._steps[scale, in_play] = history_of(self.results, scale, in_play)
        return self._steps[scale, in_play]

    @cached_property
    def reviews(self) -> list[Reviewed]:
        return reviews_of(self._progress)

    @cached_property
    def reviewed(self) -> dict[tuple[str, int], Reviewed]:
        """By a game's identity and length."""
        return {(review.identity, review.plies): review for review in self.reviews}

    @cached_property
    def deck(self) -> Deck:
        return Deck.of(self._progress)


def steps_of(state: State, scale: Scale) -> list[Step]:
    return Dossier.of(state).steps(scale, state.match.identity if state.match else "")


@OPPONENT.provide
def opponent(state: State, game: Game) -> Player:
    scale = scale_of(game.name)
    return opponent_for(rating_after(steps_of(state, scale), scale), scale)
