import random
import re
from dataclasses import replace

import pytest

from ishiban.engine.messages import Answer, Proof, Request
from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name, play
from ishiban.records.model.record import ROOT, Record
from ishiban.study.teaching.composed import composed_id
from ishiban.study.teaching.practice import Merit, daily_for, merit
from ishiban.study.teaching.puzzles import all_puzzles
from ishiban.ui.core.effects import Work
from ishiban.ui.core.events import EngineChanged
from ishiban.ui.learn.puzzles import PuzzleList
from tests.study.puzzling import wins
from tests.ui.pupil import Pupil, engine

FAMILIES = ["yavalath", "edgecut"]
# White wins in 5 by e6 and g4, and Black's block of the second threat would make three.
CHAIN = "rules=yavalath&position=5/6/5b1/3b4/2ww5/8/1b5/2w3/5_w"
# White wins in 3 by e6 or by e1.
TWO_WAYS = "rules=yavalath&position=5/6/7/b2b4/2ww5/1b2b3/7/6/5_w"


def of_length(family, plies):
    return next(puzzle for puzzle in wins(family) if puzzle.plies == plies)


def opened(puzzle):
    return Pupil(f"puzzle={puzzle.id}")


def own(link, plies):
    """Open a composed puzzle, whose line is the engine's win in so many plies."""
    record = Pupil(link).state.match.record
    request = Request(0, record.game.name, record.setup, within=plies, attacker=0)
    return Pupil().act("puzzle", composed_id(record, engine().solve(request).lines[0].moves))


def off_the_line():
    """Return a puzzle's tab, and a first move that wins but is not the one stored."""
    tab = own(TWO_WAYS, 3)
    (other,) = {"e6", "e1"} - {move_name(tab.screen.game, tab.screen.plan[0])}
    return tab, other


def wrong_moves(tab):
    legal = tab.screen.game.legal_moves(tab.screen.position)
    return [move for move in legal if move != tab.screen.puzzle.solution[0]]


def wins_in_time(screen, move):
    moves = (*screen.record.moves_to(screen.node), move)
    request = Request(0, screen.game.name, screen.record.setup, moves, within=screen.left - 1)
    proof = engine().solve(replace(request, attacker=screen.seat)).proof
    return proof is not None and proof.winner == screen.seat


@pytest.mark.parametrize("family", FAMILIES)
def test_the_known_line_is_solved_without_the_engine(family):
    for puzzle in (wins(family)[0], *random.Random(1).sample(wins(family), 5)):
        tab = opened(puzzle).send(EngineChanged("failed"))
        assert f"win in {puzzle.plies}" in tab.coaching
        for move in puzzle.solution[::2]:
            assert tab.tone == ""
            tab.play(move)
        assert tab.coaching.startswith("Solved first time!")
        assert merit(tab.reloaded().state.progress, puzzle) is Merit.FIRST_TRY
        assert not any(isinstance(effect, Work) for effect in tab.effects)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_wrong_first_move_meets_a_defence_that_holds(family):
    puzzle = of_length(family, 3)
    tab = opened(puzzle)
    start = tab.screen.position
    for move in wrong_moves(tab):
        screen = tab.play(move).screen
        assert tab.tone == "bad"
        assert move_name(screen.game, move) in tab.spoken
        if not screen.position.over:
            assert screen.left == 1
            assert not any(
                wins_in_time(screen, m) for m in screen.game.legal_moves(screen.position)
            )
        assert screen.position.winner != screen.seat
        assert tab.act("retry").screen.position == start
    for move in puzzle.solution[::2]:
        tab.play(move)
    assert merit(tab.state.progress, puzzle) is Merit.SOLVED


@pytest.mark.parametrize("family", FAMILIES)
def test_a_later_move_is_accepted_exactly_if_it_still_wins_in_time(family):
    tab = opened(of_length(family, 5))
    screen = tab.play(tab.screen.plan[0]).screen
    for move in screen.game.legal_moves(screen.position):
        tab.state = tab.state.showing(screen)
        assert (tab.play(move).tone != "bad") == wins_in_time(screen, move)
        if tab.tone == "bad":
            assert tab.act("retry").screen.position == screen.position


@pytest.mark.parametrize("first", ["e6", "e1"])
def test_in_a_composed_puzzle_any_winning_first_move_will_do(first):
    tab = own(TWO_WAYS, 3).play(first)
    gap = {"e6": "e5", "e1": "e2"}[first]
    assert f"A block at {gap} would make a losing row, so Black" in tab.coaching
    assert tab.play(gap).tone == "good"
    assert (tab.state.progress, tab.storage.games()) == ({}, [])


def test_the_opponent_holds_out_to_the_last_move():
    tab = own(CHAIN, 5).play("e6")
    assert tab.moves == "e6 e5"
    assert tab.play("g4").coaching.endswith("Now finish it.")
    assert tab.play("f5").tone == "good"


def test_a_last_move_that_does_not_win_fails():
    tab = own(CHAIN, 5).play("e6").play("g4").play("i5")
    assert "i5 does not win in 5." in tab.coaching
    assert "Press Try again" in tab.type("f5").alert
    assert tab.act("retry").play("f5").tone == "good"


