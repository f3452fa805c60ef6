import pytest

from ishiban.engine.family import load
from ishiban.engine.kernels.search.prover import Prover
from ishiban.engine.kernels.search.search import Search
from ishiban.engine.kernels.search.tree import Tree
from ishiban.engine.kernels.yavalath.patterns import WEIGHT_COUNT, Patterns
from ishiban.engine.kernels.yavalath.rows import Rows
from ishiban.engine.yavalath import FAMILY, make_kernel
from ishiban.games.catalogue import game_named
from ishiban.games.game import play
from tests.engine.positions import YAVALATH_NAMES, crowded, replayed
from tests.support import after, random_game


def loaded(rules, moves=""):
    game, position = after(rules, moves)
    kernel = make_kernel(game, FAMILY.options)
    load(kernel, position)
    return kernel


@pytest.mark.parametrize("rules", YAVALATH_NAMES)
def test_the_kernel_follows_the_plain_rules(rules):
    game = game_named(rules)
    kernel = make_kernel(game, FAMILY.options)
    games = [random_game(game, seed)[0] for seed in range(4)]
    moves, position = crowded(game, 12, 0)
    moves = list(moves)
    while not (position := replayed(game, moves)).over:
        moves.append(game.legal_moves(position)[0])
    games.append(moves)
    if game.pie:
        games.append([0, game.swap, 1, 5])
    for moves in games:
        position, key = game.start, None
        for move in moves:
            load(kernel, position)
            assert key in (None, kernel.key)
            assert kernel.legal_moves() == game.legal_moves(position)
            seat, out, key = kernel.peek(move)
            position = play(game, position, move)
            scores = position.scores()
            lost = [s for s, score in enumerate(scores) if not score] if scores else position.out
            assert seat == (-1 if position.over else position.seat)
            assert out == sum(1 << seat for seat in lost)


def test_symmetric_positions_are_judged_alike():
    game = game_named("yavalath")
    kernel = make_kernel(game, FAMILY.options)
    moves = [game.parse(text) for text in ["b2", "e5", "g4", "c6"]]
    judged = []
    for turn in game.board.symmetries():
        load(kernel, replayed(game, [turn[move] for move in moves]))
        priors, values, *_ = kernel.judge()
        judged.append([*values, *(priors.get(cell, 0) for cell in turn)])
    assert sum(judged[0]) == pytest.approx(2)
    assert all(one == pytest.approx(judged[0], abs=1e-5) for one in judged)


@pytest.mark.parametrize(
    ("stones", "seat", "colours", "out"),
    [
        (bytes(60), 0, (1, 2), 0),
        (bytes(62), 0, (1, 2), 0),
        (bytes(60) + b"\x04", 0, (1, 2), 0),
        (b"\x01" * 61, 0, (1, 2), 0),
        (bytes(61), 2, (1, 2), 0),
        (bytes(61), -1, (1, 2), 0),
        (bytes(61), 0, (2, 1), 0),
        (bytes(61), 0, (1, 2, 3), 0),
        (bytes(61), 0, (1, 2), 2),
    ],
)
def test_a_bad_position_is_refused_and_the_old_one_kept(stones, seat, colours, out):
    kernel = loaded("yavalath", "e5")
    with pytest.raises(ValueError, match=r"\w"):
        kernel.load(stones, seat, colours, out)
    assert (kernel.seat, len(kernel.legal_moves())) == (1, 60)


@pytest.mark.parametrize(
    "call",
    [
        lambda kernel: kernel.peek(30),
        lambda kernel: kernel.peek(61),
        lambda kernel: kernel.after([0, 0]),
        lambda kernel: kernel.perft(-1),
        lambda kernel: Prover(kernel).ask([30], 0, 3),
        lambda kernel: Prover(kernel).ask([], 2, 3),
        lambda kernel: Prover(kernel).ask([], 0, 101),
        lambda kernel: Search(Tree(8000), kernel, True).line(-1, True),
        lambda kernel: Search(None, kernel, True),
        lambda _: Prover(None),
        lambda _: Tree(10**6),
        lambda _: Rows([[0, 1, 2]], 4),
        lambda _: Patterns(None, [], bytes(WEIGHT_COUNT)),
        lambda _: make_kernel(game_named("yavalath"), FAMILY.options, b"short"),
        lambda _: make_kernel(game_named("yavalath"), FAMILY.options).judge(),
    ],
)
def test_bad_arguments_stop_at_the_python_boundary(call):
    kernel = loaded("yavalath", "e5")
    with pytest.raises((ValueError, TypeError)):
        call(kernel)
    assert (kernel.seat, len(kernel.legal_moves())) == (1, 60)
