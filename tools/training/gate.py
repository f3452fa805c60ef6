"""The match that a network must win before it ships."""

import random
from itertools import cycle

from ishiban.engine.family import load
from ishiban.engine.kernels.search.kernel import Kernel
from ishiban.engine.kernels.search.search import Search
from ishiban.engine.kernels.search.tree import Tree
from ishiban.games.game import Game, play
from tools.match import openings
from tools.match.rating import SPRT_BOUND, Tally
from tools.training.subject import Plan, Subject

_ELO = 0, 50
"""The gate ends early once the games show one of these."""


def gate(subject: Subject, challenger: bytes, champion: bytes, plan: Plan, seed: int) -> Tally:
    """Play from random openings, with the challenger in each seat and equal nodes for all.

    A game of three seats is scaled so that an even share of it counts as a half.
    """
    tree, tally, dice = Tree(), Tally(2), random.Random(seed)
    kernels = {
        game: [subject.kernel(game, weights) for weights in (champion, challenger)]
        for game in subject.arena
    }
    for game in cycle(subject.arena):
        opening = next(openings.at_random(game, 2, dice.getrandbits(32)))
        seats = range(len(game.start.colours))
        lineups = ([kernels[game][seat == own] for seat in seats] for own in seats)
        share = sum(
            _scores(game, opening, lineup, tree, plan.gate_nodes, dice)[own]
            for own, lineup in enumerate(lineups)
        )
        tally.rounds.append((min(share, 1.0), max(share - 1.0, 0.0)))
        if tally.games >= plan.gate_games or abs(tally.log_likelihood_ratio(*_ELO)) >= SPRT_BOUND:
            break
    return tally


def is_won(tally: Tally) -> bool:
    return tally.interval()[0] > 0.5


def best_move(search: Search, seat: int) -> int:
    """Return the quickest win, else the most visited move, else the slowest loss."""

    def merit(choice: tuple[int, int, float, list[float], int, bool, int]) -> tuple[float, ...]:
        _, visits, prior, values, losers, settled, plies = choice
        if losers >> seat & 1:
            return 0, plies, visits
        return (2, -plies) if settled and values[seat] == 1 else (1, visits, values[seat], prior)

    return max(search.choices(1), key=merit)[0]


def _scores(
    game: Game,
    opening: openings.Opening,
    lineup: list[Kernel],
    tree: Tree,
    nodes: int,
    dice: random.Random,
) -> tuple[float, ...]:
    position = game.start
    for move in opening:
        position = play(game, position, move)
    while position.seat is not None:
        kernel = lineup[position.seat]
        load(kernel, position)
        kernel.reseed(dice.getrandbits(32))
        search = Search(tree, kernel, True)
        if not search.verdict()[2]:
            search.run(nodes, 1 << 30)
        position = play(game, position, best_move(search, position.seat))
    return position.scores() or ()
