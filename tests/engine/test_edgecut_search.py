"""Edgecut through the whole engine: proofs, levels and the fixed search."""

import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ishiban
from ishiban.engine.edgecut import EdgecutOptions, new_kernel
from ishiban.engine.family import load
from ishiban.engine.kernels.search.search import Search
from ishiban.engine.kernels.search.tree import Tree
from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.games.game import LEVELS
from tests.engine.positions import forces_win, replayed, request
from tests.engine.test_edgecut_kernel import safe_moves, winning_moves
from tests.support import random_game
from tools.playing import engine_player, play_round


@pytest.mark.parametrize(
    ("rules", "moves", "options", "signature"),
    [
        ("edgecut-10", "e5-f5 c3-c4", {"novice": 1}, [(54, 329), (50, 28), (76, 19)]),
        ("edgecut-26-ring", "m13-n13 c3-c4", {"novice": 1}, [(752, 90), (544, 72), (546, 63)]),
        ("edgecut-26", "m13-n13 c3-c4", {"baseline": 1}, [(754, 75), (752, 75), (544, 72)]),
    ],
)
def test_signature(engine, monkeypatch, rules, moves, options, signature):
    """A change that is not meant to alter the search leaves these visits as they are."""
    monkeypatch.setattr(engine, "options", options)
    answer = engine.solve(request(rules, moves, nodes=500, lines=3))
    assert sorted((line.moves[0], line.visits) for line in answer.lines) == sorted(signature)


@pytest.mark.parametrize("rules", ["edgecut-6", "edgecut-6-ring"])
def test_proofs_hold_under_the_plain_rules(engine, rules):
    game, lengths = game_named(rules), set()
    for seed in range(40):
        moves, positions = random_game(game, seed)
        for ply in (p for p in range(len(moves)) if len(game.legal_moves(positions[p])) <= 14):
            wins = [(plies, seat) for plies in range(1, 6) for seat in (0, 1)]
            truth = next((w for w in wins if forces_win(game, positions[ply], w[1], w[0])), None)
            exact = engine.solve(Request(1, rules, moves=tuple(moves[:ply]), within=5))
            assert (exact.proof and (exact.proof.plies, exact.proof.winner)) == truth
            proof = engine.solve(Request(1, rules, moves=tuple(moves[:ply]), nodes=2000)).proof
            if truth:
                lengths.add(truth[0])
                assert replayed(game, exact.lines[0].moves, positions[ply]).winner == truth[1]
            if proof and proof.plies <= 7:
                assert forces_win(game, positions[ply], proof.winner, proof.plies)
    assert {1, 2, 3, 4} <= lengths


@pytest.mark.parametrize("rules", ["edgecut-6", "edgecut-8-ring"])
def test_even_the_shortest_search_takes_wins_and_stops_them(engine, rules):
    game, threats = game_named(rules), 0
    for seed in range(4):
        moves, positions = random_game(game, seed)
        for ply in range(len(moves) - 4, len(moves)):
            position, played = positions[ply], tuple(moves[:ply])
            wins, safe = list(winning_moves(game, position)), list(safe_moves(game, position))
            threats += 0 < len(safe) < len(game.legal_moves(position)) and not wins
            for level in (None, 3):
                move = engine.solve(Request(1, rules, moves=played, nodes=1, level=level)).move
                assert move in (wins or safe or game.legal_moves(position))
            if wins:
                assert engine.solve(Request(1, rules, moves=played, level=1)).move in wins
    assert threats


@pytest.mark.parametrize("level", LEVELS)
def test_openings_vary_with_the_seed(engine, level):
    openings = set()
    for seed in range(5):
        moves = ()
        for _ in range(6):
            ask = Request(1, "edgecut-12", moves=moves, level=level, nodes=100, seed=seed)
            moves += (engine.solve(ask).move,)
        openings.add(moves)
    assert len(openings) >= 3


def test_a_root_from_an_earlier_search_ranks_all_its_untried_moves_anew():
    """A node begins with ten moves of the shortlist, which a better one must not wait behind."""
    game, tree = game_named("edgecut-26"), Tree()
    kernel = new_kernel(game, EdgecutOptions())
    for position in random_game(game, 0)[1][10:40]:
        load(kernel, position)
        search = Search(tree, kernel, True)
        search.run(12, 2**30)
        move = max(search.choices(0), key=lambda choice: choice[1])[0]
        load(kernel, game.apply(position, position.seat, move))
        priors = kernel.judge()[0]
        untried = [priors[c[0]] for c in Search(tree, kernel, False).choices() if not c[1]]
        assert untried == sorted(untried, reverse=True)
        assert sum(priors.values()) == pytest.approx(1, abs=1e-4)


def test_the_learned_evaluation_beats_the_baseline(engine):
    game, dice, baseline = game_named("edgecut-14"), random.Random(0), Engine(pool=8000)
    baseline.options = {"baseline": 1}
    players = [engine_player(each, game, dice, nodes=40) for each in (engine, baseline)]
    assert sum(sum(play_round(game, *players, dice)) for _ in range(5)) >= 8


JUDGE = """
from ishiban.engine.edgecut import EdgecutOptions, new_kernel
from ishiban.engine.family import load
from ishiban.engine.kernels.search.kernel import COMPILED
from ishiban.games.catalogue import game_named

game = game_named("edgecut-6")
position, found = game.start, [COMPILED]
options = EdgecutOptions(), EdgecutOptions(baseline=1), EdgecutOptions(novice=1)
kernels = [new_kernel(game, each) for each in options]
while not position.over:
    for kernel in kernels:
        load(kernel, position)
        priors, values, losers, plies = kernel.judge()
        found += [len(priors), losers or values[0], plies]
    moves = game.legal_moves(position)
    position = game.apply(position, position.seat, moves[len(moves) // 3])
print(*map(float, found))
"""


def test_the_source_gives_the_same_answers_interpreted(tmp_path):
    package = Path(ishiban.__file__).parent
    for part in ("engine", "games"):
        compiled = shutil.ignore_patterns("*.so", "*.pyd")
        shutil.copytree(package / part, tmp_path / "ishiban" / part, ignore=compiled)
    shutil.copy(package / "__init__.py", tmp_path / "ishiban")
    native, interpreted = (
        [*map(float, subprocess.check_output([sys.executable, "-c", JUDGE], cwd=root).split())]
        for root in (package.parent, tmp_path)
    )
    assert (native[0], interpreted[0]) == (1, 0)
    assert interpreted[1:] == pytest.approx(native[1:], abs=0.02)
