import subprocess
import sys
from dataclasses import replace
from queue import SimpleQueue
from threading import Thread

import pytest

from ishiban import Board
from ishiban.cli.ugi import Session
from ishiban.engine import service
from ishiban.engine.catalogue import FAMILIES
from ishiban.engine.scale import scale_of
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from tools.toolchain import PACKAGE


def converse(rules, *lines):
    inbox, said = SimpleQueue(), []
    for line in (*lines, None):
        inbox.put(line)
    Session(rules, Engine(pool=8000), inbox, said.append).serve()
    return said


def nodes_searched(said):
    return int(said[-2].split()[2])


def test_the_greeting_lists_the_options():
    said = converse("yavalath", "ugi", "isready")
    assert {"Level", "Rating", "Seed", "Book"} <= {s.split()[2] for s in said if "option" in s}
    assert said[0].startswith("id name Ishiban")
    assert said[-2:] == ["ugiok", "readyok"]


@pytest.mark.parametrize(
    ("rules", "moves", "responses"),
    [
        ("yavalath", "", "true p1 false none"),
        ("yavalath-swap", "E5 swap", "true p1 false none"),
        ("yavalath-swap", "e5 swap a1 e6 a3 e8 a5 e7", "false none true p2win"),
        ("yavalath-3p", "a1 e1 i1 a2 e2 i3 a3 c7 g7", "false p2 false none"),
        ("yavalath-3p", "a1 resign-red", "false p2 false none"),
        ("edgecut-6", "resign-white", "false none true p1win"),
        ("yavalath-3p", "resign timeout", "false none true p3win"),
    ],
)
def test_queries(rules, moves, responses):
    queries = [f"query {name}" for name in ("p1turn", "turn", "gameover", "result")]
    said = converse(rules, f"position startpos moves {moves}", *queries)
    assert said == [f"response {word}" for word in responses.split()]


@pytest.mark.parametrize(
    "limit", ["movetime 0", "movetime 20", "nodes 0", "depth 1", "p1time -5 p2time 9", "p1time 99"]
)
def test_every_limit_gives_the_win(limit):
    said = converse("yavalath", "position startpos moves e1 a1 e2 a3 e4 a5", f"go {limit}")
    assert said[-1] == "bestmove e3"
    assert "score mate 1 pv e3" in said[-2]


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ("yavalath-swap", "e5"),
        ("yavalath-3p", "a1 e1 i1 c7 e2 i3 g7 e4 c1"),
        ("edgecut-6-ring", "c3-d3"),
        ("yavalath", "resign"),
    ],
)
def test_the_legal_moves_are_those_of_the_rules(rules, moves):
    (said,) = converse(rules, f"position startpos moves {moves}", "query moves")
    assert said.split() == ["response", *(Board(rules, moves).legal_moves or ["none"])]


@pytest.mark.parametrize("rules", ["yavalath", "yavalath-3p", "edgecut-8"])
def test_multipv_ranks_different_moves(rules):
    *lines, best = map(str.split, converse(rules, "setoption name MultiPV value 3", "go nodes 300"))
    lines = lines[-3:]
    assert [line[1:3] for line in lines] == [["multipv", rank] for rank in "123"]
    assert len({line[line.index("pv") + 1] for line in lines}) == 3
    assert best[1] == lines[0][lines[0].index("pv") + 1]
    scores = [int(line[line.index("score") + 2]) for line in lines if "cp" in line]
    assert scores == sorted(scores, reverse=True)


def test_multipv_scores_each_line_and_lists_no_more_than_there_are():
    script = "position fen ww1w/5/6/7/6/5/4 b", "setoption name MultiPV value 99", "go nodes 2000"
    *lines, best = converse("yavalath-compact", *script)
    assert (best, lines[-1].split()[2]) == ("bestmove a3", "34")
    assert all("score mate -1 pv" in line for line in lines[-33:])
    assert "score mate -1 pv" not in lines[-34]


def test_a_setup_and_a_finished_game():
    setup = "position fen ww1w/5/6/7/6/5/4 w"
    said = converse("yavalath-compact", setup, "go nodes 9", f"{setup} moves a3", "go nodes 9")
    assert said[-2:] == ["bestmove a3", "bestmove none"]


def test_a_position_need_not_follow_the_last():
    games = ["e5", "e5 a1 a2", "e5 a1", "e5 a2 a1 e5", "a1", ""]
    script = [line for g in games for line in (f"position startpos moves {g}", "query turn")]
    said = [line.split()[-1] for line in converse("yavalath-3p", *script)]
    assert said == ["p2", "p1", "p3", "taken", "p3", "p2", "p1"]


def test_the_tighter_of_the_levels_limit_and_gos_holds():
    level = "setoption name Level value 5"
    own = nodes_searched(converse("yavalath", level, "go nodes 1000000"))
    assert 7 < own == nodes_searched(converse("yavalath", level, "go")) < 100_000
    assert nodes_searched(converse("yavalath", level, "go nodes 7")) == 7


