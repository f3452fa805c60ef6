"""Whatever the engine calls proven, the plain rules must bear out."""

import pytest

from ishiban.engine.messages import Proof, Request
from ishiban.games.catalogue import game_named
from ishiban.games.game import play
from tests.engine.positions import crowded, doomed, forces_win, replayed, request
from tests.support import vectors

ENDINGS = [
    (rules, seed)
    for rules, count in (
        ("yavalath-compact", 25),
        ("yavalath-compact-3p", 25),
        ("yavalath-five", 3),
    )
    for seed in range(count)
]
TACTICS = vectors("yavalath_tactics")["tactics"]


def check(game, position, proof, plies):
    if proof.winner is not None:
        assert forces_win(game, position, proof.winner, plies)
    elif proof.losers:
        assert all(doomed(game, position, seat) for seat in proof.losers)
    else:
        assert not any(forces_win(game, position, seat, 99) for seat in position.live)


@pytest.mark.parametrize(("rules", "seed"), ENDINGS)
def test_endings_are_solved_as_the_plain_rules_solve_them(engine, rules, seed):
    game = game_named(rules)
    moves, position = crowded(game, 7, seed)
    wins = [(n, seat) for n in range(1, 8) for seat in position.live]
    plies, winner = next((w for w in wins if forces_win(game, position, w[1], w[0])), (7, None))

    exact = engine.solve(Request(1, rules, moves=moves, within=7))
    searched = engine.solve(Request(1, rules, moves=moves, nodes=20_000, lines=7))
    if winner is None:
        assert (exact.proof, exact.cleared) == (None, 7)
    else:  # with three seats, the tree need not look into every move that loses for its mover
        for answer in (exact, searched) if len(position.live) == 2 else (exact,):
            assert (answer.proof.winner, answer.proof.plies) == (winner, plies)
            assert len(answer.lines[0].moves) == plies
            assert replayed(game, answer.lines[0].moves, position).winner == winner
    assert searched.proof or len(position.live) == 3
    if searched.proof:
        check(game, position, searched.proof, searched.proof.plies)
    for line in searched.lines:
        replayed(game, line.moves, position)
        if line.proof:
            check(game, play(game, position, line.moves[0]), line.proof, line.proof.plies - 1)


@pytest.mark.parametrize("case", [c for c in TACTICS if c["plies"] <= 9], ids=lambda c: c["id"])
def test_exact_search_finds_the_shortest_win(engine, case):
    if case["kind"] == "win":
        answer = engine.solve(request("yavalath", case["moves"], within=case["plies"]))
        assert answer.proof == Proof(case["to_move"], (1 - case["to_move"],), case["plies"])
        assert answer.cleared == case["plies"] - 1
    else:
        ask = request("yavalath", case["moves"], within=case["plies"], attacker=1 - case["to_move"])
        answer = engine.solve(ask)
        assert (answer.proof, answer.cleared) == (None, case["plies"])
    assert game_named("yavalath").format(answer.move) in case.get("fastest", case.get("safe"))


@pytest.mark.parametrize(
    "case", [c for c in TACTICS if c.get("complete", True)], ids=lambda c: c["id"]
)
def test_scorable_tactics(engine, case):
    answer = engine.solve(request("yavalath", case["moves"], nodes=30_000))
    assert game_named("yavalath").format(answer.move) in case.get("winning", case.get("safe"))


def test_a_drawn_ending_keeps_its_exact_value(engine):
    (case,) = [c for c in vectors("yavalath")["rule_cases"] if c["name"] == "full board draws"]
    game = game_named("yavalath")
    for left in range(1, 7):
        ask = request("yavalath", case["moves"][:-left], nodes=5000, lines=2)
        position, answer = replayed(game, ask.moves), engine.solve(ask)
        winners = [seat for seat in (0, 1) if forces_win(game, position, seat, left)]
        assert [answer.proof.winner] == (winners or [None])
        assert answer.chances == (tuple(s in winners for s in (0, 1)) if winners else (0.5, 0.5))
    assert engine.solve(request("yavalath", case["moves"][:-1], nodes=9)).proof == Proof(
        None, (), 1
    )


def test_a_seat_can_be_proven_lost_while_two_play_on(engine):
    # Red must block White at e3, where Red would make three.
    answer = engine.solve(request("yavalath-3p", "e1 a1 d3 e2 a3 c3 e4 i1", nodes=500))
    assert answer.proof == Proof(None, (2,), 1)
    assert answer.chances[2] == 0 < min(answer.chances[:2])


def test_an_exact_search_that_is_cut_short_says_how_far_it_got(engine):
    answer = engine.solve(request("yavalath", "a1 i5", within=21, nodes=3000))
    assert answer.proof is None
    assert 2 < answer.cleared < 21
