import re
from dataclasses import replace

import pytest

from ishiban.games.catalogue import game_named
from ishiban.records.model.players import levels_of
from ishiban.study.review.findings import Finding
from ishiban.study.review.grades import Judgement
from ishiban.study.review.reasons import Crux, Way
from ishiban.ui.analysis.state import Explorer
from ishiban.ui.board import BoardState
from ishiban.ui.board.descriptor import surface_of
from ishiban.ui.board.events import Activate, Command
from ishiban.ui.core.effects import Work
from ishiban.ui.core.events import EngineChanged, Tick
from ishiban.ui.core.jobs import Priority
from ishiban.ui.core.scene import MarkKind
from ishiban.ui.play.state import Play
from ishiban.ui.review.ahead import Ahead
from ishiban.ui.review.reason import fault_marks
from ishiban.ui.review.state import Reviewing, inquiry_of
from tests.study.reviewing import DRIVEN, NODES, engine
from tests.support import random_game
from tests.ui.harness import Tab


def started(moves=DRIVEN, rules="yavalath", more=""):
    return Tab(f"rules={rules}&moves={moves.replace(' ', ',')}{more}").act("review")


def searched(tab, searches=1000, nodes=NODES):
    while tab.requests and searches:
        tab.send(engine().solve(replace(tab.request, nodes=nodes)))
        searches -= 1
    return tab


def hooks(tab):
    return re.findall(r'data-decisive-move="(\d+)"', tab.html)


def marks(tab):
    scene = tab.state.scene
    return [(mark.kind, scene.game.format(mark.move), mark.label) for mark in scene.marks]


def test_the_review_ends_on_the_decisive_move_and_says_why():
    tab = searched(started(), 5)
    assert 'data-review="working"' in tab.html
    assert 'data-review="draft"' in searched(tab, 1).html and "band white" in tab.html
    assert (hooks(tab), tab.phase) == ([], "over")
    searched(tab)
    assert (hooks(tab), tab.moves) == (["4"], "a1 b3 a2 c3")
    assert "Black’s loss is proven from move 4 on." in tab.html
    assert "The turning point. Now White wins in 3. Better was" in tab.spoken
    assert [mark[0] for mark in marks(tab)[:2]] == [MarkKind.BEST, MarkKind.MISTAKE]
    better = marks(tab)[0][1]
    assert marks(tab)[2:] == [(MarkKind.CANDIDATE, "a4", "1")]
    assert "Black must block at a3, and that block makes 3 in a row" in tab.html
    assert [tab.state.scene.game.cell_name(c) for c in tab.state.scene.spotlight] == [
        "a3",
        "b3",
        "c3",
    ]
    assert f'data-key-move="4" data-decisive-move="4" data-better-move="{better}"' in tab.html


def test_the_hook_says_done_even_if_no_move_is_blamed():
    tab = started("e5 resign")
    assert 'data-review="done"' not in tab.html
    assert 'data-review="done"' in searched(tab).html and not hooks(tab)


def test_a_review_offers_its_searches_to_several_workers():
    assert len(started().requests) == len(DRIVEN.split())


def test_under_the_pie_rule_each_sentence_has_the_colours_on_the_board():
    tab = searched(started("e5 swap a1 e4 i5 f4 a5 c5 i1 d5", "yavalath-swap"), nodes=3000)
    assert hooks(tab) == ["1"]
    assert "White’s chance went from" in tab.spoken and "can swap" in tab.spoken
    assert "White wins" not in tab.spoken


def test_a_game_that_is_over_is_not_won_in_no_moves():
    tab = started()
    while tab.requests:
        assert "wins in 0" not in searched(tab, 1).html
    assert "wins in 0" not in tab.act("goto", "6").html


def test_a_replayed_line_is_shared_as_it_stands_on_the_board():
    tab = searched(started()).act("share").act("replay", "better").act("step", "1")
    shown = tab.moves
    assert "data-share-url" not in tab.html
    (link,) = re.findall(r'value="[^"]*#([^"]*)" data-share-url', tab.act("share-line").html)
    assert Tab(link).moves == tab.moves == shown


