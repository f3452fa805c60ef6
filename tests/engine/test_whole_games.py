"""The kernels against the move counts of the vectors, and in whole games under every rules name."""

import math
import random
from itertools import count, cycle, islice

import psutil
import pytest

from ishiban.cli.match.playing import play_out
from ishiban.cli.perft import perft_parts
from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.games.game import LEVELS
from tests.engine.positions import YAVALATH_NAMES, replayed, rules_of
from tests.support import after, vectors


@pytest.mark.parametrize("most", [500_000, pytest.param(math.inf, marks=pytest.mark.thorough)])
def test_move_counts(engine, most):
    for case in (*vectors("yavalath")["perft"], *vectors("edgecut")["perft"]):
        game, position = after(rules_of(case), case["moves"])
        for depth, wanted in enumerate(case["counts"], 1):
            if wanted <= most:
                found = sum(perft_parts(engine.kernel(game), game, position, depth))
                assert found == wanted, (game.name, case["moves"], depth)


@pytest.fixture(scope="module")
def ticking():
    """An engine whose clock gains a second each time that it is read."""
    return Engine(count().__next__)


def whole_game(engine, rules, dice):
    """Play between random levels. An illegal move, or one in a reported line, raises Refusal."""
    game = game_named(rules)
    levels = [dice.choice(LEVELS) for _ in game.start.colours]

    def choose(played):
        # Only a search by time builds on the last tree.
        level = levels[played.position.seat]
        limits = {"seconds": 4} if dice.random() < 0.2 else {"nodes": 50, "level": level}
        seed = dice.getrandbits(31)
        answer = engine.solve(Request(0, rules, moves=played.moves, seed=seed, **limits))
        replayed(game, answer.lines[0].moves, played.position)
        return answer.move

    return play_out(game, [choose])


@pytest.mark.parametrize("rules", [*YAVALATH_NAMES, "edgecut-10-ring"])
def test_whole_games_are_legal(ticking, rules):
    assert whole_game(ticking, rules, random.Random(0)).position.over


@pytest.mark.thorough
def test_memory_stays_level_over_500_games(ticking):
    dice, megabytes = random.Random(1), []
    for rules in islice(cycle(RULES_NAMES), 500):
        assert whole_game(ticking, rules, dice).position.over
        megabytes.append(psutil.Process().memory_info().rss / 2**20)
    assert megabytes[-1] < megabytes[len(megabytes) // 3] + 10
