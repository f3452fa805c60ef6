import json
import random
from dataclasses import replace
from itertools import takewhile

import pytest

from ishiban.engine.messages import Request
from ishiban.games.catalogue import game_named
from ishiban.games.game import play
from ishiban.games.setup import write_setup
from ishiban.records.model.record import ROOT, Record
from ishiban.study.review.findings import Finding
from ishiban.study.review.grades import Grade, Lapse, report_of
from ishiban.study.review.inquiry import Inquiry, judged
from ishiban.study.review.reasons import Way, reason_for
from tests.study.reviewing import DRIVEN, NODES, engine, locked_game, record_of, reviewed
from tests.support import after, random_game, vectors

AFTER_C3 = "ww3/2b3/2b4/8/9/8/7/6/5 w"


def blamed(rules, moves, setup=""):
    report = reviewed(record_of(rules, moves, setup)).report
    return {seat: decisive and decisive.ply for seat, decisive in report.defeats.items()}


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
        ("yavalath", "a1 b3 a2 c3 resign-black", {1: 4}),
        ("yavalath-3p", "a1 resign-red", {2: 2}),
        ("yavalath-3p", "a1 resign i1 a2 i5 a3", {0: 6, 1: 2}),
    ],
)
def test_each_losing_seat_has_its_decisive_move(rules, moves, expected):
    assert blamed(rules, moves) == expected


def test_a_game_lost_from_the_start_has_no_decisive_move():
    assert blamed("yavalath", "a4 a3", AFTER_C3) == {1: None}


def test_the_pie_rule_turns_a_strong_first_move_against_its_maker():
    assert blamed("yavalath-swap", "e5 swap resign") == {0: 1}
    assert blamed("yavalath-swap", "e5 resign") == {1: 2}


@pytest.mark.parametrize(
    ("moves", "ply", "lapse"),
    [
        ("f4 b2 e5 b3 e4 b4", 6, Lapse.OWN_GOAL),
        ("f5 a1 e6 i5 e5 e1 d5 e9 c3 a5 d4", 10, Lapse.MISSED_THREAT),
    ],
)
def test_giving_in_is_a_mistake_even_in_a_game_that_the_book_has_lost(moves, ply, lapse):
    report = reviewed(record_of("yavalath", moves), nodes=2000).report
    last = report.moments[-1]
    assert (last.ply, last.lapse, last.grade) == (ply, lapse, Grade.MISTAKE)
    assert last.better and not report.is_decisive(last)


def test_a_loser_who_was_never_in_the_game_still_has_a_moment_to_learn_from():
    findings = [Finding((chance, 1 - chance)) for chance in (0.88, 0.88, 0.99, 1)]
    findings[1] = replace(findings[1], line=(7,))
    record = record_of("yavalath", "e5 a1 resign-black")
    inquiry = Inquiry.of(record)
    report = report_of(inquiry.positions, inquiry.moves, findings)
    assert not report.decisive and [j.ply for j in report.lessons(1)] == [2]


def hard_game(name, nodes):
    game = vectors("reviews")["games"][name]
    return reviewed(record_of(game["rules"], game["moves"]), nodes)


def test_a_move_in_a_hopeless_game_is_not_its_turning_point():
    report = hard_game("hopeless", 200).report
    (turning_point,) = report.decisive
    assert turning_point.ply < 28 and turning_point.chances[0] >= 0.2
    assert report.proven_from(0) > turning_point.ply


def test_a_mistake_that_was_made_good_is_not_the_turning_point():
    report = hard_game("recovered", 700).report
    assert [j.ply > 69 for j in report.decisive] == [True]
    assert any(j.misses_win and j.seat == 0 for j in report.moments)


def test_a_loss_that_a_third_player_let_slip_is_not_called_final():
    report = hard_game("three", 3000).report
    assert report.defeats[1].ply == 23
    assert not any(j.ply == 9 for j in report.decisive) and report.proven_from(2) > 10


