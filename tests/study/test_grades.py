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


QUIET = "a1 c1 e1 g1 i1 a5 c7 e9 g7"


def lost_by_black(*black):
    """Black's chance after each of its moves, and after White's reply. Then Black resigns."""
    moves = " ".join(QUIET.split()[: len(black) + 1])
    findings = [c if isinstance(c, Finding) else 1 - c for c in (0.5, 0.5, *black)]
    findings = [f if isinstance(f, Finding) else Finding((f, 1 - f), None, (60,)) for f in findings]
    return report(f"{moves} resign", [*findings, BLACK_LOST])


@pytest.mark.parametrize(
    ("black", "turning_point", "by_degrees"),
    [
        ((0.1, 0.1, 0.1, 0.1, BLACK_LOST, BLACK_LOST), 2, False),  # not the move into a proof
        ((0.02, 0.6, 0.6, 0.3, 0.1, 0.1), 6, False),  # not the largest drop, which was made good
        ((0.5, 0.99, 0.5, 0.4, 0.1, 0.1), 6, False),  # not the lead that was given up
        ((0.43, 0.43, 0.28, 0.28, 0.21, 0.21, 0.14, 0.14), 4, True),
    ],
)
def test_the_turning_point_gives_up_a_playable_game_for_good(black, turning_point, by_degrees):
    lost = lost_by_black(*black)
    assert [(j.ply, lost.by_degrees(j)) for j in lost.decisive] == [(turning_point, by_degrees)]


def test_a_loss_is_proven_from_the_move_after_which_it_stays_so():
    assert lost_by_black(BLACK_LOST, 0.3, 0.1, 0.1, BLACK_LOST, BLACK_LOST).proven_from(1) == 6


def test_a_small_turning_point_is_tallied_as_it_is_marked():
    lost = lost_by_black(0.5, 0.23, 0.16, 0.16)
    assert [(j.ply, lost.grade_of(j)) for j in lost.faults] == [(4, Grade.INACCURACY)]


def test_a_player_has_three_moments_at_most_and_one_for_each_better_move():
    def moments(*better):
        findings = [0.5]
        for move in better:
            findings += [Finding((0.4, 0.6), None, (move,)), 0.6 + move / 100]
        return [j.ply for j in report(QUIET, [*findings, 0.5]).moments if j.seat == 1]

    assert moments(21, 22, 23, 24) == [4, 6, 8]
    assert len(moments(21, 21, 21, 21)) == 1


def test_a_draw_has_no_decisive_move():
    game = Inquiry.of(record_of("yavalath-3p", "resign a1"))
    drawn = replace(game.positions[-1], seat=None)
    findings = [Finding((0.3, 0.3, 0.4)), *[Finding((0, 0.5, 0.5), Proof(None, (0,), 0))] * 2]
    assert report_of(game.positions, game.moves, findings).losers
    assert not report_of([*game.positions[:-1], drawn], game.moves, findings).defeats


def test_no_single_move_lost_a_game_in_which_each_was_the_best():
    best = [Finding((0.5 - ply / 10, 0.5 + ply / 10), None, (ply,)) for ply in range(4)]
    lost = report("a1 a2 a3 a4 resign", [*best, 0.1, Finding((0, 1), Proof(1, (0,), 0))])
    assert (lost.defeats, lost.faults, lost.was_playable(0)) == ({0: None}, [], True)


def test_a_move_is_not_blamed_until_the_better_one_is_checked():
    better = Finding((0.8, 0.2), None, (7,))
    assert report("a1", [better, 0.3]).faults
    assert not report("a1", [replace(better, unchecked=True), 0.3]).faults
