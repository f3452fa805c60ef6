"""Numbers, colours and results order the moves and end the game, or else the text is refused."""

import json
import random
from dataclasses import replace
from pathlib import Path
from string import Formatter

import pytest

from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name
from ishiban.games.refusal import Refusal
from ishiban.records.formats.doubts import BadImport, Doubt
from ishiban.records.formats.reader import read_all, read_any
from ishiban.records.formats.text.pgn import write_record
from ishiban.records.formats.text.results import stated_result, with_result
from ishiban.records.formats.text.tokens import read_moves
from ishiban.records.model.draft import Partial
from ishiban.records.model.reasons import BadRecord
from tests.records.trees import line, main_line, refusal
from tests.support import random_game

CENTRE = "5/6/7/8/4w4/8/7/6/5 b"
WON = "1. e1 a1 2. e2 a3 3. e4 a5 4. e3"


def read(text, rules="yavalath"):
    return read_any(text, rules).record


@pytest.mark.parametrize(
    ("text", "reason", "number", "offered"),
    [
        ("1. e5 2. d4 4. c3 5. f4", Doubt.NUMBER_MISSING, 3, "e5 d4"),
        ("1 e5\n2 d4\n4 c3", Doubt.NUMBER_MISSING, 3, "e5 d4"),
        ("1. e5 2. d4 3. 4. c3", Doubt.NUMBER_MISSING, 3, "e5 d4"),
        ("1. e5 d4 3. c3 f4", Doubt.NUMBER_MISSING, 2, "e5 d4"),
        ("1. e5 2. d4 4. Black has resigned", Doubt.NUMBER_MISSING, 3, "e5 d4"),
        ("1. e5 2. d4 (2. d5 4. a1)", Doubt.NUMBER_MISSING, 3, "e5 d4"),
        ("2. d4 3. c3", Doubt.NUMBER_MISSING, 1, None),
        ("4. c2\n3. g3\n1. e5", Doubt.NUMBER_MISSING, 2, "e5"),
        ("1. e5 2. d4 2. d5 3. c3", Doubt.NUMBER_REPEATED, 2, "e5 d4"),
        ("1. e5 1. d4 2. c3", Doubt.NUMBER_REPEATED, 1, "e5"),
        ("2. f4\n2. c3\n1. d4\n1. e5", Doubt.NUMBER_REPEATED, 1, "d4"),
        ("1... d4 2. c3", Doubt.NUMBER_WRONG, 1, None),
        ("1. e5 2... f4", Doubt.NUMBER_WRONG, 2, "e5"),
        ("1. e5 2. c3 f4", Doubt.NUMBER_WRONG, 2, "e5"),
        ("1. e5 d4 2. c3 3. g3 a1", Doubt.NUMBER_WRONG, 3, "e5 d4 c3"),
        ("a1 b2\n1. e5 d4", Doubt.NUMBER_WRONG, 1, "a1 b2"),
        ("1. e5 2.\nf4 5. a1 6.\nd4 3. c3 4.\nb2", Doubt.NUMBER_UNORDERED, 3, None),
    ],
)
def test_numbers_that_disagree_are_named(text, reason, number, offered):
    error = refusal(read, text)
    assert (error.reason, error.details["number"]) == (reason, number)
    assert (main_line(error.record) if isinstance(error, Partial) else None) == offered


@pytest.mark.parametrize(
    "text",
    [
        "1. e1   4. a3\n2. a1   5. e3\n3. e2",
        "1. e1 a1   3. e3\n2. e2 a3\n0-1",
        "5. e3\n4. a3\n3. e2\n2. a1\n1. e1",
        "Newest first\n5. White e3\n4. Black a3\n3. White e2\n2. Black a1\n1. White e1\n黒の勝ち",
        "3. e3\n2... a3\n2. e2\n1... a1\n1. e1",
        "0. e1 1. a1 2. e2 3. a3 4. e3",
        "1. e1\n1. a1\n2. e2\n2. a3\n3. e3",
        "1. White e1\n1. Black a1\n2. White e2\n2. Black a3\n3. White e3",
        "1. e1 2. a1 3. e2 a3 e3",
        "e1 a1 2. e2 a3 (2... a4 3. b1) 3. e3\n4.\n5.",
        "1. e1 a1; 2. e2 a3; 3. e3",
        "e1 ; a1 ; e2 ; a3 ; e3",
        "1;e1;a1\n2;e2;a3\n3;e3;",
        "e1? ± a1!∓ e2 +/- a3 ⩲ e3 ∞",
        "● e1\n● a1\n● e2\n● a3\n● e3",
        "▲e1 △a1 ▲e2 △a3 ▲e3\nまで5手で後手の勝ち",
    ],
)
def test_the_numbers_give_the_order(text):
    assert main_line(read(text)) == "e1 a1 e2 a3 e3"