def test_a_seed_fixes_the_moves():
    script = [line for n in range(8) for line in (f"setoption name Seed value {n}", "go")]
    said = [converse("yavalath", "setoption name level value 2", *script)[1::2] for _ in range(2)]
    assert said[0] == said[1]
    assert len(set(said[0])) > 1


def test_a_rating_overrides_the_level_until_it_is_zero_again():
    def nodes(*options):
        script = [f"setoption name {name} value {value}" for name, value in options]
        return nodes_searched(converse("yavalath", *script, "go"))

    rated = ("Rating", scale_of("yavalath").rating_of(5))
    assert nodes(("Level", 7), rated) == nodes(("Level", 5))
    assert nodes(("Level", 7), rated, ("Rating", 0)) == nodes(("Level", 7))


@pytest.mark.parametrize("mended", ["position startpos moves e5 d4", "uginewgame"])
def test_there_is_no_move_after_a_bad_position_until_a_good_one(mended):
    script = ["position startpos moves e5", "position startpos moves e5 e5", "go nodes 9"]
    said = converse("yavalath", *script, "go perft 1", mended, "go nodes 9")
    assert [line.split()[0] for line in said[:4]] == ["info", "info", "bestmove", "info"]
    assert said[2] == "bestmove none" != said[-1]
    assert said[-1].startswith("bestmove")


def test_a_seat_that_resigned_out_of_turn_is_played_around():
    said = converse(
        "yavalath-3p", "position startpos moves e1 a1 i1 e2 a3 i3 e4 resign-red", "go depth 1"
    )
    assert said[-1] == "bestmove e3"


@pytest.mark.parametrize("option", ["Level value 3", "Rating value 777", "Level value 0"])
@pytest.mark.parametrize("rules", ["yavalath", "edgecut-8"])
def test_isready_leaves_no_set_up_for_the_first_go(monkeypatch, rules, option):
    inbox, said = SimpleQueue(), []
    session = Session(rules, Engine(pool=8000), inbox, said.append)
    for line in (f"setoption name {option}", "isready", None):
        inbox.put(line)
    session.serve()
    family = FAMILIES[game_named(rules).family]
    monkeypatch.setitem(FAMILIES, game_named(rules).family, replace(family, kernel=None))
    monkeypatch.setattr(service, "Prover", None)
    for line in (*["go nodes 5"] * 8, None):
        inbox.put(line)
    session.serve()
    assert sum(line.startswith("bestmove") for line in said) == 8


def test_perft():
    said = converse("yavalath-swap", "go perft 0", "go perft 2", "go perft 4")
    assert said == ["nodes 1", "nodes 3721", "nodes 12740460"]
    assert converse("yavalath", "go perft 9", "stop") == ["info string stopped"]


@pytest.mark.parametrize("moves", ["a1 i5", "e1 a1 e2 a3 e4 a5"])
def test_an_infinite_search_answers_isready_and_waits_for_stop(moves):
    inbox, said = SimpleQueue(), SimpleQueue()

    def hear():
        while (line := said.get(timeout=60)).startswith("info"):
            pass
        return line

    thread = Thread(target=Session("yavalath", Engine(pool=8000), inbox, said.put).serve)
    thread.start()
    try:
        inbox.put(f"position startpos moves {moves}")
        inbox.put("go infinite")
        for _ in range(3):
            inbox.put("isready")
            assert hear() == "readyok"
        inbox.put("stop")
        assert hear().startswith("bestmove ")
    finally:
        inbox.put("quit")
        thread.join()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("dance", '"dance" is not a command'),
        ("position", "expected: position"),
        ("position startpos e5", "expected: position"),
        ("position startpos moves a1 a1", "move 2: a1 is taken"),
        ("position fen 5/6 w", "2 rows"),
        ("setoption name Level value 9", "level takes a whole number"),
        ("setoption name Level value ²", "level takes a whole number"),
        ("setoption name Rating value 99999", "rating takes a whole number"),
        ("setoption name MultiPV value 0", "multipv takes a whole number"),
        ("setoption name Book value perhaps", "true or false"),
        ("setoption name Sight value nan", "sight takes a number"),
        ("setoption name Hash value 1", '"Hash" is not an option'),
        ("setoption", "expected: setoption"),
        ("go nodes", "nodes takes"),
        ("go nodes -1", "nodes takes"),
        ("go movetime " + "9" * 5000, "movetime takes"),
        ("go perft 101", "perft takes"),
        ("go fast", '"fast" is not a limit'),
        ("query", "expected: query"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_line_is_named_and_changes_nothing(line, cause):
    error, turn = converse("yavalath", "position startpos moves e5", "", line, "query turn")
    assert error.startswith("info string error: ")
    assert cause in error
    assert turn == "response p2"


def test_the_process_survives_bad_bytes_and_ends_with_its_input():
    result = subprocess.run(
        [sys.executable, "-c", "from ishiban.cli.ugi import run; run('yavalath')"],
        input=b"\xff\x00\r\nisready\r\ngo infinite",
        capture_output=True,
        cwd=PACKAGE.parent,
        check=True,
        timeout=60,
    )
    said = result.stdout.decode().splitlines()
    assert (said[1], said[-1].split()[0], result.stderr) == ("readyok", "bestmove", b"")
