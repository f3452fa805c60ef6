"""The further lessons' answers, and the claims of their texts, derived again."""

from dataclasses import replace

import pytest

from ishiban.games.game import play
from ishiban.games.position import BLACK, RED, WHITE, Cause
from ishiban.study.games.edgecut.facts import best_route, crossed
from ishiban.study.openings.data import first_move_value
from ishiban.study.openings.values import WIN
from tests.study.test_lessons import Board as FirstBoard
from tools.puzzles.themes import gaps, is_locked, triangles, winning_swaps


class Board(FirstBoard):
    def __init__(self, name, moves="", task=None):
        super().__init__(name, moves)
        self.task = self.task if task is None else self.step.tasks[task]
        self.answers = {answer.split()[0] for answer in self.task.answers.split(",")}

    def counts(self, position=None):
        return tuple(gaps(self.game, position or self.position, c) for c in (BLACK, WHITE))

    def locked(self, text):
        return is_locked(self.game, self.position, self.game.parse(text))

    def would_join(self, text, colour):
        stones = self.game.swapped(self.position.stones, self.game.parse(text))
        return bool(self.game.board.path(stones, colour))


@pytest.mark.parametrize(
    ("name", "moves", "gap"),
    [
        ("poison", "", "f6"),
        ("triangle", "", "c3"),
        ("triangle", "b2 c3", "c4"),
        ("triangle", "b2 c3 b4 c4", "b3"),
        ("triangle", "b2 c3 b4 c4 b1 b3", "d3"),
        ("wide", "", "e4"),
        ("wide", "g4 e4", "e6"),
        ("quiet", "d6 d3", "d5"),
    ],
)
def test_the_answers_are_all_the_threats_with_that_gap_and_the_reply_is_forced(name, moves, gap):
    board = Board(f"yavalath.{name}", moves)
    assert board.answers == board.where(lambda p: gap in board.wins(p, 0))
    for move, reply in map(str.split, board.task.answers.split(",")):
        assert board.wins(board.after(move), 0) == {reply} == {gap}
        assert not board.wins(board.after(move), 1)


@pytest.mark.parametrize("name", ["poison", "triangle", "wide", "quiet", "squeeze"])
def test_black_ends_by_making_three(name):
    tasks = Board(f"yavalath.{name}").step.tasks
    end = Board(f"yavalath.{name}", " ".join(task.answers.split(",")[0] for task in tasks)).position
    assert (end.winner, end.verdict.cause) == (0, Cause.LOSING_ROW)


def test_of_six_threats_one_has_a_losing_block():
    board = Board("yavalath.poison")
    assert len(board.where(lambda p: board.wins(p, 0))) == 6
    assert board.mines(BLACK) == {"f6"}


def test_the_fork_is_the_only_one():
    board, later = Board("yavalath.fork"), Board("yavalath.fork", "d4 d6")
    assert board.answers == board.where(lambda p: len(board.wins(p, 0)) > 1)
    assert later.answers == later.where(lambda p: p.winner == 0)


@pytest.mark.parametrize(
    ("name", "moves", "corners"), [("triangle", "", "d4 e4 e5"), ("wide", "g4", "d3 d6 g4")]
)
def test_the_triangles_are_there(name, moves, corners):
    board = Board(f"yavalath.{name}", moves)
    found = triangles(board.game, board.position.stones, WHITE)
    assert set(corners.split()) in [set(map(board.game.cell_name, cells)) for cells in found]


def test_the_quiet_move_alone_prepares_two_traps():
    board = Board("yavalath.quiet")

    def traps(position):
        free = replace(position, seat=0)
        row = set(board.game.legal_moves(free)) & set(board.game.rows[3])
        after = (play(board.game, free, move) for move in row)
        return 0 if position.over else sum("d5" in board.wins(p, 0) for p in after)

    assert "d5" in board.mines(BLACK)
    assert traps(board.position) == 0
    assert board.answers == board.where(lambda p: traps(p) == 2)
    assert not board.wins(board.after("d6"), 0)


def test_the_squeeze_takes_the_last_safe_cell():
    board = Board("yavalath.squeeze")
    assert board.answers == board.where(lambda p: True) - board.mines(BLACK)


def test_the_advice_on_swapping_is_the_guides():
    board = Board("yavalath.opening")
    game = board.game
    values = {game.format(m): first_move_value(game, m) for m in game.legal_moves(game.start)}
    middle = {"e5", "d4", "d5", "e4", "e6", "f4", "f5"}
    assert all(values[cell] == WIN for cell in middle)
    assert all(46 <= values[cell].percent <= 54 for cell in board.answers)
    assert all(values[cell].worth < 50 for cell in ("a1", "a2", "a3"))
    assert Board("yavalath.swap", "swap").position.colours == (BLACK, WHITE)


