"""Input as it really comes: one game, however it was typed, saved or pasted."""

import unicodedata

import pytest

from ishiban.games.catalogue import game_named
from ishiban.games.refusal import BadMove
from ishiban.records.formats.decoding import decode
from ishiban.records.formats.reader import read_any
from ishiban.records.formats.saves import write_save
from ishiban.records.formats.text.tokens import read_moves
from ishiban.records.model.reasons import BadRecord, OverLimit
from tests.records.trees import line, main_line, match_of, refusal

RULES = "yavalath-swap"
MOVES = "e5 swap d4 h5"


def full_width(text):
    return "".join(chr(ord(char) + 0xFEE0) if "!" <= char <= "~" else char for char in text)


@pytest.mark.parametrize(
    "text",
    [
        "E5 SWAP D4 H5",
        "1.e5 2.swap 3.d4 4.h5",
        "1. e5 swap 2. d4 h5",
        "1. e5 1... swap 2. d4 2… h5 3.",
        "1) e5 2) swap 3) d4 4) h5",
        "(1) e5 (2) swap (3) d4 (4) h5",
        "1: e5\n2: swap\n3: d4\n4: h5",
        "1 e5\n2 swap\n3 d4\n4 h5",
        "1\te5\tswap\n2\td4\th5",
        "01 - e5\n02 - swap\n03 - d4\n04 - h5",
        "Move 1: e5\nMove 2: swap\nMove 3: d4\nMove 4: h5",
        "①e5 ②スワップ ③d4 ④h5",
        "1手目 e5、2手目：スワップ、3手目d4、第4手 h5。",
        "１．Ｅ５　スワップ、ｄ４・ｈ５",
        "1. 白 e5 2. 黒 ｽﾜｯﾌﾟ 3. 黒d4 4. White: h5",
        "白 e5\n黒 スワップ\nBlack d4\nWhite h5",
        "e5 swap\n1. d4 h5",
        "Moves: e5\nswap d4 h5",
        "○e5 すわっぷ ●d4 ○h5",
        unicodedata.normalize("NFD", "e5スワップd4h5"),
        "e5,swap;d4 / h5",
        "e5 → swap → d4→h5",
        "e5-swap-d4-h5",
        "e5! swap?! d4 $1 h5# *",
        '["e5", "swap", "d4", "h5"]',
        "> e5 swap\n> d4 h5",
        "```\ne5 swap d4 h5\n```",
        "- e5\n- swap\n- d4\n- h5",
        "Moves: e5 swap sides d4 h5",
        "\ufeffe\u200b5\u00a0sw\u00adap\r\nd4\u2060\rh5\u2028\x1a",
    ],
)
def test_every_spelling_is_the_same_game(text):
    assert main_line(read_any(text, RULES).record) == MOVES


@pytest.mark.parametrize("joint", [*"-ーｰ−‐‑–—―─〜～－→↔", " - ", "--", "<->", "-\n", " ", ""])
def test_every_dash_joins_an_edgecut_move(joint):
    text = f"1. Ｍ１３{joint}Ｎ１３ 2. b1{joint}a1"
    assert main_line(read_any(text, "edgecut-26").record) == "m13-n13 a1-b1"


@pytest.mark.parametrize(
    "header",
    [
        '[RULES "YAVALATH-SWAP"]',
        full_width('[Rules "yavalath-swap"]'),
        "[Rules “yavalathーswap”]",
        "[ Rules：'yavalath-swap' ]",
        '\ufeff[\u200bRu\u200bles\u200b "\u200byavalath-swap "\u200b]',
        "[Rules yavalath-swap]",
        "Rules: yavalath-swap",
        "ルール：yavalath-swap",
    ],
)
def test_every_spelling_of_the_header_names_the_rules(header):
    record = read_any(f"{header}\n{MOVES}").record
    assert (record.game.name, main_line(record), record.headers) == (RULES, MOVES, ())