def test_the_move_box_heeds_numbers_too():
    game = game_named("yavalath")
    assert read_moves(game, "7. e5 7... e6 8. e7") == [30, 31, 32]
    assert refusal(read_moves, game, "1. e5 2. d4 4. c3").reason is Doubt.NUMBER_MISSING
    assert refusal(read_moves, game, "2. d4 1. e5").reason is Doubt.NUMBER_WRONG


def test_comments_and_variations_move_with_their_numbers():
    record = read("2. d4 {second} (2. d5)\n1. e5 {first}")
    assert write_record(record).endswith("1. e5 {first} 2. d4 {second} (2. d5)\n")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1. e5 d4 ; g3!?", Doubt.MOVE_OR_REMARK),
        ("1. e5, d4; g3", Doubt.MOVE_OR_REMARK),
        ("1. e5 ; d4!?\n2. c3", Doubt.MOVE_OR_REMARK),
        ("1. e5 d4 ; 2. g3!?", Doubt.MOVE_OR_REMARK),
        ("e5 d4 // g3", Doubt.MOVE_OR_REMARK),
        ("e5 d4\n# g3", Doubt.MOVE_OR_REMARK),
        ("e5 d4 [g3]", Doubt.MOVE_OR_REMARK),
        ("1. e5 d4 2. c3/c4", Doubt.MOVE_OR_REMARK),
        ("1. e5 ... 2. c3", Doubt.NUMBER_WRONG),
        ("⚫ e5\n⚪ d4", BadRecord.BAD_MOVE),
        ("White: e5 c3 a1\nBlack: d4 f4", Doubt.COLOUR_LISTS),
        ("○e5 ●d4 ●f4 ○a1", BadRecord.BAD_MOVE),
        ("3. c3 nice\n2. d4\n1. e5", BadRecord.BAD_MOVE),
        ("3. oops\n2. d4\n1. e5", BadRecord.BAD_MOVE),
        ("1. e5 d4 Black timed out", BadRecord.BAD_MOVE),
        (f"Position {CENTRE}\n1. d4", Doubt.SETUP_UNCLEAR),
        ('[Red "Carol"]\ne5 d4 c3', Doubt.RULES_UNCLEAR),
        ("A game of yavalath-five\ne5 d4 c3", Doubt.RULES_UNCLEAR),
        (f"{WON} 0-1", Doubt.RESULT_WRONG),
        (f"{WON}\nDraw", Doubt.RESULT_WRONG),
        (f"{WON}\n白の負け", Doubt.RESULT_WRONG),
        (f"{WON}\nWhite resigned", Doubt.RESULT_WRONG),
        (f'[Black "Bob"]\n{WON}\nBob won', Doubt.RESULT_WRONG),
        (f'[Result "0-1"]\n{WON}', Doubt.RESULT_WRONG),
        (f"Result: 0-1\n{WON}", Doubt.RESULT_WRONG),
        ('[Result "0-1"]\n1. e5 d4 1-0', Doubt.RESULT_WRONG),
        ("1. e5 d4 White resigns 1-0", Doubt.RESULT_WRONG),
        ("1. e5 d4\nWhite wins on time", Doubt.RESULT_WRONG),
        ("1. e5 d4\nBlack to move", Doubt.RESULT_WRONG),
        ("e5 d4\nまで4手で黒の勝ち", Doubt.RESULT_WRONG),
    ],
)
def test_what_may_mean_another_game_is_refused(text, reason):
    assert refusal(read, text).reason is reason


