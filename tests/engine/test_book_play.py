import random

import pytest

from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named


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
