"""Carrying proofs along a game, with answers written out so that each search's sight is known."""

from dataclasses import replace

from ishiban.engine.messages import Answer, Line, Proof
from ishiban.study.review.findings import findings_of
from ishiban.study.review.inquiry import Inquiry
from tests.study.reviewing import record_of

GAME = Inquiry.of(record_of("yavalath", "a1 a2 a3"))
"""Its moves are 0, 1 and 2."""


def guess(move, white):
    return Line((move,), (white, 1 - white), visits=50)


def white_wins(plies, *moves):
    return Line(moves, (1, 0), 50, Proof(0, (1,), plies))


def answer(*lines, proof=None):
    return Answer(0, True, lines[0].moves[0], lines, lines[0].chances, proof, nodes=100)


def found(*answers):
    return findings_of(GAME.record.game, GAME.positions, GAME.moves, dict(enumerate(answers)), {})


QUIET = answer(guess(40, 0.5), guess(41, 0.5))
BLACK_LOST = answer(white_wins(4, 9, 10), white_wins(2, 8), proof=Proof(0, (1,), 4))


def test_a_proof_goes_back_through_the_winners_move():
    before = found(QUIET, QUIET, QUIET, BLACK_LOST)[2]
    assert (before.proof, before.line) == (Proof(0, (1,), 5), (2, 9, 10))


def test_a_proof_stops_at_a_move_that_had_an_alternative():
    before = found(QUIET, answer(guess(1, 0.4), guess(7, 0.6)), QUIET, BLACK_LOST)[1]
    assert (before.proof, before.line, before.chances) == (None, (7,), (0.6, 0.4))


def test_a_proof_goes_back_through_a_forced_move_to_the_start():
    forced = answer(guess(1, 0.4), white_wins(2, 7))
    start = found(QUIET, forced, QUIET, BLACK_LOST)[0]
    assert (start.proof, start.line) == (Proof(0, (1,), 7), (0, 1, 2, 9, 10))


def test_the_quicker_win_is_kept():
    quick = answer(white_wins(1, 30), guess(2, 0.7), proof=Proof(0, (1,), 1))
    assert found(QUIET, QUIET, quick, BLACK_LOST)[2].line == (30,)


def test_a_proof_goes_on_while_the_winner_keeps_to_it():
    seen = answer(white_wins(9, 0, 5, 6), guess(3, 0.6), proof=Proof(0, (1,), 9))
    plies = [f.proof and f.proof.plies for f in found(seen, QUIET, QUIET, QUIET)]
    assert plies == [9, 8, 7, None]


def test_a_barely_searched_second_choice_is_not_believed():
    hasty = answer(guess(2, 0.5), Line((7,), (0.9, 0.1), visits=1))
    assert found(QUIET, QUIET, hasty, QUIET)[2].line[0] == 2


def test_the_second_choice_is_tried_if_the_first_turns_out_badly():
    hopeful = answer(guess(2, 0.8), Line((7,), (0.7, 0.3), visits=1))
    before = found(QUIET, QUIET, hopeful, QUIET)[2]
    assert (before.line, before.unchecked) == ((7,), True)


def test_a_move_of_the_opening_book_is_the_best_whatever_the_search_thinks():
    booked = replace(answer(guess(7, 0.9), guess(2, 0.5)), book=(2,))
    assert found(QUIET, QUIET, booked, QUIET)[2].line[0] == 2


def test_a_reply_that_only_hindsight_likes_is_not_taken_as_checked():
    lured = answer(guess(2, 0.7), replace(guess(41, 0.3), visits=0))
    reply = found(QUIET, QUIET, lured, answer(guess(40, 0.3), guess(41, 0.3)))[1]
    assert reply.line[0] == 1 and reply.unchecked and reply.chances == (0.3, 0.7)
