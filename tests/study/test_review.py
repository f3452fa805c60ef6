import pytest

from ishiban.games.catalogue import game_named
from ishiban.games.game import play
from ishiban.records.record import ROOT, Record
from ishiban.study.review import Inquiry
from tests.study.reviewing import DRIVEN, engine, record_of, reviewed
from tests.support import random_game

AFTER_C3 = "ww3/2b3/2b4/8/9/8/7/6/5 w"


def blamed(rules, moves, setup=""):
    report = reviewed(record_of(rules, moves, setup)).report
    return {seat: decisive and decisive.ply for seat, decisive in report.defeats}


@pytest.mark.parametrize(
    ("rules", "moves", "expected"),
    [
        ("yavalath", DRIVEN, {1: 4}),
        ("yavalath", "a1 b3 a2 c3 a4 resign", {1: 4}),
        ("yavalath", "a1 b3 a2 c3 a4 timeout", {1: 4}),
        ("yavalath", "a1 b3 a2 c3 resign", {0: 5}),
        ("yavalath", "a1 i1 a2 i5 a3", {0: 5}),
        ("yavalath", "a1 b3 a2 c3", {}),
        ("yavalath", "", {}),
        ("yavalath-swap", "a1 swap b3 a2 c3 a4 a3", {0: 5}),
        ("yavalath-3p", "a1 e1 i1 a2 e9 i5 a3", {0: 7}),
        ("yavalath-3p", "a1 resign i1 a2 i5 a3", {0: 6, 1: 2}),
    ],
)
def test_each_losing_seat_has_its_decisive_move(rules, moves, expected):
    assert blamed(rules, moves) == expected


def test_a_game_lost_from_the_start_has_no_decisive_move():
    assert blamed("yavalath", "a4 a3", AFTER_C3) == {1: None}


def test_a_game_won_out_of_the_opening_book_was_lost_from_the_start():
    assert blamed("yavalath", "e5 resign") == {1: None}
    assert blamed("yavalath-five", "f6 resign") == {1: 2}


def test_the_pie_rule_turns_the_books_first_move_against_its_maker():
    assert blamed("yavalath-swap", "e5 swap resign") == {0: 1}
    assert blamed("yavalath-swap", "e5 resign") == {1: 2}


def test_leaving_the_opening_book_misses_no_win():
    report = reviewed(record_of("yavalath", "e5 d4 a1 resign")).report
    assert not any(judgement.misses_win for judgement in report.judgements[:3])


def test_a_loss_that_the_winner_let_slip_is_not_the_one_that_counts():
    report = reviewed(record_of("yavalath", "a1 b3 a2 c3 i1 d3")).report
    slip = report.judgements[4]
    assert report.judgements[3].loses
    assert slip.misses_win and slip.before.proof.plies == 3 and slip.grade
    assert [judgement.ply for judgement in report.decisive] == [6]


def test_the_position_before_the_decisive_move_gets_a_deeper_look():
    inquiry = reviewed(record_of("yavalath", DRIVEN))
    assert inquiry.looked_again == (3,)
    assert inquiry.answers[3].nodes > inquiry.nodes >= inquiry.answers[2].nodes


def test_a_review_repeats_whatever_the_engine_did_before():
    record = record_of("yavalath", "e5 d3 g4 c6 b2 resign")
    first = reviewed(record)
    engine().solve(Inquiry.of(record_of("yavalath", "e5 d3")).request)
    assert reviewed(record).findings == first.findings


@pytest.mark.parametrize("rules", ["yavalath-compact-swap", "yavalath-compact-3p", "edgecut-6"])
@pytest.mark.parametrize("seed", range(4))
def test_reviews_of_random_games_hang_together(rules, seed):
    game = game_named(rules)
    moves, positions = random_game(game, seed)
    inquiry = reviewed(Record.new(game).extended(ROOT, moves)[0])
    for position, found in zip(positions, inquiry.findings, strict=True):
        assert sum(found.chances) == pytest.approx(1, abs=0.01)
        for move in found.line:
            position = play(game, position, move)
        if position.over and found.proof and found.proof.winner is not None:
            assert position.winner == found.proof.winner
    end = positions[-1]
    losers = [seat for seat in range(len(end.colours)) if end.winner not in (None, seat)]
    assert [seat for seat, _ in inquiry.report.defeats] == losers
    for decisive in inquiry.report.decisive:
        assert not decisive.before.lost(decisive.seat)
        if len(end.colours) == 2:
            assert all(found.lost(decisive.seat) for found in inquiry.findings[decisive.ply :])