def test_red_must_block_and_black_need_not():
    board = Board("yavalath.trio")
    assert board.answers == board.where(lambda p: "e5" in board.wins(p, 0))
    assert len(Board("yavalath.trio", "e6").where(lambda p: True)) > 50
    assert Board("yavalath.trio", "e6 c6").where(lambda p: True) == {"e5"}
    end = Board("yavalath.trio", "e6 c6 e5").position
    assert [end.colours[seat] for seat in end.out] == [RED]


@pytest.mark.parametrize(
    ("name", "moves", "task"),
    [
        ("resolve", "", 0),
        ("race", "b2-c2 b5-b6", 1),
        ("double", "c5-d5 e2-e3", 1),
        ("counter", "d5-e5 b3-b4", 1),
        ("unlock", "d4-e4 e5-f5", 2),
        ("route", "", 0),
    ],
)
def test_the_answers_are_all_the_winning_swaps(name, moves, task):
    board = Board(f"edgecut.{name}", moves, task)
    assert board.answers == board.where(lambda p: p.winner == 0)


@pytest.mark.parametrize(("name", "task"), [("race", 0), ("double", 0), ("counter", 0)])
def test_the_answer_is_the_only_win_in_three(name, task):
    board = Board(f"edgecut.{name}", task=task)
    assert not board.wins(board.position, 0)
    assert board.answers == board.where(board.lost_for_white)


def test_the_answer_alone_unlocks_the_swap_and_wins():
    board = Board("edgecut.unlock", task=1)
    assert board.answers == board.where(lambda p: "b4-c4" in board.wins(p, 0))
    assert board.lost_for_white(board.after("d4-e4"))


def test_the_contested_crosscut_has_a_win_for_white():
    board = Board("edgecut.resolve")
    assert len(board.marked_swaps() & board.wins(board.position, 1)) == 1


def test_the_race_is_level_and_white_would_win_it_on_turn():
    board = Board("edgecut.race")
    game, turned = board.game, replace(board.position, seat=1)
    assert board.counts() == (2, 2)
    assert len(board.wins(board.after("b2-c2"), 0)) > 1

    def lost_for_black(position):
        replies = (play(game, position, move) for move in game.legal_moves(position))
        return not position.over and all(p.winner == 1 or board.wins(p, 1) for p in replies)

    assert any(lost_for_black(play(game, turned, move)) for move in game.legal_moves(turned))


def test_the_double_swap_closes_two_of_three_gaps():
    board = Board("edgecut.double")
    assert (board.counts()[0], board.counts(board.after("c5-d5"))[0]) == (3, 1)


def test_the_counter_meets_a_threat():
    board = Board("edgecut.counter")
    assert winning_swaps(board.game, board.position, 1)


def test_the_lock_forbids_a_swap_that_would_still_win():
    board, after = Board("edgecut.lock"), Board("edgecut.lock", "b3-c3")
    threat = board.game.parse("d2-d3")
    assert board.wins(board.position, 1) == {"d2-d3"}
    assert after.would_join("d2-d3", WHITE)
    assert not after.wins(after.position, 1)
    assert board.answers == board.where(
        lambda p: not p.over and is_locked(board.game, p, threat) and not board.wins(p, 1)
    )


@pytest.mark.parametrize(("name", "swap"), [("unlock", "b4-c4"), ("centre", "b2-b3")])
def test_the_swap_to_try_would_win_and_is_locked(name, swap):
    board = Board(f"edgecut.{name}")
    assert board.answers == {swap}
    assert board.locked(swap)
    assert board.would_join(swap, BLACK)


def test_the_centre_has_four_legal_swaps_and_one_wins():
    board = Board("edgecut.centre", task=1)
    assert len(board.marked_swaps() & board.where(lambda p: True)) == 4
    assert board.answers == board.marked_swaps() & board.where(lambda p: p.winner == 0)


def test_a_sideways_swap_gains_a_gap():
    board = Board("edgecut.sideways")
    assert board.counts() == (25, 25)
    for swap in board.marked_swaps():
        assert board.counts(board.after(swap)) == ((23, 24) if swap in board.answers else (24, 23))


def test_the_cut_gains_most_in_the_marked_area():
    board = Board("edgecut.cut")
    game = board.game
    legal = board.marked_swaps() & set(map(game.format, game.legal_moves(board.position)))
    counts = {swap: board.counts(board.after(swap)) for swap in legal}
    assert (board.counts(), counts["m8-n8"]) == ((17, 18), (15, 19))
    assert board.answers == {swap for swap, (own, other) in counts.items() if other - own >= 4}


def test_the_route_has_one_gap():
    board = Board("edgecut.route")
    route = best_route(board.game, board.position.stones, BLACK)
    assert list(map(board.game.cell_name, crossed(board.game, route))) == ["r5"]
