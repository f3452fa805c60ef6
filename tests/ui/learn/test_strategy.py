import random
import re

import pytest

from ishiban import assets
from ishiban.engine.messages import Answer
from ishiban.games.game import move_name
from ishiban.study.teaching.practice import Merit, merit
from ishiban.study.teaching.strategy import ALIKE, course_files, course_for
from ishiban.ui.board import BoardState
from ishiban.ui.board.camera import framed
from ishiban.ui.board.descriptor import surface_of
from ishiban.ui.common.loading import Fetch, Fetched
from ishiban.ui.core.events import EngineChanged
from ishiban.ui.learn.strategy import Contents
from tests.ui.pupil import Pupil

COURSE = course_for("edgecut")
GAME, PROBLEM, MODEL = COURSE.game, COURSE.problems[0], COURSE.games[0]


def opened(problem=PROBLEM, **device):
    return Pupil(f"puzzle={problem.id}", **device)


def guessing(ply=""):
    return Pupil().act("model-game", f"edgecut/{MODEL.id}/{ply}")


def a_corner_swap(tab):
    return GAME.legal_moves(tab.screen.position)[0]


def onward(tab):
    return tab.act("puzzle", re.search(r'data-action="puzzle" data-value="([^"]+)"', tab.html)[1])


def test_the_course_is_fetched_only_when_it_is_wanted(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(assets, "is_on_hand", lambda _: False)
        tab = Pupil().act("lessons").act("puzzles", "edgecut")
        assert 'data-action="strategy"' in tab.html
        assert not any(isinstance(effect, Fetch) for effect in tab.effects)
        paths = tab.open(f"puzzle={PROBLEM.id}").last(Fetch).paths
    assert paths == course_files("edgecut")
    assert tab.send(Fetched(paths)).screen.problem == PROBLEM


def test_an_answer_is_accepted_without_the_engine_and_called_a_judgement():
    tab = opened().send(EngineChanged("failed"))
    title = tab.screen.teaching(tab.state).title
    assert "not proven" in tab.coaching
    assert title not in tab.html
    assert tab.play(PROBLEM.answers[0]).coaching.startswith("Solved first time!")
    assert f"{PROBLEM.chance}%, and the next best {PROBLEM.rival_chance}%" in tab.coaching
    assert title in tab.html
    assert merit(tab.reloaded().state.progress, PROBLEM) is Merit.FIRST_TRY
    assert tab.act("step", "99").state.scene.moves == PROBLEM.moves + PROBLEM.line


def test_the_other_swap_of_one_idea_is_right_too():
    problem = next(problem for problem in COURSE.problems if len(problem.answers) == 2)
    key, twin = (move_name(GAME, move) for move in problem.answers)
    said = opened(problem).play(twin).coaching
    assert said.startswith(
        f"Solved first time! | {twin} is about as good as the key swap. | {key} "
    )


def test_a_wrong_move_is_answered_on_the_board_and_a_reload_does_not_wipe_it_out():
    tab = opened().play(PROBLEM.rival[0])
    reply = move_name(GAME, tab.state.scene.moves[-1])
    assert (tab.tone, len(tab.state.scene.moves)) == ("bad", len(PROBLEM.moves) + 2)
    assert tab.coaching.endswith(f"answers {reply}.")
    assert "Try again" in tab.play(PROBLEM.answers[0]).alert
    assert tab.reloaded().play(PROBLEM.answers[0]).coaching.startswith("Solved!")


@pytest.mark.parametrize(("short", "tone"), [(ALIKE, "good"), (ALIKE + 1, "bad")])
def test_another_move_is_judged_by_a_search_of_its_own(short, tone):
    tab = opened().type(move_name(GAME, PROBLEM.rival[0]))
    assert (tab.coaching, tab.state.progress) == ("Checking your move…", {})
    chance = PROBLEM.chance - short
    tab.send(Answer(tab.request.number, True, None, chances=(chance / 100,) * 2)).wait()
    assert tab.tone == tone
    assert (f"{chance}%, and the key swap {PROBLEM.chance}%" in tab.coaching) == (tone == "bad")


def test_a_close_up_stays_for_ones_own_move_and_gives_way_to_what_lies_outside_it():
    tab = guessing(MODEL.turns[10])
    corner, surface = a_corner_swap(tab), surface_of(GAME.name, False)
    camera = framed(surface.extent, surface.centre(GAME.cells_of(corner)[0]), 6)
    tab.state = tab.state.keeping(BoardState(camera=camera))
    assert tab.type(move_name(GAME, corner)).state[BoardState].camera == camera
    assert tab.wait().state[BoardState].camera is None


def test_every_hint_holds_the_answers_and_the_solution_earns_nothing():
    for problem in COURSE.problems[::7]:
        tab = opened(problem).act("hint")
        area = set(tab.state.scene.spotlight)
        assert len(area) == 49
        assert {cell for move in problem.answers for cell in GAME.cells_of(move)} <= area
        assert merit(tab.act("solution").state.progress, problem) is Merit.TRIED


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("theme", COURSE.themes)
def test_a_lesson_shows_its_example_and_leads_to_its_own_problems(theme, language):
    tab = Pupil(language=language).act("strategy", "edgecut")
    assert f'data-value="edgecut/{theme}"' in tab.html
    (mark,) = tab.act("theme", f"edgecut/{theme}").state.scene.marks
    assert move_name(GAME, mark.move) in tab.coaching
    assert COURSE.themes[theme][language].lesson in tab.html
    assert not tab.state.progress
    first = onward(tab).screen.problem
    second = onward(tab.play(first.answers[0]).reloaded()).screen.problem
    assert first != second
    assert first.theme == second.theme == theme


def test_a_guess_is_scored_by_the_chance_that_it_gives_up_and_only_once():
    ply = MODEL.turns[10]
    tab = guessing(ply)
    tab.type(move_name(GAME, a_corner_swap(tab)))
    for request in tab.requests:
        chance = 0.62 if request.moves[-1] == MODEL.moves[ply] else 0.41
        chances = (chance, 1 - chance)[:: -1 if MODEL.winner else 1]
        tab.send(Answer(request.number, True, None, chances=chances))
    assert tab.coaching.startswith("That gives up 21 points")
    assert [mark.label for mark in tab.state.scene.marks] == ["62%", "41%"]
    tab = tab.reloaded().type(move_name(GAME, MODEL.moves[ply]))
    assert MODEL.losses(tab.state.progress) == {ply: 21}


def test_the_engine_marks_down_a_swap_in_the_corner():
    tab = guessing(MODEL.turns[15])
    assert tab.play(a_corner_swap(tab)).screen.loss > 5
    assert tab.act("go-on").wait().state.scene.moves == MODEL.moves[: MODEL.turns[16]]


def test_a_game_is_guessed_to_its_end_and_resumed_on_the_way():
    tab = guessing().send(EngineChanged("failed"))
    for ply in MODEL.turns:
        assert tab.state.scene.moves == tab.screen.seen == MODEL.moves[:ply]
        tab.play(MODEL.moves[ply])
        if ply == MODEL.turns[3]:
            tab.act("strategy", "edgecut").act("model-game", f"edgecut/{MODEL.id}")
    count = len(MODEL.turns)
    assert f"wins | {count} of {count} guessed, giving up 0.0 points" in tab.coaching


@pytest.mark.parametrize("act", [("theme", "edgecut/gone"), ("model-game", "edgecut/gone/3")])
def test_a_place_that_is_gone_leads_to_the_contents(act):
    assert isinstance(Pupil().act(*act).screen, Contents)


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("kind", ["problem", "game"])
def test_any_order_of_buttons_and_moves_leaves_a_way_on(kind, language):
    chance = random.Random(language)
    tab = opened() if kind == "problem" else guessing(MODEL.turns[-3])
    buttons = [("retry",), ("hint",), ("solution",)] if kind == "problem" else [("go-on",)]
    tab.act("set", f"language={language}")
    for _ in range(25):
        move = move_name(GAME, chance.choice([*GAME.legal_moves(tab.screen.position), -1]))
        steps = [("step", "1"), ("step", "-1")]
        tab.act(*chance.choice([("move", move), ("move", "resign"), *buttons, *steps]))
        assert tab.html
        if chance.random() < 0.2:
            assert tab.wait().phase != "thinking"
