import random
from dataclasses import replace

import pytest

from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.games.setup import read_setup
from ishiban.study.puzzles import Puzzle, puzzles
from tests.support import after
from tools.puzzles.identity import puzzle_id
from tools.puzzles.mine import has_one_solution, kind_of, mine
from tools.puzzles.proof import Retrial, positions


@pytest.fixture(scope="module")
def engine():
    return Engine(pool=20_000)


def sample(rules, plies, quiet=False):
    alike = [p for p in puzzles(game_named(rules).family) if kind_of(p) == (rules, plies, quiet)]
    return random.Random(plies).choice(alike)


@pytest.mark.parametrize(
    "kind",
    [
        *[("yavalath", plies) for plies in range(3, 16, 2)],
        *[("yavalath", plies, True) for plies in (5, 9)],
        *[("edgecut-10", 1), ("edgecut-8", 3), ("edgecut-6", 5)],
    ],
    ids=str,
)
def test_a_sampled_puzzle_wins_against_every_defence(engine, kind):
    puzzle = sample(*kind)
    assert Retrial(engine, puzzle).solution_wins()
    assert has_one_solution(engine, puzzle)


@pytest.mark.parametrize("kind", [("yavalath", 3), ("edgecut-10", 1), ("edgecut-6", 3)], ids=str)
def test_the_plain_rules_alone_find_the_one_solution(engine, kind):
    puzzle = sample(*kind)
    assert Retrial(engine, puzzle).winning_moves() == [puzzle.solution[0]]


@pytest.mark.parametrize("kind", [("yavalath", 7), ("edgecut-8", 3)], ids=str)
def test_a_wrong_or_late_solution_is_rejected(engine, kind):
    puzzle = sample(*kind)
    game = game_named(puzzle.rules)
    legal = game.legal_moves(positions(game, puzzle.moves)[-1])
    other = next(move for move in legal if move != puzzle.solution[0])
    wrong = replace(puzzle, solution=(other, *puzzle.solution[1:]))
    assert not Retrial(engine, wrong).solution_wins()
    assert not has_one_solution(engine, wrong)
    assert not Retrial(engine, replace(puzzle, solution=puzzle.solution[:-2])).solution_wins()


def test_mining_adds_sound_puzzles_and_keeps_the_old(engine):
    old = sample("edgecut-6", 3)
    found = mine(engine, "edgecut", [old], range(6))
    assert len(found) > 1
    assert old.id in {puzzle.id for puzzle in found}
    assert all(Retrial(engine, puzzle).solution_wins() for puzzle in found if puzzle.plies < 5)


def test_an_id_never_changes():
    line = "uvla3to yavalath 4 i1 h1 h2 g2 i4 f4 e4 : g4 i2 i3 g1 g5 a1 g3"
    puzzle = Puzzle.from_line(line)
    game = game_named(puzzle.rules)
    assert puzzle_id(game, positions(game, puzzle.moves)[-1]) == "uvla3to"
    assert puzzle_id(*after("edgecut-6", "e4-f4 e2-e3")) == "kjdhxve"


def test_positions_alike_under_symmetry_share_an_id():
    assert puzzle_id(*after("yavalath", "a1 b2")) == puzzle_id(*after("yavalath", "e9 e8"))
    assert puzzle_id(*after("yavalath", "a1 b2")) != puzzle_id(*after("yavalath", "b2 a1"))
    game, position = after("edgecut-6", "a1-b1")
    assert puzzle_id(game, position) == puzzle_id(*after("edgecut-6", "e6-f6"))
    # A quarter turn of the board, with the colours exchanged.
    assert puzzle_id(game, position) == puzzle_id(game, read_setup(game, "6/6/6/6/5w/5b b"))
    assert puzzle_id(game, position) != puzzle_id(*after("edgecut-6", "a1-a2"))
