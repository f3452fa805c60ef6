"""Files in the forms that other programs write, made here from descriptions of them."""

import json

import pytest

from ishiban.games.catalogue import game_named
from ishiban.games.refusal import BadMove, Refusal
from ishiban.records.formats.decoding import decode
from ishiban.records.formats.doubts import BadImport, Doubt
from ishiban.records.formats.reader import read_all, read_any, read_xy
from ishiban.records.formats.text.results import stated_result
from ishiban.records.model.reasons import BadRecord
from tests.records.trees import line, main_line, refusal

WON = "d4 a1 e4 a3 g2 c7 f3"
THREE = "a1 e1 i1 a2 e2 i3 a3 c7 g7"
EMPTY = "[5/6/7/8/9/8/7/6/5 w]\r\n"
YGN = EMPTY + "1. D4 A1 2. E4 A3 3. G4 C7 4. F4 "
XY = "33\n00\n34\n20\n16\n62\n25\n"


def ludii(moves=WON, winner=1, rules="yavalath", options=(), name="Yavalath"):
    record, lines = line(rules, moves), []
    for before, node in zip(record.nodes, record.nodes[1:], strict=False):
        who, cell = before.position.colours[before.position.seat], node.move
        action = f"Add:type=Cell,to={cell},what={who},decision=true"
        if cell == record.game.swap:
            cell, action = -1, "Swap:player1=1,player2=2,decision=true"
        lines.append(f"Move=[Move:mover={who},from={cell},to={cell},actions=[{action}]]")
    head = [f"game=../lud/line/{name}.lud", "START GAME OPTIONS", *options, "END GAME OPTIONS"]
    sizes = [f"LEGAL MOVES LIST SIZE = {61 - ply}" for ply in range(len(lines))]
    end = [f"winner={winner}", "endtype=NaturalEnd"] if winner else []
    return "\n".join([*head, "RNG internal state=1,-2", *lines, *sizes, *end, "SANDBOX=false\n"])


def abstractplay(moves=WON, winner=(1,), players=2, indent=None, **fields):
    stack = [{"currplayer": 1}, *({"lastmove": move} for move in moves.split())]
    state = {"game": "yavalath", "numplayers": players, "variants": [], "gameover": bool(winner)}
    return json.dumps({**state, "winner": winner, "stack": stack, **fields}, indent=indent)


def without(text, *pieces):
    return "\n".join(row for row in text.split("\n") if not any(each in row for each in pieces))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: text.upper().encode("utf-16"),
        lambda text: text.lower().replace("\r", "").replace("\n", "\r").encode("utf-8-sig"),
        lambda text: f"第1局 Alice vs Bob\n\n{text}".replace("\n", "\r\n\r\n").encode("cp932"),
        lambda text: f"```\n{text}\n```".encode(),
    ],
)
@pytest.mark.parametrize("text", [ludii(), abstractplay(), abstractplay(indent=2), YGN, XY])
def test_every_format_however_it_was_saved(text, saved):
    read = read_xy if text is XY else read_any
    assert read(decode(saved(text))).record == line("yavalath", WON)


@pytest.mark.parametrize(
    ("text", "rules", "moves"),
    [
        (ludii(THREE, 0, "yavalath-3p", ["Players/3 Players"]), "yavalath-3p", THREE),
        (ludii("d4 g1", 0, "yavalath-compact", ["Board Size/4x4"]), "yavalath-compact", "d4 g1"),
        (ludii("e5 swap g1", 0, "yavalath-swap"), "yavalath-swap", "e5 swap g1"),
        (abstractplay(THREE + " pass", (), 3), "yavalath-3p", THREE),
        (abstractplay("e5 d4 resign", (2,)), "yavalath", "e5 d4 resign"),
        (abstractplay("e5 d4 resign", (1,)), "yavalath", "e5 d4 resign-black"),
        (abstractplay("e5 timeout", (1,)), "yavalath", "e5 timeout"),
        (EMPTY + "1. G7 G7 2. F5 I9", "yavalath-swap", "g5 swap f4 i5"),
        ('[Rules "yavalath"]\n' + YGN, "yavalath", WON),
        (YGN.replace("\r\n", " "), "yavalath", WON),
    ],
)
def test_the_file_names_the_rules_whatever_is_assumed(text, rules, moves):
    assert read_any(text, "edgecut-8").record == line(rules, moves)


