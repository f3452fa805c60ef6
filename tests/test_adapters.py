"""PettingZoo and OpenSpiel: their own checks, the planes, and the manual's page."""

import copy
import os
import pickle
import random
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts
from open_spiel.python.algorithms.evaluate_bots import evaluate_bots
from pettingzoo.test import api_test, render_test, seed_test

from ishiban import Board
from ishiban.cli.main import main
from ishiban.games.catalogue import RULES_NAMES
from ishiban.openspiel import IshibanBot
from ishiban.pettingzoo import env
from tools.toolchain import ROOT

each_kind = pytest.mark.parametrize(
    "rules",
    ["yavalath", "yavalath-five-swap", "yavalath-compact-3p", "edgecut-6", "edgecut-8-ring"],
)
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


def spiel(rules):
    return pyspiel.load_game("ishiban", {"rules": rules})


def after(rules, moves):
    table, state = env(rules), spiel(rules).new_initial_state()
    for action in Board(rules, moves).codes:
        table.step(action)
        state.apply_action(action)
    return table, state


@each_kind
def test_pettingzoos_own_checks(rules):
    api_test(env(rules), num_cycles=200)
    seed_test(lambda: env(rules))
    render_test(lambda render_mode: env(rules, render_mode))


@each_kind
def test_openspiels_own_check(rules):
    pyspiel.random_sim_test(spiel(rules), num_sims=3, serialize=True, verbose=False)


@pytest.mark.parametrize("rules", RULES_NAMES)
def test_both_show_the_board_and_its_legal_moves(rules):
    (table, state), dice, board = after(rules, ""), random.Random(0), Board(rules)
    while not board.is_over and len(board.moves) < 6:
        seen = table.observe(table.agent_selection)
        actions = seen["action_mask"].nonzero()[0].tolist()
        assert table.agent_selection == f"player_{board.to_move}"
        assert (state.current_player(), state.legal_actions()) == (board.to_move, actions)
        assert [state.action_to_string(action) for action in actions] == board.legal_moves
        assert state.observation_tensor() == seen["observation"].transpose(2, 0, 1).ravel().tolist()
        board.play(dice.choice(board.legal_moves))
        table.step(board.codes[-1])
        state.apply_action(board.codes[-1])


def test_the_planes_are_the_movers_and_follow_a_swap():
    def planes(moves):
        table, _ = after("yavalath-swap", moves)
        return table.last()[0]["observation"].sum((0, 1)).tolist()

    assert planes("e5") == [0, 1, 60, 61, 0, 0, 0, 0, 61]
    assert planes("e5 swap") == [0, 1, 60, 61, 0, 0, 0, 0, 0]
    assert planes("e5 swap a1") == [1, 1, 59, 61, 0, 0, 0, 61, 0]


def test_every_line_of_the_hexagon_is_straight_in_the_planes():
    game = Board("yavalath").game
    spots = [
        np.argwhere(after("yavalath", name)[0].observe("player_0")["observation"][..., 0])[0]
        for name in game.board.names
    ]
    steps = {
        tuple(spots[ahead[0]] - spots[cell])
        for cell, rays in enumerate(game.board.rays)
        for _, ahead in rays
        if ahead
    }
    assert len(steps) == 3


@pytest.mark.parametrize(
    ("rules", "moves", "returns"),
    [
        ("yavalath-swap", "e5 swap a1 e6 a3 e8 a5 e7", [-1, 1]),
        ("yavalath-3p", "a1 e1 i1 a2 e2 i3 a3 e3", [-0.5, -0.5, 1]),
    ],
)
def test_rewards_go_to_seats(rules, moves, returns):
    table, state = after(rules, moves)
    got = {}
    for agent in table.agent_iter():
        _, got[agent], over, *_ = table.last()
        assert over
        table.step(None)
    assert [got[agent] for agent in table.possible_agents] == state.returns() == returns


@pytest.mark.parametrize("action", [30, -1, 61, 10**6, None, 1.0, "e5"])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    table, state = after("yavalath", "e5")
    with pytest.raises(ValueError, match=r"taken|not an action|pie rule"):
        table.step(action)
    if type(action) is int and action >= 0:
        with pytest.raises(ValueError, match=r"taken|not an action|pie rule"):
            state.apply_action(action)
    assert (table.board.moves, table.agent_selection, state.history()) == (["e5"], "player_1", [30])


@pytest.mark.parametrize(
    "call",
    [
        lambda: env("chess"),
        lambda: spiel("chess"),
        lambda: env("yavalath", "video"),
        lambda: env("yavalath").engine_action(9),
        lambda: env("yavalath").engine_action(None),
    ],
)
def test_a_bad_argument_is_named(call):
    with pytest.raises(ValueError, match=r"rules name|render_mode|level"):
        call()


def test_copies_go_their_own_way():
    table, state = after("edgecut-6", "c3-d3")
    for twin in (state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        twin.apply_action(twin.legal_actions()[0])
        assert (len(twin.board.moves), state.board.moves) == (2, ["c3-d3"])
    twin = pickle.loads(pickle.dumps(table))
    twin.step(twin.engine_action(1))
    assert (len(twin.board.moves), table.board.moves) == (2, ["c3-d3"])
    assert pickle.loads(pickle.dumps(state.get_game())).new_initial_state().legal_actions()


def test_a_seed_fixes_the_engines_moves():
    def game(seed):
        table.reset(seed)
        while not table.board.is_over:
            table.step(table.engine_action(2))
        return table.board.moves

    table = env("yavalath-3p")
    assert game(1) == game(1) != game(2)


@pytest.mark.parametrize("rules", ["yavalath-swap", "edgecut-8"])
def test_a_level_beats_openspiels_tree_search(rules):
    game, dice = spiel(rules), np.random.RandomState(0)
    theirs = mcts.MCTSBot(game, 2, 20, mcts.RandomRolloutEvaluator(1, dice), random_state=dice)
    assert evaluate_bots(game.new_initial_state(), [theirs, IshibanBot(6, 0)], dice) == [-1, 1]


@pytest.mark.parametrize(("name", "library"), [("pettingzoo",) * 2, ("openspiel", "pyspiel")])
def test_without_its_extra_an_adapter_says_which(name, library):
    code = f"import sys; sys.modules[{library!r}] = None; import ishiban.{name}"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT / "py", capture_output=True)
    assert f"pip install 'ishiban[{name}]'" in done.stderr.decode().splitlines()[-1]


def test_the_manuals_examples_run(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs/reference/engines.md").read_text("utf-8")
    zoo, bots, engine = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(zoo.splitlines()) < 19
    exec(zoo, {})
    assert int(re.fullmatch(r"The random player won (\d+) of 20\n", capsys.readouterr().out)[1]) < 8
    exec(bots, {})
    assert capsys.readouterr().out == "[-1.0, 1.0]\n"

    (tmp_path / "mine.py").write_text(engine)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "py"))
    (command,) = re.findall(r"```sh\nishiban (match .*?)```", page, re.DOTALL)
    assert main([*shlex.split(command.replace("\\\n", "")), "--games=2"]) == 0
    report = capsys.readouterr().out
    assert "yavalath: 2 games" in report
    assert "forfeited" not in report
