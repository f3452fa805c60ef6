"""Random play through each adapter beside the same games on `Board`, and OpenSpiel's own bot."""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts
from open_spiel.python.algorithms.evaluate_bots import evaluate_bots

from ishiban import Board
from ishiban.cli.match.rating import Tally
from ishiban.openspiel import IshibanBot, IshibanGame
from ishiban.pettingzoo import IshibanEnv
from tools.benchmark.bench import Bench, Row, ratios

_GAMES = {"yavalath": 300, "yavalath-3p": 200, "edgecut-26": 3}
_SIMULATIONS, _ROUNDS = 200, 10

Play = Callable[[random.Random], Board]


def _on_board(rules: str, dice: random.Random) -> Board:
    board = Board(rules)
    while not board.is_over:
        board.play(dice.choice(board.legal_moves))
    return board


def _in_pettingzoo(env: IshibanEnv, dice: random.Random) -> Board:
    """Each step builds the planes and the mask."""
    env.reset()
    for _ in env.agent_iter():
        seen, _, over, _, _ = env.last()
        env.step(None if over else dice.choice(seen["action_mask"].nonzero()[0]))
    return env.board


def _in_openspiel(game: IshibanGame, dice: random.Random) -> Board:
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(dice.choice(state.legal_actions()))
    return state.board


def _timed(play: Play, games: int) -> tuple[float, list[int]]:
    dice, began = random.Random(0), time.process_time()
    last = [play(dice) for _ in range(games)][-1]
    return time.process_time() - began, last.codes


def _tree_search_against(rules: str, level: int) -> Tally:
    game, dice = pyspiel.load_game("ishiban", {"rules": rules}), np.random.RandomState(0)
    rollouts = mcts.RandomRolloutEvaluator(1, dice)
    bots = [mcts.MCTSBot(game, 2, _SIMULATIONS, rollouts, random_state=dice), IshibanBot(level, 0)]
    tally = Tally(2)
    for _ in range(_ROUNDS):
        first = evaluate_bots(game.new_initial_state(), bots, dice)[0]
        second = evaluate_bots(game.new_initial_state(), bots[::-1], dice)[1]
        tally.rounds.append(((first + 1) / 2, (second + 1) / 2))
    return tally


def measure(bench: Bench) -> Iterator[Row]:
    for rules, games in _GAMES.items():
        adapters: dict[str, Play] = {
            "PettingZoo": partial(_in_pettingzoo, IshibanEnv(rules)),
            "OpenSpiel": partial(_in_openspiel, pyspiel.load_game("ishiban", {"rules": rules})),
        }
        for name, adapter in adapters.items():
            ways = partial(_on_board, rules), adapter
            rounds = [[_timed(way, games) for way in ways] for _ in range(bench.rounds)]
            assert all(plain[1] == adapted[1] for plain, adapted in rounds), "the games differ"
            ratio, words = ratios([each[0][0] for each in rounds], [each[1][0] for each in rounds])
            yield Row(f"{name}, `{rules}`: speed against `Board`", [words], "≥ 0.5×", ratio >= 0.5)
    for rules, level in product(("yavalath", "edgecut-6"), (1, 4)):
        name = f"OpenSpiel's MCTS, {_SIMULATIONS} simulations, against level {level} of `{rules}`"
        yield Row(name, [str(_tree_search_against(rules, level))])
