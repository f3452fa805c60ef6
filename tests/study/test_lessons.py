"""Each step's answers, and each claim of its text, derived again from the plain rules."""

from dataclasses import replace

import pytest

from ishiban.games.catalogue import FORMS
from ishiban.games.game import play
from ishiban.games.position import BLACK, WHITE, Cause
from ishiban.games.refusal import BadMove, Refusal
from ishiban.study.games.edgecut.facts import best_route
from ishiban.study.teaching.setbacks import winning_moves
from ishiban.study.teaching.syllabus import step_named, syllabus_of


class Board:
    """A step's position, asked about in notation."""

    def __init__(self, name, moves=""):
        self.step = step_named(name)
        self.game, self.position = self.step.game, self.step.position
        for text in moves.split():
            self.position = self.after(text)
        self.task = self.step.tasks[min(len(moves.split()) // 2, len(self.step.tasks) - 1)]
        self.answers = {answer.split()[0] for answer in self.task.answers.split(",")}

    def after(self, text):
        return play(self.game, self.position, self.game.parse(text))

    def where(self, holds):
        """Name the legal moves that lead to a position of which something holds."""
        names = map(self.game.format, self.game.legal_moves(self.position))
        return {name for name in names if holds(self.after(name))}

    def wins(self, position, seat):
        moves = [] if position.over else winning_moves(self.game, replace(position, seat=seat))
        return set(map(self.game.format, moves))

    def lost_for_white(self, position):
        """Whatever White, on turn, plays, Black wins by the next move."""
        replies = (play(self.game, position, move) for move in self.game.legal_moves(position))
        return not position.over and all(p.winner == 0 or self.wins(p, 0) for p in replies)

    def mines(self, colour):
        return set(map(self.game.cell_name, self.game.losing_cells(self.position.stones, colour)))

    def marked_swaps(self):
        cells = set(self.task.cells(self.game))
        sides = (2 * cell + upward for cell in cells for upward in (0, 1))
        return {self.game.format(m) for m in sides if set(self.game.cells_of(m)) <= cells}


def test_saved_progress_keeps_its_names():
    assert [step.progress_key for family in FORMS for step in syllabus_of(family).basics] == [
        *(f"lesson:yavalath.{n}" for n in ("three", "four", "block", "threat", "trap", "chain")),
        *(f"lesson:edgecut.{n}" for n in ("crosscut", "inward", "outward", "join", "defend")),
        "lesson:edgecut.fork",
    ]


def test_three_loses():
    board = Board("yavalath.three")
    assert board.answers == board.where(lambda p: p.winner == 1) == board.where(lambda p: p.over)
    assert board.answers == set(board.task.marked.split())
    assert board.after("e3").verdict.cause is Cause.LOSING_ROW


@pytest.mark.parametrize(
    ("name", "moves"),
    [("yavalath.four", ""), ("edgecut.join", ""), ("edgecut.fork", "g3-g4 c2-d2")],
)
def test_the_answers_are_all_the_wins(name, moves):
    board = Board(name, moves)
    assert board.answers == board.where(lambda p: p.winner == 0)


@pytest.mark.parametrize(
    ("name", "threat"), [("yavalath.block", "e5"), ("edgecut.defend", "b2-b3")]
)
def test_the_answers_are_all_the_defences(name, threat):
    board = Board(name)
    assert board.wins(board.position, 1) == {threat}
    assert board.answers == board.where(lambda p: p.winner != 1 and not board.wins(p, 1))


def test_the_answers_are_all_the_threats():
    board = Board("yavalath.threat")
    assert board.answers == board.where(lambda p: board.wins(p, 0))


@pytest.mark.parametrize(
    ("name", "moves", "gap"),
    [("yavalath.trap", "", "e5"), ("yavalath.chain", "", "e5"), ("yavalath.chain", "e6 e5", "f5")],
)
def test_the_answer_is_the_only_threat_with_that_gap(name, moves, gap):
    board = Board(name, moves)
    assert board.answers == board.where(lambda p: gap in board.wins(p, 0))


@pytest.mark.parametrize(("name", "moves"), [("yavalath.trap", ""), ("yavalath.chain", "e6 e5")])
def test_the_answer_is_the_only_forced_three(name, moves):
    board = Board(name, moves)
    assert board.answers == board.where(lambda p: board.wins(p, 0) & board.mines(BLACK))
    end = Board(name, f"{moves} {board.task.answers.split(',')[0]}").position
    assert (end.winner, end.verdict.cause) == (0, Cause.LOSING_ROW)


def test_the_chain_starts_with_no_mine():
    assert Board("yavalath.chain").mines(BLACK) == set()


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("yavalath.threat", ""),
        ("yavalath.trap", ""),
        ("yavalath.chain", ""),
        ("yavalath.chain", "e6 e5"),
    ],
)
def test_blacks_replies_are_forced(name, moves):
    board = Board(name, moves)
    for move, reply in map(str.split, board.task.answers.split(",")):
        assert board.wins(board.after(move), 0) == {reply}
        assert not board.wins(board.after(move), 1)


def test_any_swap_breaks_the_first_crosscut():
    board = Board("edgecut.crosscut")
    game, block = board.game, min(board.task.cells(board.game))
    assert game.is_crosscut(board.position.stones, block)
    assert board.answers == board.marked_swaps()
    for answer in board.answers:
        assert not board.after(answer).over
        assert not game.is_crosscut(board.after(answer).stones, block)


def test_the_inward_swap_is_refused():
    board = Board("edgecut.inward")
    assert board.answers == board.marked_swaps()
    with pytest.raises(Refusal) as refused:
        board.after("d4-e4")
    assert refused.value.reason is BadMove.CROSSCUT_NEARER


def test_the_outward_swaps_are_the_legal_ones_of_that_crosscut():
    board = Board("edgecut.outward")
    assert board.answers == board.marked_swaps() & board.where(lambda p: not p.over)
    assert board.answers == board.marked_swaps() & board.where(lambda p: True)
    assert all("e5" in answer for answer in board.answers)


def test_the_chain_to_be_joined_stops_at_d2():
    board = Board("edgecut.join")
    route = best_route(board.game, board.position.stones, BLACK)
    assert route.crosscuts == 1
    assert "d2" in map(board.game.cell_name, route.cells)
    assert board.position.colours == (BLACK, WHITE)


def test_the_fork_is_the_only_win_in_three():
    board = Board("edgecut.fork")
    assert board.game.size == 8
    assert best_route(board.game, board.position.stones, BLACK).crosscuts == 2
    assert not board.wins(board.position, 0)
    assert board.answers == board.where(board.lost_for_white)
    assert board.wins(board.after("g3-g4"), 0) == {"c1-d1", "e1-f1"}
