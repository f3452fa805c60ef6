"""Logs of the kind that game sites show. They are made up: we have no sample of a real one."""

import random

import pytest

from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name
from ishiban.records.formats.doubts import BadImport
from ishiban.records.logs.lines import pick
from ishiban.records.logs.readings import Choice, reading, readings
from tests.records.trees import main_line
from tests.support import random_game

WON = "d4 a1 e4 a3 g2 c7 f3"
SENTENCES = [
    "{name} places a stone at {move}",
    "10:{ply:02}:07 PM {name} places a stone at {move}.",
    "Move {ply} : 2026-01-02 10:{ply:02}\n{name} plays {move}",
    "{name}さんが{move}に石を置きました",
    "[午後3:{ply:02}] {name} は {move} に石を置きました。",
    "{name} pose une pierre en {move}",
    "{name}: {move}",
]
NAMES = [("Ann", "Bob", "Cy"), ("山田太郎", "山田花子", "佐藤"), ("R2", "player1", "C3PO")]


def log_of(moves, sentence=SENTENCES[0], names=NAMES[0], seats=None):
    return [
        sentence.format(
            name=names[seats[ply] if seats else ply % 2], move=move.upper(), ply=ply + 1
        )
        for ply, move in enumerate(moves.split())
    ]


def best(lines, expected=None):
    return readings(pick("\n".join(lines)), expected)[0]


def moves_of(lines):
    found = best(lines)
    assert found.refusal is None
    return main_line(found.record())


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("sentence", SENTENCES)
def test_the_moves_are_found_whatever_is_around_them(sentence, names):
    found = best(["Table #123456", *log_of(WON, sentence, names), "End of game"])
    assert found.choice == Choice("yavalath", False, "rows")
    assert main_line(found.record()) == WON


@pytest.mark.parametrize("sentence", SENTENCES[1:3] + SENTENCES[4:5])
def test_times_and_numbers_show_that_the_newest_is_first(sentence):
    assert moves_of(log_of("e5 d4 c3 h1", sentence)[::-1]) == "e5 d4 c3 h1"


def test_so_does_a_game_that_ends_only_that_way():
    assert moves_of(log_of("h1 d4 a1 e4 a3 g2 c7 f3")[::-1]) == "h1 d4 a1 e4 a3 g2 c7 f3"


@pytest.mark.parametrize(
    ("system", "written"),
    [
        ("diagonals", "d4 a1 e4 a3 g4 c7 f4"),
        ("antidiagonals", "d5 a5 e4 a7 g2 c9 f3"),
        ("places", "d4 a1 d5 c1 b7 g3 c6"),
        ("doubled", "d8 a5 e7 a9 g5 c15 f6"),
        ("xy", "(3,3) (0,0) (3,4) (2,0) (1,6) (6,2) (2,5)"),
        ("axial", "0,-1 0,-4 -1,0 2,-4 -3,2 4,-2 -2,1"),
    ],
)
def test_other_coordinates(system, written):
    log = pick("\n".join(log_of(written)))
    assert main_line(reading(log, Choice("yavalath", False, system)).record()) == WON
    assert readings(log)[0].over


@pytest.mark.parametrize(("end", "system"), [("Ann wins", "diagonals"), ("Ann lost", "rows")])
def test_the_winner_that_it_names_decides_between_coordinates(end, system):
    found = readings(pick("\n".join([*log_of("d4 a1 e4 a3 g4 c7 f4"), end])))
    assert (found[0].choice.system, found[0].contradicted) == (system, False)
    assert any(each.contradicted for each in found)


def test_a_file_of_xy():
    assert moves_of(["33", "00", "34", "20", "16", "62", "25"]) == WON


@pytest.mark.parametrize("newest_first", [False, True])
@pytest.mark.parametrize(
    ("sentence", "names", "swap", "end"),
    [
        (SENTENCES[0], NAMES[0], "Bob swaps colours", "Bob concedes the game to Ann"),
        (SENTENCES[3], NAMES[1], "山田花子さんがスワップしました", "山田花子さんは投了しました"),
    ],
)
def test_a_swap_and_a_resignation(sentence, names, swap, end, newest_first):
    first, *others = log_of("e5 d4 c3 h1 a2", sentence, names, [0, 0, 1, 0, 1])
    lines = [first, swap, *others, end]
    found = best(lines[::-1] if newest_first else lines)
    assert found.choice == Choice("yavalath-swap", newest_first, "rows")
    assert main_line(found.record()) == "e5 swap d4 c3 h1 a2 resign-white"


def test_a_swap_that_is_declined_is_none():
    first, *others = log_of("e5 d4 c3 h1")
    assert moves_of([first, "Bob does not swap", *others]) == "e5 d4 c3 h1"


def test_chat_is_left_out_and_shown():
    lines = log_of(WON)
    lines.insert(3, "Bob: I nearly played h1 there")
    assert moves_of(lines) == WON
    assert pick("\n".join(lines)).left_out == (lines[3],)


def test_a_lost_line_shows_in_the_names():
    lines = log_of("e5 d4 c3 h1 a2 i5 g7")
    del lines[3]
    assert best(lines).refusal.because.reason is BadImport.WRONG_PLAYER


@pytest.mark.parametrize("rules", ["yavalath-3p", "yavalath-five", "edgecut-26", "edgecut-8-ring"])
def test_the_game_is_among_the_legal_readings_and_they_come_first(rules):
    game, chance = game_named(rules), random.Random(rules)
    moves, positions = random_game(game, 1)
    names = " ".join(move_name(game, move) for move in moves[:40])
    lines = log_of(names, chance.choice(SENTENCES), seats=[each.seat for each in positions])
    found = readings(pick("\n".join(lines).replace("-", " and " if "26" in rules else "-")))
    legal = [each for each in found if each.refusal is None]
    assert found[: len(legal)] == legal
    assert (rules, tuple(moves[:40])) in [(each.choice.rules, each.moves) for each in legal[:4]]


def test_the_rules_that_are_expected_break_a_tie():
    assert best(log_of("c3 d4"), "yavalath-compact").choice.rules == "yavalath-compact"


@pytest.mark.parametrize("text", ["", "Good game!", "https://example.org/table?table=e5", "10:42"])
def test_a_text_without_moves_is_no_log(text):
    assert pick(text) is None
