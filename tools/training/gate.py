"""The match that a network must win before it ships."""

import random
from functools import cache
from itertools import cycle

from ishiban.cli.match.rating import Tally
from ishiban.engine.family import Options
from ishiban.engine.kernels.search.kernel import Kernel
from ishiban.engine.service import Engine
from ishiban.games.game import Game
from tools.playing import engine_player, play_round
from tools.training.subject import Plan, Subject

_ELO = 0, 50
"""The gate ends early once the games show one of these."""


class _Candidate(Engine):
    """The engine at full strength, with weights of its own."""

    def __init__(self, subject: Subject, weights: bytes) -> None:
        super().__init__()
        self._kernel_for = cache(lambda game: subject.kernel(game, weights))

    def kernel(self, game: Game, options: Options | None = None) -> Kernel:
        return self._kernel_for(game)


def gate(subject: Subject, challenger: bytes, champion: bytes, plan: Plan, seed: int) -> Tally:
    """Play from random openings, with the challenger in each seat and equal nodes for all."""
    tally, dice = Tally(len(subject.arena[0].start.colours)), random.Random(seed)
    engines, games = [_Candidate(subject, w) for w in (challenger, champion)], cycle(subject.arena)
    while tally.games < plan.gate_games and not tally.decides(*_ELO):
        game = next(games)
        first, second = (engine_player(each, game, dice, nodes=plan.gate_nodes) for each in engines)
        tally.rounds.append(play_round(game, first, second, dice))
    return tally


def is_won(tally: Tally) -> bool:
    return tally.interval()[0] > 1 / tally.seats
