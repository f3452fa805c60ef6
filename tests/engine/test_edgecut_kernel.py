"""The Edgecut kernel against the plain rules, and against a dense solve of its circuits."""

import random
from functools import cache
from itertools import product

import numpy as np
import pytest

from ishiban.engine.edgecut import EdgecutOptions, new_board, new_kernel
from ishiban.engine.family import load
from ishiban.engine.kernels.edgecut.baseline import Baseline
from ishiban.engine.kernels.edgecut.board import Board
from ishiban.engine.kernels.edgecut.kernel import EdgecutKernel
from ishiban.engine.kernels.edgecut.tactics import Tactics
from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.games.game import play
from ishiban.games.position import BLACK, WHITE, Position
from tests.support import after, random_game, vectors

NAMES = [name for name in RULES_NAMES if name.startswith("edgecut")]


def loaded(game, position, **options):
    kernel = _kernel(game, **options)
    load(kernel, position)
    return kernel


@cache
def _kernel(game, **options):
    return new_kernel(game, EdgecutOptions(**options))


def scrambled(game, seed):
    """Return an unfinished set-up with its stones in any order at all."""
    chance, stones = random.Random(seed), bytearray(game.start.stones)
    while True:
        chance.shuffle(stones)
        if not any(game.board.path(bytes(stones), colour) for colour in (BLACK, WHITE)):
            return Position(bytes(stones), seed % 2, game.start.colours)


@pytest.mark.parametrize("case", vectors("edgecut")["perft"], ids=lambda case: case["size"])
def test_move_counts_match_the_vectors(case):
    kernel = loaded(*after(f"edgecut-{case['size']}", case["moves"]))
    counts = [count for count in case["counts"] if count < 5_000_000]
    assert [kernel.perft(depth + 1) for depth in range(len(counts))] == counts