def test_a_win_for_the_defender_is_taken():
    tab = own("rules=yavalath&position=bb1b1/6/7/3b4/2ww1w3/4b3/7/6/5_w", 3).play("i1")
    assert tab.coaching.endswith("Black answers a3 and wins.")


def test_making_three_is_named():
    assert "White made 3 in a row and loses." in own(CHAIN, 5).play("e2").coaching


def test_both_opponents_reply_in_a_game_of_three():
    tab = own("rules=yavalath-3p&position=5/2w3/3w3/8/2ww5/8/3w3/2w3/5_w", 4).play("e6")
    assert len(tab.moves.split()) == 3
    last_gap = next(gap for gap in ("d5", "e5", "f5") if gap not in tab.moves)
    assert tab.play(last_gap).tone == "good"


@pytest.mark.parametrize("family", FAMILIES)
def test_hints_lead_to_a_solve_that_is_not_a_first_try(family):
    puzzle = of_length(family, 5)
    tab = opened(puzzle)
    while not tab.tone:
        (mark,) = tab.act("hint").screen.scene(tab.state).marks
        assert move_name(tab.screen.game, mark.move) in tab.spoken
        tab.play(mark.move)
    assert merit(tab.state.progress, puzzle) is Merit.SOLVED


def test_the_solution_plays_itself_and_can_be_stepped_through():
    puzzle = of_length("yavalath", 5)
    tab = opened(puzzle)
    scene = tab.play(wrong_moves(tab)[0]).act("solution").wait().screen.scene(tab.state)
    assert scene.moves == puzzle.moves + puzzle.solution
    assert merit(tab.state.progress, puzzle) is Merit.TRIED
    assert tab.act("step", "-99").screen.scene(tab.state).moves == puzzle.moves
    assert tab.act("goto", "2").screen.scene(tab.state).moves[-2:] == puzzle.solution[:2]
    tab = tab.reloaded()
    for move in puzzle.solution[::2]:
        tab.play(move)
    assert merit(tab.state.progress, puzzle) is Merit.SOLVED


def test_the_solution_goes_back_to_where_the_win_was_known():
    tab = own(CHAIN, 5).type("a1").answer("e6").answer("e6").wait()
    assert tab.act("solution").wait().screen.position.winner == 0


@pytest.mark.parametrize(("status", "said"), [("loading", "starting"), ("failed", "stopped")])
def test_a_move_waits_for_an_engine_that_is_not_there(status, said):
    tab, move = off_the_line()
    assert said in tab.send(EngineChanged(status)).type(move).spoken
    assert tab.act("retry").moves == ""
    assert tab.type(move).send(EngineChanged("compiled")).wait().coaching.startswith("Good move")


def test_a_wrong_first_move_is_known_without_the_engine():
    tab = opened(of_length("edgecut", 5)).send(EngineChanged("failed"))
    assert tab.play(wrong_moves(tab)[0]).tone == "bad"
    assert tab.phase != "thinking"


def test_a_search_that_runs_out_of_time_condemns_nothing():
    tab = own(CHAIN, 5).type("a1")
    tab.answer("e6").answer("e6").wait()
    assert tab.coaching.startswith("Too deep to judge yet")
    assert tab.play("a3").tone == "bad"
    assert tab.act("retry").moves == ""


def test_where_the_exact_search_runs_out_of_time_the_ordinary_one_may_prove_the_win():
    tab, move = off_the_line()
    assert tab.type(move).answer("a1").request.within is None
    proof = Proof(0, (1,), 2)
    tab.send(Answer(tab.request.number, True, tab.screen.game.parse("a2"), proof=proof)).wait()
    assert (tab.moves, tab.coaching[:9]) == (f"{move} a2", "Good move")


def test_a_late_or_illegal_answer_changes_nothing_on_the_board():
    tab = own(CHAIN, 5).type("a1")
    late = engine().solve(tab.request)
    assert tab.act("retry").send(late).wait().moves == ""
    tab.type("a1").answer("a1").answer("a1")
    assert (tab.moves, tab.state.engine) == ("a1", "failed")


def test_an_unknown_link_names_the_id_over_the_list():
    tab = Pupil("puzzle=no-such")
    assert isinstance(tab.screen, PuzzleList)
    assert "“no-such”" in tab.alert


