import copy
import doctest
import pickle
import random
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import ishiban
from ishiban.games.catalogue import RULES_NAMES
from tools.toolchain import ROOT

KINDS = ["yavalath", "yavalath-swap", "yavalath-five-3p", "edgecut-8-ring", "edgecut-26"]


def played(rules, plies, seed=1):
    board, chance = ishiban.Board(rules), random.Random(seed)
    while len(board.moves) < plies and not board.is_over:
        board.play(chance.choice(board.legal_moves))
    return board


def test_the_manuals_examples_run():
    failed, tried = doctest.testfile(
        str(ROOT / "docs/reference/python.md"), False, encoding="utf-8"
    )
    assert (failed, tried > 10) == (0, True)


def test_importing_the_package_loads_nothing_and_playing_loads_no_engine_or_view():
    code = """import sys, ishiban
print([name for name in sys.modules if name.startswith("ishiban.")])
ishiban.Board("yavalath").play("e5")
print([name for name in sys.modules if name.startswith(("ishiban.ui", "ishiban.engine"))])"""
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "py", text=True)
    assert printed == "[]\n[]\n"


@pytest.mark.parametrize("rules", RULES_NAMES)
def test_a_game_is_read_back_from_its_text_and_undone_to_the_start(rules):
    board = played(rules, 30)
    (again,) = ishiban.read(str(board).encode())
    assert (again.rules, again.moves, again.winner) == (rules, board.moves, board.winner)
    assert [board.undo() for _ in again.moves] == again.moves[::-1]
    assert board.legal_moves == ishiban.Board(rules).legal_moves


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (lambda board: board.play("e5"), "e5 is taken"),
        (lambda board: board.play("z99"), "z99"),
        (lambda board: board.play("swap"), "pie rule"),
        (lambda board: board.play(""), "0 moves"),
        (lambda board: board.play("a1 a2"), "2 moves"),
        (lambda board: board.play(4), "type str"),
        (lambda board: ishiban.Board("chess"), "not a rules name"),
        (lambda board: ishiban.Board(None), "type str"),
        (lambda board: ishiban.Board("yavalath", 5), "list of names"),
        (lambda board: ishiban.Board("yavalath", setup="5/6 w"), "rows"),
        (lambda board: ishiban.Board("yavalath").undo(), "no move to undo"),
        (lambda board: ishiban.read(None), "type str"),
        (lambda board: ishiban.read("e5", "chess"), "not a rules name"),
        (lambda board: ishiban.read(f'{board}\n\n[Rules "yavalath"]\n1. e5 2. e5'), "game 2"),
        (lambda board: ishiban.analyse("e5"), "type Board"),
        (lambda board: ishiban.analyse(board, nodes=0), "nodes must be at least 1"),
        (lambda board: ishiban.analyse(board, lines=1.5), "lines must be of type int"),
        (lambda board: ishiban.analyse(ishiban.Board("yavalath", ["resign"])), "over"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(bad, cause):
    board = ishiban.Board("yavalath", ["Ｅ５"])
    with pytest.raises(ValueError, match=cause):
        bad(board)
    assert (board.moves, board.to_move) == (["e5"], 1)


@pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, lambda board: pickle.loads(pickle.dumps(board))]
)
def test_a_copy_goes_its_own_way(copied):
    board = ishiban.Board("yavalath", ["a1"], setup="5/6/7/8/4w4/8/7/6/5 b")
    board.headers["White"] = "佐藤"
    other = copied(board)
    assert str(other) == str(board)
    other.play("a2")
    other.headers.clear()
    assert (board.moves, board.headers) == (["a1"], {"White": "佐藤"})


def test_a_backup_gives_its_games_or_names_the_damaged_one():
    sound, damaged = (ROOT / f"tests/fixtures/{name}/backup.json" for name in ("2.0", "1.0"))
    assert len({repr(board) for board in ishiban.read(sound.read_bytes())}) > 1
    with pytest.raises(ValueError, match="game 4: the saved game is damaged"):
        ishiban.read(damaged.read_bytes())


@pytest.mark.parametrize("rules", KINDS)
@pytest.mark.parametrize("plies", [0, 5])
def test_analysis_gives_legal_lines_best_first_and_repeats(rules, plies):
    board = played(rules, plies)
    found = ishiban.analyse(board, nodes=100, lines=3)
    assert len(found) == 3
    assert 1 >= found[0].chance >= found[1].chance >= found[2].chance >= 0
    for each in found:
        assert ishiban.Board(rules, [*board.moves, *each.line]).moves[plies] == each.move
    assert len(ishiban.analyse(board, nodes=1)) == 1
    assert ishiban.analyse(board, nodes=100, lines=3) == found


@pytest.mark.parametrize("rules", KINDS)
def test_a_notebook_gets_a_picture_of_the_position(rules):
    pictures = [played(rules, plies)._repr_svg_() for plies in (1, 2)]
    assert ElementTree.fromstring(pictures[0]).tag.endswith("svg")
    assert pictures[0] != pictures[1]