TITLES = [
    "Game 1",
    "Game #3",
    "My swap game vs. Bob (2026-01-02)",
    "2026/01/02",
    "1 May 2026",
    "3rd round: Alice - Bob, 1-0",
    "AI8 vs me",
    "第3局",
    "EGG（ヤバラス）の棋譜",
    "スワップの練習",
    "White: Alice\nBlack: Bob\n\n=======",
    "# Rules of thumb",
    "Bob's [best] game :)",
    "[Bob's game]",
    "🎉🎉",
]


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("form", ["{0}\n{2}", "{0}\n\n{1}\n{2}", "{1}\n{0}\n1. {2}"])
def test_a_title_above_changes_nothing(title, form):
    text = form.format(title, f'[Rules "{RULES}"]', MOVES)
    assert main_line(read_any(text, RULES).record) == MOVES


def test_a_title_with_a_cell_in_it_needs_the_start_of_the_moves_to_be_clear():
    title = "The a1 opening\n"
    assert main_line(read_any(f"{title}1. {MOVES}", RULES).record) == MOVES
    assert main_line(read_any(f'{title}[Rules "{RULES}"]\n{MOVES}').record) == MOVES
    assert refusal(read_any, title + MOVES, RULES).reason is BadRecord.TITLE_OR_MOVES


@pytest.mark.parametrize("gap", [" ", "\n", "\r\n\r\n"])
@pytest.mark.parametrize(
    "result",
    [
        *("1-0", "0–1", "１－０", "½-½", "1/2-1/2", "0-0-1", "(1-0)", "*", "Result: 1-0"),
        *("White wins", "Draw", "Player 2 wins", "(Alice won)", "Game over"),
        *("白の勝ち", "まで4手で黒の勝ち", "引き分け", "結果：先手勝ち", "（白の勝ち）"),
        *("1:0", "0.5-0.5", "以上", "The end", "Game in progress", "黒番", '[Result "1-0"]'),
        "1-0\nThanks for the game!",
    ],
)
def test_a_result_below_changes_nothing(gap, result):
    assert main_line(read_any(MOVES + gap + result, RULES).record) == MOVES


@pytest.mark.parametrize(
    "result",
    [
        "4手で白の勝ち",
        "4 moves, drawn",
        "The second player has won",
    ],
)
def test_a_result_on_its_own_line_may_be_a_sentence(result):
    assert main_line(read_any(f"{MOVES}\n{result}", RULES).record) == MOVES


@pytest.mark.parametrize("words", ["Thanks for the game", "Black wins: e1 e2 e3 is three"])
def test_any_sentence_may_follow_a_finished_game(words):
    assert main_line(read_any(f"e1 a1 e2 a3 e3\n{words}", RULES).record) == "e1 a1 e2 a3 e3"


@pytest.mark.parametrize(
    "slip", ["ee", "5e", "55", "e", "e55", "e5e", "z9", "え５", "e-5", "a1-a2"]
)
@pytest.mark.parametrize(
    ("form", "number"),
    [
        ("{}\nd4\nh5", 1),
        ("{} d4\nh5", 1),
        ("1. {}\n2. d4", 1),
        ("Title\n{}\nd4", 1),
        ("d4 {} h5", 2),
        ("d4\n{}\nh5", 2),
        ("d4 h5 {}", 3),
        ("d4 h5\n{}", 3),
        ("d4 h5 {} 1-0", 3),
        ("d4 h5\n{} 1-0", 3),
        ("d4 h5\n{} White wins", 3),
        ("d4 h5\n{}\n白の勝ち", 3),
    ],
)
def test_a_mistyped_move_is_never_dropped(slip, form, number):
    error = refusal(read_any, form.format(slip), RULES)
    assert error.reason is BadRecord.BAD_MOVE
    assert error.details["number"] == number


@pytest.mark.parametrize(
    "text",
    [
        "hello",
        "swap\ne5",
        "1. oops\n2. d4",
        "e5 d4\nresgin",
        "e5 d4\nresgin 1-0",
        "e5 d4\n3. oops 1-0",
        "e5 d4 1-0 h5",
        "e5 d4\nWhite wins\nh5",
        "e5 d4\nWhite made three and loses",
        "e5 d4\nBo's opponent resigned",
        "e5 d4 resigned: Black",
        "e1 a1 e2 a3 e3\nh5",
    ],
)
def test_words_among_the_moves_are_refused(text):
    assert refusal(read_any, text, RULES).reason is BadRecord.BAD_MOVE