def test_a_game_played_here_is_searched_unseen_while_its_player_thinks():
    def ahead():
        return [job.request for job in tab.last(Work).jobs if job.priority is Priority.AHEAD]

    tab = Tab("rules=yavalath&moves=a1,b3,a2&seats=ai3,human")
    shown = tab.html
    while ahead():
        tab.send(engine().solve(replace(ahead()[0], nodes=NODES)))
    assert len(tab.state[Ahead].searched) >= 8 and tab.html == shown
    assert not tab.type("c3").state[Ahead].wanted and not ahead()
    assert tab.answer("a4") and ahead()
    assert not any(tab.state[Ahead].jobs(replace(tab.state, visible=False)))
    while ahead():
        tab.send(engine().solve(replace(ahead()[0], nodes=NODES)))
    assert hooks(searched(tab.type("a3").act("review"), 4)) == ["4"]


def test_a_rated_game_is_searched_ahead_too():
    tab = Tab("rules=yavalath&seats=human,ai3&rated=1").type("a1").answer("b3")
    assert tab.state.match.at_stake and tab.last(Work).jobs[0].priority is Priority.AHEAD


def test_no_search_ahead_runs_while_a_move_is_half_made():
    tab = Tab("rules=edgecut-14&moves=b2-b3,m13-m14")
    assert tab.last(Work).jobs
    assert not tab.send(Activate(6 * 14 + 6)).last(Work).jobs
    assert tab.send(Command("cancel")).last(Work).jobs


def test_a_close_up_follows_the_moves_that_are_shown():
    tab = searched(started("b2-b3 m13-m14", "edgecut-14")).act("to-fight")
    surface = surface_of("edgecut-14", False)
    for ply in (1, 2):
        scene = tab.act("goto", str(ply)).state.scene
        cells = scene.game.cells_of(scene.moves[-1])
        assert all(tab.state[BoardState].camera.shows(surface.centre(cell)) for cell in cells)


@pytest.mark.parametrize("screen", ["review", "analyse"])
def test_a_large_board_has_a_bar_and_a_map_to_zoom_to(screen):
    tab = Tab("rules=edgecut-14&moves=g7-g8,h8-i8").act(screen)
    searched(tab, 2 if screen == "analyse" else 1000)
    fight = tab.state.scene.fight
    assert 8 <= len(fight) <= 40 and "crosscuts to go" not in tab.html
    assert re.search(r"Chances to win: Black \d+%, White \d+%", tab.html)
    camera = tab.act("to-fight").state[BoardState].camera
    assert camera.shows(surface_of("edgecut-14", False).centre(fight[0]))
    assert "to-fight" not in searched(started()).html


def test_no_cell_is_marked_twice():
    game = game_named("edgecut-8")
    played, better, answer = map(game.parse, ("d4-e4", "e4-e5", "e5-f5"))
    fault = Judgement(1, 0, played, Finding((1, 0), None, (better,)), Finding((0, 1)))
    found = fault_marks(game, fault, "??", Crux(Way.FIGHT_LOST, 0, (), (answer,)))
    assert [mark.move for mark in found] == [better]


@pytest.mark.parametrize(
    ("rules", "moves", "verdict"),
    [
        ("yavalath", "", "White wins by the opening book"),
        ("yavalath", "e5", "White wins by the opening book"),
        ("yavalath-swap", "e5", "The swap wins"),
    ],
)
def test_the_analysis_board_gives_the_books_verdict_too(rules, moves, verdict):
    tab = Tab(f"rules={rules}&moves={moves}").act("analyse")
    tab = tab if tab.requests else tab.act("engine")
    assert verdict in searched(tab, 1).html
    assert {mark[2] for mark in marks(tab)} & {"★", "×"}


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("rules", ["yavalath-compact-swap", "yavalath-compact-3p", "edgecut-6"])
def test_every_move_of_a_random_game_and_its_hint_can_be_worded(rules, language):
    game = game_named(rules)
    names = [game.format(move) for move in random_game(game, len(language + rules))[0]]
    tab = Tab(f"rules={rules}&moves={','.join(names)}", language=language)
    searched(tab.act("review"))
    for ply in range(len(names)):
        assert tab.act("goto", str(ply + 1)).spoken and "{" not in tab.html
        asking = Tab(f"rules={rules}&moves={','.join(names[:ply])}", language=language)
        assert searched(asking.act("hint"), 1).spoken != asking.act("hint").spoken


def test_the_board_stays_where_the_user_took_it():
    assert searched(started().act("goto", "2")).moves == "a1 b3"


def test_the_forcing_line_plays_itself_and_ends_on_the_fatal_block():
    tab = searched(started("a1 b3 a2 c3 a4 resign")).act("replay", "why")
    assert "blocked at a3, but a stone there loses" in tab.spoken
    assert tab.send(Tick()).moves == "a1 b3 a2 c3 a4"
    tab.now += 2
    assert marks(tab.send(Tick())) == [(MarkKind.BEST, "a4", "1"), (MarkKind.FORCED, "a3", "2")]
    assert tab.phase == "over"
    assert tab.act("step", "-2").state.screen.replay is None


