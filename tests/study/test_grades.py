from dataclasses import replace

import pytest

from ishiban.engine.messages import Proof
from ishiban.study.review.findings import Finding
from ishiban.study.review.grades import Grade, report_of
from ishiban.study.review.inquiry import Inquiry
from tests.study.reviewing import record_of

BLACK_LOST = Finding((1, 0), Proof(0, (1,), 9))


def report(moves, findings, rules="yavalath"):
    """A number stands for White's estimated chance."""
    game = Inquiry.of(record_of(rules, moves))
    findings = [f if isinstance(f, Finding) else Finding((f, 1 - f)) for f in findings]
    return report_of(game.positions, game.moves, findings)


def decisive(*arguments):
    return [judgement.ply for judgement in report(*arguments).decisive]


@pytest.mark.parametrize(
    ("after", "grade"),
    [(0.75, None), (0.68, Grade.INACCURACY), (0.55, Grade.MISTAKE), (0.4, Grade.BLUNDER)],
)
def test_a_move_is_graded_by_the_chance_that_it_gives_away(after, grade):
    assert report("e5", [0.8, after]).judgements[0].grade is grade


def test_the_best_move_is_no_mistake_however_the_estimate_falls():
    assert not report("a1", [Finding((0.8, 0.2), None, (0,)), 0.3]).faults


def test_giving_up_a_hopeless_game_leaves_the_blame_on_the_largest_drop():
    chances = [0.5, 0.5, 0.85, 0.85, 0.95, 0.95, BLACK_LOST]
    assert decisive("a1 c1 e1 g1 i1 resign", chances) == [2]


def test_giving_up_an_open_game_is_the_decisive_move():
    chances = [0.1, 0.1, 0.7, 0.7, 0.7, 0.7, BLACK_LOST]
    assert decisive("a1 c1 e1 g1 i1 resign", chances) == [6]


def test_a_proven_loss_stays_decisive_while_the_game_stays_hopeless():
    chances = [0.2, 0.2, 0.8, 0.8, BLACK_LOST, 0.97, BLACK_LOST]
    assert decisive("a1 c1 e1 g1 i1 resign", chances) == [4]


def test_a_seat_that_the_other_two_doomed_is_judged_by_the_whole_round():
    even, out = Finding((0.3, 0.4, 0.3)), Finding((0.5, 0.5, 0), Proof(None, (2,), 1))
    findings = [even, even, Finding((0.3, 0.3, 0.4)), even, even, even, even, even, out, out]
    assert decisive("a1 c1 e1 g1 i1 a5 c7 e9 resign", findings, "yavalath-3p") == [6]


def test_a_draw_has_no_decisive_move():
    game = Inquiry.of(record_of("yavalath-3p", "resign a1"))
    drawn = replace(game.positions[-1], seat=None)
    findings = [Finding((0.3, 0.3, 0.4)), *[Finding((0, 0.5, 0.5), Proof(None, (0,), 0))] * 2]
    assert report_of(game.positions, game.moves, findings).decisive
    assert not report_of([*game.positions[:-1], drawn], game.moves, findings).defeats


def test_no_single_move_lost_a_game_in_which_each_was_the_best():
    best = [Finding((0.5 - ply / 10, 0.5 + ply / 10), None, (ply,)) for ply in range(4)]
    lost = report("a1 a2 a3 a4 resign", [*best, 0.1, Finding((0, 1), Proof(1, (0,), 0))])
    assert (lost.defeats, lost.faults, lost.lost_from_start(0)) == (((0, None),), [], False)


def test_a_move_is_not_blamed_until_the_better_one_is_checked():
    better = Finding((0.8, 0.2), None, (7,))
    assert report("a1", [better, 0.3]).faults
    assert not report("a1", [replace(better, unchecked=True), 0.3]).faults
