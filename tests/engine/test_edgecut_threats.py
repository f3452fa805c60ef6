"""The proof search by threats, against one that tries everything."""

import math

import pytest

from ishiban.engine.messages import Request
from ishiban.games.catalogue import game_named
from tests.engine.positions import request
from tests.support import after, random_game, vectors
from tools.tactics.wins import first_win

CASES = vectors("edgecut_tactics")["cases"]


@pytest.mark.parametrize("number", range(len(CASES)))
def test_every_win_in_five_of_the_vectors_is_proven(engine, number):
    """The nodes are those of about a second on 34×34. It stops at a proof in five."""
    case = CASES[number]
    game, position = after(case["rules"], case["moves"])
    engine.begin(request(case["rules"], case["moves"], nodes=8000))
    while not ((answer := engine.advance(0)).proof or answer.final):
        pass
    if answer.proof.plies > 5:
        answer = engine.advance(math.inf)
    assert (answer.proof.winner, answer.proof.plies) == (position.seat, 5)
    move = game.format(answer.move)
    assert move == case["wins"] or first_win(game, position, [answer.move]) == answer.move


@pytest.mark.parametrize("rules", ["edgecut-8", "edgecut-12-ring", "edgecut-14"])
def test_a_win_in_five_is_claimed_just_where_there_is_one(engine, rules):
    game, truths = game_named(rules), []
    for seed in range(8):
        moves, positions = random_game(game, seed)
        for ply in range(max(len(moves) - 12, 0), len(moves) - 2, 3):
            position, played = positions[ply], tuple(moves[:ply])
            truths.append(first_win(game, position, game.legal_moves(position)) is not None)
            asked = Request(1, rules, moves=played, within=5, attacker=position.seat)
            assert (engine.solve(asked).proof is not None) == truths[-1]
            answer = engine.solve(Request(1, rules, moves=played, nodes=600))
            if answer.proof and answer.proof.winner == position.seat and answer.proof.plies <= 5:
                assert first_win(game, position, [answer.move]) == answer.move
            elif truths[-1] and answer.nodes == 600:
                assert answer.proof.winner == position.seat
    assert 3 < sum(truths) < len(truths) - 3


def test_a_long_search_tries_every_legal_move(engine):
    game, position = after("edgecut-12", "f6-g6")
    legal = game.legal_moves(position)
    answer = engine.solve(request(game.name, "f6-g6", nodes=40 * len(legal), lines=len(legal)))
    assert sorted(line.moves[0] for line in answer.lines if line.visits) == legal


def test_a_search_by_nodes_does_not_depend_on_those_before_it(engine):
    cases = [CASES[1], CASES[6], CASES[1], CASES[1]]
    first, _, *later = [
        engine.solve(request(case["rules"], case["moves"].rsplit(" ", 3)[0], nodes=700, lines=3))
        for case in cases
    ]
    assert later == [first, first]