@pytest.mark.parametrize(
    "text",
    [
        f'[FEN "{CENTRE}"]\n1... d4 2. c3',
        f'[SetUp "1"]\n[FEN "{CENTRE}"]\n1. d4 c3',
        f'[Position "{CENTRE}"]\n1. d4 2. c3',
        f"FEN: {CENTRE}\n2. d4 3. c3",
    ],
)
def test_a_set_up_under_another_name_is_the_set_up(text):
    record = read(text)
    assert (record.setup, main_line(record), record.headers) == (CENTRE, "d4 c3", ())


def test_a_fen_that_an_old_save_ignored_stays_ignored():
    record = replace(line("yavalath", "d4"), headers=(("FEN", CENTRE),))
    assert read(write_record(record)).setup == ""


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("1. White e5\n2. Black d4\n3. White c3\n4. Black resigns", "e5 d4 c3 resign"),
        ("1手目 白 e5\n2手目 黒 d4\n3手目 白 投了", "e5 d4 resign"),
        ("1手目e5 2手目d4 3手目投了\nまで2手で黒の勝ち", "e5 d4 resign"),
        ("3. White resigns\n2. Black d4\n1. White e5", "e5 d4 resign"),
        ("White resigned\n2. d4\n1. e5", "e5 d4 resign"),
        ("2. d4\n1. e5\nWhite resigned", "e5 d4 resign"),
        ('[Result "0-1"]\n[Termination "resignation"]\ne5 d4', "e5 d4 resign"),
        ('[White "Alice"]\n[Black "Bob"]\ne5 d4\nBob resigned', "e5 d4 resign-black"),
        *(
            (f"1. e5 d4{gap}{words}", "e5 d4 resign")
            for gap in " \n"
            for words in (
                *("White resigned", "White has resigned.", "(White resigns)", "resigned", "B+R"),
                *("White resigns, Black wins", "白投了"),
                *("Black wins by resignation", "0-1 (resignation)", "白が投了しました"),
                *("黒の中押し勝ち", "先手投了", "resign 0-1", "resign\nWhite resigned"),
            )
        ),
        *(
            (f"1. e5 d4\n{words}", "e5 d4 resign-black")
            for words in ("Black resigns.", "黒投了", "resign-black", "White won by resignation")
        ),
        *(
            (f"1. e5 d4\n{words}", "e5 d4 timeout")
            for words in (
                "White lost on time",
                "黒の時間切れ勝ち",
                "白 時間切れ",
                "White timed out",
            )
        ),
    ],
)
def test_a_concession_ends_the_game(text, moves):
    record = read(text)
    assert main_line(record) == moves
    assert main_line(read(write_record(record))) == moves


def test_a_colour_names_whoever_holds_it_after_a_swap():
    record = read("e5 swap d4\nBlack resigned", "yavalath-swap")
    assert record[record.end()].position.winner == 1


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("1. e5 2. d4 3. Red resigns 4. c3 5. f4", "e5 d4 resign c3 f4"),
        ("1. e5 d4 Red resigns 2. c3 f4 3. a1", "e5 d4 resign c3 f4 a1"),
        ("1. e5 2. Red resigns 3. d4 4. c3", "e5 resign-red d4 c3"),
        ("1. a1 e1 i1 2. a2 e2 i3 3. a3 c7 g7 4. - d1 h1", "a1 e1 i1 a2 e2 i3 a3 c7 g7 d1 h1"),
    ],
)
def test_play_goes_on_when_one_of_three_is_out(text, moves):
    assert main_line(read(text, "yavalath-3p")) == moves


@pytest.mark.parametrize("result", ["1-0", "½-½", "Black wins", "Alice won", "白の勝ち"])
def test_a_bare_result_on_an_unfinished_game_is_kept(result):
    record = read(f"1. e5 d4 {result}")
    assert (main_line(record), stated_result(record)) == ("e5 d4", result)
    assert stated_result(read(write_record(record))) == result