def test_a_proven_line_that_was_reported_in_part_is_followed_to_its_end():
    tab = searched(started("e1 e8 h5 e5 e6 e2 h3 b5"))
    *earlier, last = inquiry_of(tab.state).findings
    short = (*earlier, replace(last, line=last.line[:2]))
    tab.state = tab.state.keeping(Reviewing(replace(inquiry_of(tab.state), _stored=short)))
    assert tab.act("goto", "8").act("replay", "why").act("step", "99").phase == "human"
    assert searched(tab).act("step", "99").phase == "over"


def test_replaying_the_better_line_saves_nothing_and_a_step_takes_over():
    tab = searched(started()).act("replay", "better").act("step", "1")
    shown = tab.moves
    assert shown.startswith("a1 b3 a2 ") and len(shown.split()) == 5
    tab.now += 2
    assert tab.send(Tick()).moves == shown
    assert tab.storage.games() == [DRIVEN]


def test_a_new_move_goes_on_in_a_study_with_the_line_so_far():
    tab = searched(started("a1 b3 a2 c3 resign")).act("replay", "better").type("i1")
    assert isinstance(tab.state.screen, Explorer)
    assert (tab.moves, tab.state.match.study) == ("a1 b3 a2 c3 a4 i1", True)


def test_trying_again_gives_the_user_the_turn_before_the_move():
    tab = searched(started()).act("retry").act("start")
    assert (tab.moves, tab.phase) == ("a1 b3 a2", "human")
    assert levels_of(tab.state.match.players)[0] and DRIVEN in tab.storage.games()


def test_cancel_stops_the_search_and_keeps_what_was_found():
    tab = searched(started(), 3)
    waiting = tab.request.moves
    assert isinstance(tab.act("cancel-review").state.screen, Play) and not tab.requests
    assert tab.act("review").request.moves == waiting
    last = searched(tab).last(Work)
    assert hooks(tab.act("play").act("review")) == ["4"] and tab.last(Work) is last


def test_a_changed_game_is_reviewed_anew():
    tab = searched(started()).act("play").act("undo").act("review")
    assert tab.requests and hooks(searched(tab)) == []


def test_a_review_goes_on_after_the_engine_is_restarted():
    tab = searched(started(), 2).send(EngineChanged("failed"))
    assert not tab.requests
    assert hooks(searched(tab.act("retry-engine"))) == ["4"]


def test_a_game_lost_from_the_start_says_so():
    tab = searched(started("a4 a3", more="&position=ww3/2b3/2b4/8/9/8/7/6/5_w"))
    assert hooks(tab) == [] and "Black was lost from the start" in tab.html


def test_a_swap_that_was_better_is_named_in_the_players_language():
    tab = searched(started("e5 a1", "yavalath-swap").act("set", "language=ja"))
    assert "スワップのほうが良い手でした" in tab.act("goto", "2").spoken


def test_a_missed_win_is_told_with_its_length():
    assert (
        "a4 would have won in 3" in searched(started("a1 b3 a2 c3 i1 d3")).act("goto", "5").spoken
    )


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(
    ("rules", "moves", "losers"),
    [
        ("yavalath", "", 0),
        ("yavalath-swap", "e5 swap d4 timeout", 1),
        ("yavalath-3p", "a1 resign i1 a2 i5 a3", 2),
        ("edgecut-6", "b2-b3 c3-d3 resign", 1),
    ],
)
def test_every_move_and_line_can_be_shown(language, rules, moves, losers):
    tab = searched(started(moves, rules).act("set", f"language={language}"))
    for ply in range(len(moves.split()) + 1):
        for kind in ("why", "better"):
            assert len(hooks(tab.act("goto", str(ply)))) == losers
            assert len(hooks(tab.act("replay", kind).act("step", "99"))) == losers
            assert tab.spoken and not tab.alert


def test_a_review_goes_on_when_its_screen_is_left():
    tab = searched(started().act("home"))
    assert hooks(tab.act("review")) == ["4"] and not tab.requests


def test_trying_again_offers_the_level_that_was_played():
    tab = started(more="&seats=ai6,human")
    assert levels_of(searched(tab).act("retry").act("start").state.match.players) == (6, 0)