@pytest.mark.parametrize("name", NAMES)
def test_moves_results_and_keys_follow_the_rules(name):
    game = game_named(name)
    moves, positions = random_game(game, 1)
    steps = list(zip(positions, moves, positions[1:], strict=False))
    for position, move, result in steps[:: -1 - game.size // 4]:
        assert loaded(game, position).legal_moves() == game.legal_moves(position)
        seat, out, key = loaded(game, position).peek(move)
        if result.over:
            assert (seat, out) == (-1, 1 << (1 - result.winner))
        else:
            assert (seat, out, key) == (result.seat, 0, loaded(game, result).key)
    for seed in range(3):
        position = scrambled(game, seed)
        assert loaded(game, position).legal_moves() == game.legal_moves(position)


def winning_moves(game, position):
    moves = game.legal_moves(position)
    return (move for move in moves if play(game, position, move).winner == position.seat)


def safe_moves(game, position):
    """Yield the moves that do not lose within two plies."""
    for move in game.legal_moves(position):
        result = play(game, position, move)
        if result.winner == position.seat or not (
            result.over or next(winning_moves(game, result), None) is not None
        ):
            yield move


def wins_in_three(game, position, move):
    result = play(game, position, move)
    return not result.over and next(safe_moves(game, result), None) is None


@pytest.mark.parametrize(
    ("name", "games"),
    [("edgecut-4", 40), ("edgecut-6", 8), ("edgecut-6-ring", 8), ("edgecut-8", 2)],
)
def test_tactics_are_exact_to_three_plies(name, games):
    game, seen = game_named(name), set()
    for position in (p for seed in range(games) for p in random_game(game, seed)[1][-6:-1]):
        priors, _, losers, plies = loaded(game, position).judge()
        mover, other = 1 << position.seat, 2 >> position.seat
        seen.add(plies if losers else None)
        if wins := list(winning_moves(game, position)):
            assert (losers, plies) == (other, 1)
            assert next(iter(priors)) in wins
        elif any(wins_in_three(game, position, move) for move in game.legal_moves(position)):
            assert (losers, plies) == (other, 3)
            assert wins_in_three(game, position, next(iter(priors)))
        else:
            assert sorted(priors) == list(safe_moves(game, position))
            assert losers == (0 if priors else mover)
    assert {1, 3, None} <= seen


def dense_conductance(game, stones, colour):
    cells = [cell for cell in range(game.board.cells) if stones[cell] == colour]
    node = {divmod(cell, game.size): index for index, cell in enumerate(cells)}
    matrix = 1e-9 * np.eye(len(cells))
    for (row, column), up, right in product(node, (-1, 0, 1), (-1, 0, 1)):
        if (up or right) and (row + up, column + right) in node:
            conductance = 1 if up and right else 8
            matrix[node[row, column], node[row, column]] += conductance
            matrix[node[row, column], node[row + up, column + right]] -= conductance
    source, sink = (8.0 * np.isin(cells, edge) for edge in game.board.edges[colour])
    return sink @ np.linalg.solve(matrix + np.diag(source + sink), source)


@pytest.mark.parametrize("name", ["edgecut-4", "edgecut-10", "edgecut-26", "edgecut-34"])
def test_the_baseline_solves_its_circuits(name):
    game = game_named(name)
    positions = random_game(game, 2)[1]
    checked = 0
    for position in [*positions[: -1 : game.size * 3], *(scrambled(game, s) for s in range(2))]:
        _, values, losers, _ = loaded(game, position, baseline=1).judge()
        if not losers:
            black, white = (dense_conductance(game, position.stones, c) for c in (BLACK, WHITE))
            assert values[0] == pytest.approx(black**2 / (black**2 + white**2), abs=2e-3)
            checked += 1
    assert checked


@pytest.mark.parametrize("name", ["edgecut-8", "edgecut-18-ring", "edgecut-34"])
def test_the_evaluation_treats_the_colours_alike(name):
    game = game_named(name)
    for position in [*random_game(game, 3)[1][2 : -1 : game.size], scrambled(game, 4)]:
        columns = b"".join(position.stones[column :: game.size] for column in range(game.size))
        turned = Position(bytes(3 - stone for stone in columns), 1 - position.seat, (BLACK, WHITE))
        _, values, losers, _ = loaded(game, position).judge()
        if not losers:
            assert sum(values) == pytest.approx(1)
            assert loaded(game, turned).judge()[1][::-1] == pytest.approx(values, abs=0.02)


def test_the_evaluation_is_nearly_blind_to_a_half_turn():
    """Only what lies on a middle line is seen differently."""
    game, errors = game_named("edgecut-18-ring"), []
    for position in random_game(game, 5)[1][4:-1:2]:
        turned = Position(position.stones[::-1], position.seat, position.colours)
        _, values, losers, _ = loaded(game, position).judge()
        errors += [] if losers else [abs(loaded(game, turned).judge()[1][0] - values[0])]
    assert np.median(errors) < 0.01


def test_bad_input_is_refused():
    game = game_named("edgecut-4")
    kernel, start, colours = loaded(game, game.start), game.start.stones, game.start.colours
    for stones, seat, seats, out in [
        (start[:-2], 0, colours, 0),
        (start * 100, 0, colours, 0),
        (bytes([BLACK] * 16), 0, colours, 0),
        (start[:-2] + bytes([0, 3]), 0, colours, 0),
        (bytes([BLACK, BLACK, WHITE, WHITE] * 4), 0, colours, 0),
        (start, 2, colours, 0),
        (start, -1, colours, 0),
        (start, 0, colours[::-1], 0),
        (start, 0, colours, 2),
    ]:
        with pytest.raises(ValueError, match=r"stones|over|seat"):
            kernel.load(stones, seat, seats, out)
        assert kernel.legal_moves() == []
    for size, cells in [(2, 4), (5, 25), (36, 1296), (6, 16)]:
        with pytest.raises(ValueError, match="no board"):
            Board(size, [0] * cells)
    with pytest.raises(ValueError, match="not Edgecut"):
        new_kernel(game_named("yavalath"), EdgecutOptions())
    with pytest.raises(ValueError, match="do not fit"):
        new_kernel(game, EdgecutOptions(), b"..")
    with pytest.raises(ValueError, match="share a board"):
        EdgecutKernel(Tactics(new_board(game)), Baseline(new_board(game)), 3, 1)