@pytest.mark.parametrize("hours", [-11, 9])
def test_todays_puzzle_follows_the_local_date(hours, zone):
    zone(f"XXX{-hours}")
    tab = Pupil()
    early, late = (
        daily_for({}, "yavalath", int(tab.now + each * 3600) // 86_400) for each in (-11, 9)
    )
    assert early != late
    puzzle = early if hours < 0 else late
    assert "Today’s puzzle" in tab.act("puzzle", puzzle.id).html
    for move in puzzle.solution[::2]:
        tab.play(move)
    assert "Today’s puzzle" in tab.act("puzzle", puzzle.id).html


def test_analysing_a_puzzle_counts_as_help():
    puzzle = wins("edgecut")[0]
    tab = opened(puzzle).act("analyse-puzzle")
    assert (tab.screen.route().name, tab.screen.scene(tab.state).moves) == ("analyse", puzzle.moves)
    assert merit(tab.state.progress, puzzle) is Merit.TRIED


@pytest.mark.parametrize("seed", range(6))
def test_any_order_of_buttons_and_moves_leaves_a_way_on(seed):
    chance = random.Random(seed)
    starts = [opened(of_length(family, 5)) for family in FAMILIES] + [own(CHAIN, 5)]
    tab = starts[seed % 3].act("set", f"language={'ja' if seed % 2 else 'en'}")
    for _ in range(60):
        screen = tab.screen
        moves = [
            *screen.plan[:1],
            *chance.sample([*screen.game.legal_moves(screen.position), 0], 1),
        ]
        acts = [("move", move_name(screen.game, move)) for move in moves] * 2
        tab.act(*chance.choice([*acts, ("retry",), ("hint",), ("solution",), ("step", "-1")]))
        assert tab.html
        if chance.random() < 0.5:
            screen = tab.wait().screen
            assert screen.user_to_move or tab.tone or screen.revealed
            assert tab.phase != "thinking"


def a_defence(family):
    return next(puzzle for puzzle in all_puzzles(family) if puzzle.horizon >= 3)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_defence_is_solved_in_one_move_without_the_engine(family):
    puzzle = a_defence(family)
    tab = opened(puzzle).send(EngineChanged("failed"))
    assert "the only defence" in tab.coaching
    assert tab.play(puzzle.solution[0]).coaching.startswith("Solved first time!")
    assert (merit(tab.state.progress, puzzle), tab.phase) == (Merit.FIRST_TRY, "human")
    assert "Press Try again" in tab.play(tab.screen.game.legal_moves(tab.screen.position)[0]).alert


@pytest.mark.parametrize("family", FAMILIES)
def test_every_other_move_is_played_out_to_a_loss(family):
    puzzle = a_defence(family)
    tab = opened(puzzle)
    for move in wrong_moves(tab):
        screen = tab.play(move).screen
        assert (tab.tone, screen.position.winner) == ("bad", 1 - screen.seat)
        assert len(screen.line) - 1 <= puzzle.horizon
        tab.act("retry")
    (mark,) = tab.act("hint").screen.scene(tab.state).marks
    assert tab.play(mark.move).coaching.startswith("Solved!")
    assert "holds" in tab.act("retry").act("solution").wait().coaching


def test_a_defence_is_refused_even_if_the_search_runs_out_of_time():
    tab = opened(a_defence("yavalath"))
    move = next(
        m for m in wrong_moves(tab) if not play(tab.screen.game, tab.screen.position, m).over
    )
    tab.type(move_name(tab.screen.game, move)).send(Answer(tab.request.number, True, None))
    assert (tab.tone, tab.requests) == ("bad", [])


def test_a_theme_is_hidden_until_the_end_unless_it_was_chosen():
    puzzle = next(p for p in wins("yavalath") if "triangle" in p.themes)
    assert "Triangles" not in opened(puzzle).html
    assert "Triangles" in opened(puzzle).act("solution").wait().html
    tab = Pupil().act("practise", "yavalath/quiet").reloaded()
    following = re.search(r'data-action="puzzle" data-value="([^"]+)"', tab.html)[1]
    assert "Quiet moves" in tab.html
    assert "quiet" in tab.act("puzzle", following).screen.puzzle.themes


def test_a_puzzle_with_other_rules_says_so():
    puzzle = next(p for p in wins("yavalath") if p.rules == "yavalath-five")
    assert "five in a row wins" in opened(puzzle).coaching


@pytest.mark.parametrize("rules", ["edgecut-26", "edgecut-34", "yavalath-compact"])
def test_a_chosen_board_holds_for_the_list_and_for_each_next_puzzle(rules):
    family = rules.partition("-")[0]
    tab = Pupil().act("puzzles", family).act("rules", f"{family}={rules}").reloaded()
    assert f"0 of {sum(p.rules == rules for p in all_puzzles(family))} solved" in tab.html
    seen = set()
    for _ in range(5):
        tab.act("puzzle", re.search(r'data-action="puzzle" data-value="([^"]+)"', tab.html)[1])
        tab = tab.act("solution").reloaded()
        assert tab.screen.game.name == rules
        seen.add(tab.screen.puzzle.id)
    assert len(seen) == 5


def test_the_solvers_moves_are_counted_along_a_line_on_which_a_player_goes_out():
    game = game_named("yavalath-3p")
    opening = "a1 i1 d1 a2 i2 b6"
    solution = "c4 h6 f1 d4 i3 g7 a4 a3 b4"
    record, _ = Record.new(game).extended(ROOT, map(game.parse, opening.split()))
    link = composed_id(record, [*map(game.parse, solution.split())])
    assert "4 of the 9 are yours" in Pupil().act("puzzle", link).coaching
