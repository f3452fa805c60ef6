import random
from dataclasses import replace

import pytest

from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.games.setup import read_setup
from ishiban.study.teaching.puzzles import Puzzle, all_puzzles
from tests.study.puzzling import wins
from tests.support import after
from tools.puzzles.identity import puzzle_id
from tools.puzzles.mine import discoveries, fault_of, has_one_solution, kind_of
from tools.puzzles.proof import Retrial, positions
from tools.puzzles.ranking import ranked
from tools.puzzles.themes import themes_of


@pytest.fixture(scope="module")
def engine():
    return Engine(pool=20_000)


def sample(rules, plies, quiet=False):
    alike = [p for p in wins(game_named(rules).family) if kind_of(p) == (rules, plies, quiet)]
    return random.Random(plies).choice(alike)


@pytest.mark.parametrize(
    "kind",
    [
        *[("yavalath", plies) for plies in range(3, 16, 2)],
        *[("yavalath", plies, True) for plies in (5, 9)],
        *[("edgecut-10", 1), ("edgecut-8", 3), ("edgecut-6", 5), ("edgecut-6", 7)],
        *[("yavalath-compact", 7, True), ("yavalath-five", 5), ("edgecut-26", 1)],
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
    found = ranked(engine, [old, *discoveries(engine, "edgecut", [old], range(3))])
    assert len(found) > 1
    assert old.id in {puzzle.id for puzzle in found}
    assert not any(fault_of(engine, puzzle) for puzzle in found if puzzle.plies < 5)


def test_an_id_never_changes():
    line = "uvla3to yavalath 4 i1 h1 h2 g2 i4 f4 e4 : g4 i2 i3 g1 g5 a1 g3 : 0"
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


@pytest.mark.parametrize("rules", ["yavalath", "yavalath-compact", "yavalath-five", "edgecut-8"])
def test_a_sampled_defence_is_the_only_one(engine, rules):
    family = game_named(rules).family
    defences = [p for p in all_puzzles(family) if p.rules == rules and 3 <= p.horizon <= 7]
    puzzle = random.Random(0).choice(defences)
    assert fault_of(engine, puzzle) == ""
    short = replace(puzzle, horizon=puzzle.horizon - 1)
    assert not Retrial(engine, short).other_moves_lose()
    assert not has_one_solution(engine, short)


@pytest.mark.parametrize(
    ("rules", "moves", "solution", "themes"),
    [
        ("yavalath", "e3 d4 e4 f5", "e6 a1 e5", "trap"),
        ("yavalath", "d5 a1 d7 a3 e5 i1 g5 i3", "d4 d6 f5", "fork triangle"),
        ("yavalath", "f3 d5 f4 d6 g3 g4", "i3 h3 f6 e5 f5", "trap triangle"),
        ("yavalath", "c3 b3 d4 c4 e6 f5", "d6 d3 d7 c5 d5", "trap quiet"),
    ],
)
def test_themes_are_read_off_the_solution(rules, moves, solution, themes):
    assert themes_of(Puzzle.from_line(f"x {rules} 1 {moves} : {solution} : 0")) == (
        *themes.split(),
    )
