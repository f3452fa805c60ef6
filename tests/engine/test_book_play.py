import random

import pytest

from ishiban.engine.messages import Answer, Request
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from tests.engine.positions import YAVALATH_NAMES, request
from tests.support import random_game


@pytest.mark.parametrize(
    ("rules", "opening"), [("yavalath", ""), ("yavalath-swap", "d4"), ("yavalath-compact", "d4 c3")]
)
@pytest.mark.parametrize("seed", range(3))
def test_the_engine_finishes_the_wins_that_the_book_begins(rules, opening, seed):
    engine, game, chance = Engine(pool=20_000), game_named(rules), random.Random(seed)
    moves = tuple(map(game.parse, opening.split()))
    winner = len(moves) % 2
    while True:
        booked = len(moves) % 2 == winner
        request = Request(
            0, rules, moves=moves, nodes=2000, seed=chance.getrandbits(20), book=booked
        )
        answer = engine.solve(request)
        if answer.move is None:
            break
        moves += (answer.move,)
    assert answer.proof.winner == winner


@pytest.mark.parametrize("lines", [1, 3])
@pytest.mark.parametrize(
    ("rules", "moves", "winner"),
    [
        ("yavalath", "", 0),
        ("yavalath", "e5", 0),
        ("yavalath", "e5 d4", 0),
        ("yavalath", "a1", None),
        ("yavalath-compact", "a1", 1),
        ("yavalath-swap", "", None),
        ("yavalath-swap", "e5", 1),
        ("yavalath-swap", "e5 swap", 1),
        ("yavalath-compact-swap", "a2", 1),
        ("yavalath-five", "", None),
    ],
)
def test_every_search_gives_the_books_verdict(engine, rules, moves, winner, lines):
    answer = engine.solve(request(rules, moves, nodes=30, lines=lines, book=True))
    assert (answer.proof and answer.proof.winner) == winner
    assert answer.lines[0].proof == answer.proof
    if answer.proof:
        assert answer.proof.book and answer.chances[winner] == 1
        assert Answer.from_json(answer.to_json()) == answer
    assert not engine.solve(request(rules, moves, nodes=30, lines=lines)).proof


def test_a_move_that_the_book_refutes_is_shown_as_lost(engine):
    answer = engine.solve(request("yavalath", "c4", nodes=200, lines=60, book=True))
    standing = [line.moves[0] for line in answer.lines if not line.proof]
    assert sorted(map(game_named("yavalath").format, standing)) == ["d4", "d5"]


@pytest.mark.parametrize("rules", [*YAVALATH_NAMES, "edgecut-8"])
def test_the_order_of_the_lines_and_their_figures_agree(engine, rules):
    game = game_named(rules)
    for seed in range(12):
        moves, positions = random_game(game, seed)
        ply = seed % min(len(moves), 6)
        ask = Request(0, rules, moves=tuple(moves[:ply]), nodes=30 * 3 ** (seed % 4), lines=6)
        chances = [line.chances[positions[ply].seat] for line in engine.solve(ask).lines]
        assert chances == sorted(chances, reverse=True)
