import pytest
from hypothesis import given

from ishiban.games.refusal import BadMove, BadRules, BadSetup
from ishiban.records.formats.reader import read_any
from ishiban.records.formats.text.pgn import write_record
from ishiban.records.model.draft import Partial
from ishiban.records.model.reasons import BadRecord
from ishiban.records.model.record import ROOT
from tests.records.trees import line, main_line, played, records, refusal, seeded, shape

HEAD = '[Rules "yavalath"]\n'


@seeded
@given(records())
def test_a_record_survives_writing_and_reading(record):
    text = write_record(record)
    assert shape(read_any(text).record) == shape(record)
    assert shape(read_any("\ufeff" + text.replace("\n", "\r\n")).record) == shape(record)


def test_the_written_form():
    text = '[Rules "yavalath-swap"]\n[Event "A \\"B\\""]\n\n'
    text += "1. e5 2. swap 3. d4 {the only try} 4. h5 (4. h3 5. a1 (5. a2)) 5. g5\n"
    assert write_record(read_any(text).record) == text


def test_a_long_game_is_wrapped_and_read_back():
    record = played("edgecut-34")
    text = write_record(record)
    assert max(map(len, text.splitlines())) <= 80
    assert read_any(text).record == record


def test_a_variation_that_repeats_the_move_never_changes_the_main_line():
    assert main_line(read_any(HEAD + "e5 d4 (d4 h5)").record) == "e5 d4"
    assert main_line(read_any(HEAD + "e5 d4 (d4 h5) h3").record) == "e5 d4 h3"


def test_comments_find_their_moves():
    record = read_any(HEAD + "{start} e5 {a} {b} ({before} a1 {after}) {c} d4 1-0 {end}").record
    assert [node.comment for node in record.nodes] == ["start", "a b c", "before after", "end"]


def test_comments_and_headers_are_not_folded():
    record = read_any('[Event "ＥＧＧ ルール"]\n' + HEAD + "e5 ｛Ｄ４、C:\\new｝").record
    assert record.headers == (("Event", "ＥＧＧ ルール"),)
    assert record[1].comment == "Ｄ４、C:\\new"


def test_the_header_outranks_the_default_rules():
    assert read_any(HEAD + "e5", "edgecut-26").record.game.name == "yavalath"


def test_no_moves_is_the_starting_position():
    assert read_any(HEAD).node == read_any("", "yavalath").node == ROOT


def test_a_bad_fortieth_move_is_named_and_the_first_39_are_offered():
    moves = main_line(played("edgecut-26")).split()
    error = refusal(read_any, " ".join([*moves[:39], "a1-a3", *moves[39:]]), "edgecut-26")
    assert str(error) == "move 40 (a1-a3) cannot be played: a1 and a3 are not side by side"
    assert error.record == line("edgecut-26", " ".join(moves[:39]))


def test_a_bad_first_move_offers_nothing():
    error = refusal(read_any, HEAD + "z9 e5")
    assert (error.details["number"], error.because.reason) == (1, BadMove.OFF_BOARD)
    assert not isinstance(error, Partial)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n\ufeff", BadRecord.RECORD_EMPTY),
        ("e5 d4", BadRecord.NO_RULES),
        ("Yavalath\ne5 d4", BadRecord.NO_RULES),
        ('[Rules "chess"]', BadRules.UNKNOWN_RULES),
        ('[Rules "yavalath]\ne5', BadRecord.BROKEN_HEADER),
        (HEAD + '[Rules "yavalath-3p"]', BadRecord.GIVEN_TWICE),
        (HEAD + '[Setup "5/6 w"]', BadSetup.SETUP_ROWS),
        (HEAD + "[Setup 5/6 w]\n1. e5", BadSetup.SETUP_ROWS),
        (HEAD + "e5 {never closed d4", BadRecord.OPEN_COMMENT),
        (HEAD + "e5 (d4 a1", BadRecord.OPEN_VARIATION),
        (HEAD + "e5 d4) a1", BadRecord.STRAY_BRACKET),
        (HEAD + "(e5) d4", BadRecord.EARLY_VARIATION),
        (HEAD + "e5 d4 (e5)", BadRecord.BAD_VARIATION_MOVE),
        (HEAD + "e5 d4\n" + HEAD + "a1", BadRecord.SECOND_GAME),
        (HEAD + "e5 resign d4", BadRecord.BAD_MOVE),
        (HEAD + "e5 } d4", BadRecord.BAD_MOVE),
        (HEAD + "White e5 White d4", BadRecord.BAD_MOVE),
    ],
)
def test_what_is_wrong_is_named(text, reason):
    assert refusal(read_any, text).reason is reason