def test_a_ygn_may_start_from_any_position():
    record = read_any("[w4/6/7/8/9/b7/7/6/5 b]\n1. F3 E5 2. I5").record
    assert (record.setup, main_line(record)) == ("w4/6/7/8/9/b7/7/6/5 b", "f2 e5 i1")


def test_an_agreed_end_is_stated():
    assert stated_result(read_any(abstractplay("e5 draw", (1, 2))).record) == "Draw"
    assert stated_result(read_any(abstractplay("e5 resign", (1, 3), 3)).record) == "1/2-0-1/2"


def board_of(*stones):
    return [{}, {"lastmove": "e5", "board": {"dataType": "Map", "value": stones}}]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (ludii(winner=2), Doubt.RESULT_WRONG),
        (ludii("d4 a1"), Doubt.RESULT_WRONG),
        (without(ludii(), "to=0,"), BadImport.WRONG_PLAYER),
        (without(ludii(winner=0), "to=0,", "to=29,"), BadImport.IMPORT_DAMAGED),
        (without(ludii(), "game="), BadImport.IMPORT_DAMAGED),
        (ludii()[: ludii().index("to=29") + 4], BadMove.UNREADABLE_MOVE),
        (ludii().replace("=29", "=61"), BadMove.OFF_BOARD),
        (ludii(name="Hex"), BadImport.OTHER_GAME),
        (ludii(options=["Board Size/6x6"]), BadImport.OTHER_GAME),
        (ludii(options=["Players/4 Players"]), BadImport.OTHER_GAME),
        (abstractplay(winner=(2,)), Doubt.RESULT_WRONG),
        (abstractplay("d4 a1"), Doubt.RESULT_WRONG),
        (abstractplay(game="havannah"), BadImport.OTHER_GAME),
        (abstractplay(variants=["size-6"]), BadImport.OTHER_GAME),
        (abstractplay("e5 pass", ()), BadMove.UNREADABLE_MOVE),
        (abstractplay(winner=(), stack=board_of(["e5", 1], ["a1", 2])), BadImport.BOARD_DIFFERS),
        (EMPTY + "1. E5 F1", BadMove.OFF_BOARD),
        (EMPTY + "1. E5 A1 3. G4", Doubt.NUMBER_MISSING),
        ("[4/5/6/7/6/5/4 w]\n1. D4", Doubt.SETUP_UNCLEAR),
    ],
)
def test_what_is_wrong_is_named(text, reason):
    error = refusal(read_any, text, "yavalath")
    assert (error.because or error).reason is reason


def test_a_state_that_is_cut_is_damaged():
    assert refusal(read_any, abstractplay()[:-20]).reason is BadImport.IMPORT_DAMAGED


def test_the_duty_that_abstractplay_drops_is_named():
    error = refusal(read_any, abstractplay("a1 e1 i1 a2 e2 i3 a3 e4 g7", (), 3))
    assert (error.because.reason, error.details["number"]) == (BadImport.DUTY_DROPPED, 9)
    assert error.record == line("yavalath-3p", "a1 e1 i1 a2 e2 i3 a3 e4")


def test_a_ygn_names_a_bad_cell_as_it_was_written():
    assert str(refusal(read_any, EMPTY + "1. E5 I2")).endswith("i2 is not on the board")


@pytest.mark.parametrize(
    "text",
    [
        ludii() + ludii(winner=2) + ludii(),
        f"[{abstractplay()}, {abstractplay(winner=(2,))}, {abstractplay()}]",
        f"{YGN}\n{YGN} 0-1\n{YGN}",
    ],
)
def test_a_file_of_several(text):
    games = [game.reason if isinstance(game, Refusal) else game.record for game in read_all(text)]
    assert games == [line("yavalath", WON), Doubt.RESULT_WRONG, line("yavalath", WON)]
    assert refusal(read_any, text).reason is BadRecord.SECOND_GAME


def test_a_record_that_quotes_a_file_is_the_record():
    text = f'[Rules "yavalath"]\ne5 {{\n{ludii()}\n{YGN}}}'
    assert main_line(read_any(text).record) == "e5"


def test_xy_counts_the_place_and_then_the_row_from_0():
    game = game_named("yavalath")
    assert read_xy("44\n7 4\n08").record.moves_to(3) == tuple(map(game.parse, ["e5", "e8", "i1"]))


@pytest.mark.parametrize("text", ["44\n8", "8\n44", "44\n50", "44\n44", "44\ne5", "444\n00", "e5"])
def test_a_bad_line_of_xy_is_never_dropped(text):
    assert refusal(read_xy, text).reason is BadRecord.BAD_MOVE