def test_a_crosscut_is_named_only_if_the_better_move_takes_it_away():
    inquiry = hard_game("false-reason", 200)
    game = inquiry.record.game
    assert inquiry.report.decisive[0].ply < 20
    for fault in inquiry.report.faults:
        before = inquiry.positions[fault.ply - 1]
        crux = reason_for(game, before, fault)
        if crux and crux.way is Way.CROSSCUT:
            assert not game.is_crosscut(play(game, before, fault.better[0]).stones, crux.cells[0])
        assert not crux or "a9" not in map(game.cell_name, crux.cells)


def test_leaving_the_opening_book_misses_no_win():
    report = reviewed(record_of("yavalath", "e5 d4 a1 resign")).report
    assert not any(judgement.misses_win for judgement in report.judgements[:3])


def test_a_loss_that_the_winner_let_slip_is_not_the_one_that_counts():
    report = reviewed(record_of("yavalath", "a1 b3 a2 c3 i1 d3")).report
    slip = report.judgements[4]
    assert report.judgements[3].loses
    assert slip.misses_win and slip.before.proof.plies == 3 and slip.grade
    assert [judgement.ply for judgement in report.decisive] == [6]


def test_a_draft_of_the_whole_game_comes_from_a_quick_pass():
    record = record_of("yavalath-five", "f6 a1 f7 k1")
    steps = Inquiry.of(record, nodes=NODES).steps(engine().solve)
    quick = list(takewhile(lambda inquiry: not inquiry.findings, steps))
    assert [inquiry.request.nodes for inquiry in quick] == [NODES // 4] * 5
    assert len(next(steps).findings) == 5


def test_one_move_is_judged_by_the_reviews_own_searches():
    record, searched = record_of("yavalath-five", "f6 a1 f7 k1 f9 a6 f10 k6 f8"), {}
    verdicts = []
    for node in range(9):
        move = record[node + 1].move
        while isinstance(verdict := judged(record, node, move, searched, NODES), tuple):
            searched |= {request: engine().solve(request) for request in verdict}
        verdicts.append(verdict)
    assert [j.ply for j in verdicts] == list(range(1, 10))
    assert verdicts[7].grade and verdicts[7].better and not verdicts[8].grade
    helped = list(Inquiry.of(record, searched, NODES).steps(engine().solve))
    alone = list(Inquiry.of(record, nodes=NODES).steps(engine().solve))
    assert helped[-1].findings == alone[-1].findings and len(helped) < len(alone) / 3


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
    assert list(inquiry.report.defeats) == losers
    for decisive in inquiry.report.decisive:
        before = decisive.chances[0]
        assert before >= 0.2 and decisive in inquiry.report.moments
        assert all(f.chances[decisive.seat] < before for f in inquiry.findings[decisive.ply :])


def random_record(rules, seed):
    game = game_named(rules)
    return Record.new(game).extended(ROOT, random_game(game, seed)[0])[0]


GAMES = [(rules, seed) for rules in ("yavalath", "yavalath-3p", "edgecut-6") for seed in range(3)]


@pytest.mark.parametrize(("rules", "seed"), GAMES)
def test_any_number_of_workers_gives_the_same_review(rules, seed):
    record, dice = random_record(rules, seed), random.Random(seed)
    inquiry, running, progress = Inquiry.of(record, nodes=NODES), [], [0]
    while inquiry.requests:
        assert inquiry.report is None
        assert set(running) <= set(inquiry.requests)
        running += [request for request in inquiry.requests if request not in running][:3]
        request = replace(running.pop(dice.randrange(len(running))), number=len(progress))
        answer = engine().solve(request)
        inquiry = inquiry.answered(answer, request)
        assert inquiry.answered(answer, request) is inquiry
        progress.append(inquiry.progress)
    assert inquiry.findings == reviewed(record).findings
    assert progress == sorted(progress) and progress[-1] == 1


@pytest.mark.parametrize(("rules", "seed"), GAMES)
def test_a_move_is_blamed_only_beside_one_that_was_searched_and_is_better(rules, seed):
    record, asked = random_record(rules, seed), set()
    inquiry = Inquiry.of(record, nodes=NODES)
    while request := inquiry.request:
        asked.add(request.moves)
        inquiry = inquiry.answered(engine().solve(request), request)
    assert inquiry.report.faults
    for fault in inquiry.report.faults:
        offered = (*inquiry.moves[: fault.ply - 1], fault.better[0])
        assert offered in asked or fault.before.proof
        assert fault.better[0] != fault.move
        assert fault.drop > 0 or fault.gives_in or fault.misses_win


def test_the_only_legal_move_is_not_blamed():
    moves = (
        "g7 d4 e5 g2 c4 d5 f3 c3 h2 d3 a4 h5 b4 a2 f5 a1 g5 e6 g6 f6 h6 c6 a5 d8 a3 d6 e9 g4 f4 d1 "
        "i2 e8 i3 b3 c1 d2 c2 b6 f2 c7 i5 e3 e7 e4 b5 c5"
    )
    inquiry = reviewed(record_of("yavalath-3p", moves))
    game, positions = inquiry.record.game, inquiry.positions
    assert len(game.legal_moves(positions[24])) == 1
    assert all(len(game.legal_moves(positions[j.ply - 1])) > 1 for j in inquiry.report.faults)


def test_a_win_found_late_is_tried_on_the_positions_before_it():
    rules, moves, key = locked_game()
    game, position = after(rules, moves[:98])
    record = record_of(rules, " ".join(moves[98:]), write_setup(game, position))
    inquiry = reviewed(record, nodes=400)
    assert all(found.won(0) for found in inquiry.findings[0:9:2])
    assert inquiry.report.decisive[0].ply == 8
    assert not any(found.proof for found in inquiry.findings[1:8:2])
    assert {2, 4, 6, 8} <= {fault.ply for fault in inquiry.report.faults if fault.loses}
    for fault in inquiry.report.faults:
        if fault.seat == 1:
            position = play(game, inquiry.positions[fault.ply - 1], fault.better[0])
            if game.parse(key) in game.legal_moves(position):
                line = (*inquiry.moves[: fault.ply - 1], fault.better[0], game.parse(key))
                assert not engine().solve(Request(0, rules, record.setup, line, within=4)).proof


def test_a_report_gives_accuracy_and_the_kinds_of_mistake():
    report = reviewed(record_of("yavalath-five", "f6 a1 f7 k1 f9 a6 f10 k6 e1 f8 f5 a3 f4")).report
    lapses = [(fault.seat, fault.lapse) for fault in report.faults]
    assert lapses.count((1, Lapse.MISSED_THREAT)) == 1 and (0, Lapse.MISSED_WIN) in lapses
    assert 0 < report.accuracy(0) < 1
    assert (
        reviewed(record_of("yavalath", "a1 i1 a2 i5 a3")).report.faults[-1].lapse is Lapse.OWN_GOAL
    )
    assert reviewed(record_of("yavalath", "e5 resign")).report.accuracy(1) is None


@pytest.mark.parametrize(("rules", "seed"), GAMES[::3])
def test_a_kept_review_opens_with_no_search(rules, seed):
    record = random_record(rules, seed)
    inquiry = reviewed(record)
    kept = Inquiry.from_data(record, json.loads(json.dumps(inquiry.to_data())))
    assert (kept.requests, kept.progress, kept.report) == ((), 1, inquiry.report)
    assert kept.to_data() == inquiry.to_data()


def test_a_kept_review_that_is_damaged_or_of_another_game_is_not_used():
    record = record_of("yavalath", DRIVEN)
    data = reviewed(record).to_data()
    assert Inquiry.from_data(record_of("yavalath", "a1 b3 a2 c3 a4 a5"), data) is None
    changes = [{"version": 1}, {"findings": data["findings"][1:]}, {"findings": 3}, {"check": None}]
    for damaged in (None, [], "text", {}, *({**data, **change} for change in changes)):
        assert Inquiry.from_data(record, damaged) is None
    with pytest.raises(ValueError, match="not finished"):
        Inquiry.of(record).to_data()