@pytest.mark.parametrize("rules", [None, RULES])
@pytest.mark.parametrize(
    "text",
    [
        "Ann plays E5\nBo plays D4\nBo wins by resignation",
        "佐藤さんがE-5に石を置きました\n林さんがD-4に石を置きました",
        "Round 3 history: c3, g1, h5, b2, e4, e5",
    ],
)
def test_a_log_is_refused_as_a_log(text, rules):
    error = refusal(read_any, text, rules)
    assert "is a log" in str(error) and text[:12] in str(error)


@pytest.mark.parametrize(
    ("words", "winner"),
    [
        *(("Bo wins by resignation", 1), ("投了により Bo の勝ち", 1), ("Bo wins on time", 1)),
        *(("May resigns", 1), ("Bo resigned", 0), ("Winner: May by resignation", 0)),
    ],
)
def test_a_result_that_names_a_player_gives_that_winner(words, winner):
    record = read_any(f'[White "May"][Black "Bo"]\ne5 d4\n{words}', "yavalath").record
    assert record[record.end()].position.winner == winner


def test_a_note_above_a_save_changes_nothing_and_a_huge_one_is_not_called_damaged():
    save = write_save(match_of(line("yavalath", "e5")))
    assert main_line(read_any(f"// saved on the 3rd, after a1\n{save}").record) == "e5"
    assert refusal(read_any, save + " " * 2**23).reason is OverLimit.SAVE_TOO_LARGE


@pytest.mark.parametrize("text", ["m13", "m13-", "m13 m13-n13", "m13-n13 a1", "m13\nn13"])
def test_half_an_edgecut_move_is_refused(text):
    assert refusal(read_any, text, "edgecut-26").because.reason is BadMove.UNREADABLE_MOVE


@pytest.mark.parametrize("word", ["resign", "Resigns", "投了"])
def test_resigning_is_a_move(word):
    record = read_any(f"1.e5 2.swap 3.a1 4.e6 5.{word}", RULES).record
    assert record[record.end()].position.out == (0,)


UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


@pytest.mark.parametrize("moves", [1, 400])
@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp932", ["佐藤", "山田太郎", "さくら", "ルーク", "林", "ｻﾄｳ", "ソ能"]),
        ("cp1252", ["Renée", "José", "Müller", "Søren", "O’Brien", "Éric", "Núñez"]),
    ],
)
def test_a_file_keeps_its_names_however_long_its_game(encoding, names, moves):
    for name in names:
        text = f'[Rules "edgecut-26"]\r\n[White "{name}"]\r\n\r\n' + "1. m13-n13 " * moves
        assert {decode(text.encode(each)) for each in (encoding, *UNICODE)} == {text}


@pytest.mark.parametrize("text", ["", "e5", "ｅ５　ｄ４", "e5→d4→c3", "▲e1 △a1 ▲e2"])
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == decode(text.encode("utf-8-sig")) == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(256)) * 9])
def test_what_is_not_text_is_refused(data):
    assert refusal(decode, data).reason is BadRecord.UNKNOWN_ENCODING


def test_the_move_box_takes_what_a_record_takes():
    game = game_named(RULES)
    assert read_moves(game, " Ｅ５ ") == [30]
    assert read_moves(game, "1. e5 2. スワップ、投了") == [30, 61, -1]
    assert read_moves(game, "　") == []
    assert read_moves(game_named("edgecut-8"), "Ｂ１ーＡ１") == [0]


@pytest.mark.parametrize("text", ["e5 xx", "5", "1.", "?", "e5 (d4)", "1-0", "e5 55 d4"])
def test_the_move_box_drops_nothing(text):
    assert refusal(read_moves, game_named(RULES), text).reason is BadMove.UNREADABLE_MOVE