@pytest.mark.parametrize("text", ["e5 *", "e5\nGame in progress", '[Result "*"] e5', f"{WON} 1-0"])
def test_there_is_no_result_to_state(text):
    assert stated_result(read(text)) == ""


def test_a_written_record_never_contradicts_itself():
    won = replace(read(WON), headers=(("Result", "0-1"), ("Termination", "resignation")))
    assert read(write_record(won)).headers == (("Result", "1-0"),)
    undone = replace(line("yavalath", "e5 d4"), headers=(("Result", "White resigned"),))
    assert read(write_record(undone)) == line("yavalath", "e5 d4")


@pytest.mark.parametrize(
    ("rules", "moves", "score"),
    [
        ("yavalath-swap", "e5 swap resign", "1-0"),
        ("edgecut-8", "resign", "1-0"),
        ("yavalath-3p", "resign resign", "0-0-1"),
    ],
)
def test_a_score_lists_the_colours_from_white(rules, moves, score):
    assert with_result(line(rules, moves)).headers == (("Result", score),)


def numbered_lines(chance, rules):
    """Return a game's moves, and the lines of a numbered record of it in one of many styles."""
    game = game_named(rules)
    moves, positions = random_game(game, chance.random())
    names = [move_name(game, move) for move in moves[: chance.randint(3, 24)]]
    style = chance.choice(["moves", "rounds", "dots", "colours", "kanji"])
    entries, round_number = [], 0
    for ply, (name, position) in enumerate(zip(names, positions, strict=False)):
        opens = not ply or position.seat < positions[ply - 1].seat
        round_number += opens
        colour = position.colours[position.seat] - 1
        if style == "rounds" and not opens:
            entries[-1] += f" {name}"
        elif style == "rounds" or (style == "dots" and len(position.colours) == 2):
            entries.append(f"{round_number}{'.' if opens else '...'} {name}")
        elif style == "colours":
            entries.append(f"{ply + 1}. {('White', 'Black', 'Red')[colour]} {name}")
        else:
            entries.append(f"{ply + 1}手目 {name}" if style == "kanji" else f"{ply + 1} {name}")
    width = 1 if style == "dots" else chance.choice([1, 1, 2, 3])
    return names, [" ".join(entries[at : at + width]) for at in range(0, len(entries), width)]


@pytest.mark.parametrize("rules", ["yavalath", "yavalath-swap", "yavalath-3p", "edgecut-8"])
def test_dropped_repeated_and_reordered_lines_give_the_right_game_or_a_refusal(rules):
    chance, opened = random.Random(rules), 0
    for _ in range(200):
        names, whole = numbered_lines(chance, rules)
        assert main_line(read("\n".join(whole), rules)).split() == names
        lines = whole[:]
        for _ in range(chance.randint(1, 3)):
            taken = chance.choice(lines)
            change = chance.choice(["drop", "repeat", "move", "reverse"])
            if change == "reverse":
                lines.reverse()
            # No reader can know that the end of a record is lost, nor that every `2...` is.
            if change == "move" or (change == "drop" and taken not in (whole[-1], *whole[1:2])):
                lines.remove(taken)
            if change in ("move", "repeat"):
                lines.insert(chance.randint(0, len(lines)), taken)
        text = chance.choice(["\n", "\n\n"]).join(lines)
        for game in read_all(text, rules):
            if not isinstance(game, Refusal):
                assert main_line(game.record).split() == names, text
                opened += 1
            elif isinstance(game, Partial):
                offered = main_line(game.record).split()
                assert offered == names[: len(offered)], text
    assert opened > 50


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_reason_has_one_sentence_with_its_details(language):
    def blanks(sentence):
        return {name for _, name, _, _ in Formatter().parse(sentence) if name}

    path = Path(__file__).parents[2] / "static" / "locales" / language / "reading.json"
    sentences = json.loads(path.read_text(encoding="utf-8"))
    wanted = {f"error.{why.name.lower()}": blanks(why.value) for why in (*Doubt, *BadImport)}
    assert {key: blanks(sentence) for key, sentence in sentences.items()} == wanted
