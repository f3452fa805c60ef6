import pytest

from ishiban.games.catalogue import FORMS
from ishiban.games.refusal import BadMove
from ishiban.records.model.players import levels_of
from ishiban.study.teaching.syllabus import syllabus_of
from ishiban.ui.core.events import EngineChanged, Tick
from ishiban.ui.core.words import words_for
from ishiban.ui.learn.lessons import Courses
from tests.ui.pupil import Pupil

STEPS = [step for family in FORMS for step in syllabus_of(family).steps]


def on_step(name, **device):
    return Pupil(**device).send(EngineChanged("loading")).act("lesson", name)


def finish(tab):
    for task in tab.screen.step.tasks:
        assert tab.tone == ""
        tab.play(task.answers.split(",")[-1].split()[0])
    assert tab.tone == "good"
    return tab


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(("family", "rules"), [("yavalath", "yavalath"), ("edgecut", "edgecut-8")])
def test_a_course_needs_no_engine_and_ends_in_a_gentle_game(family, rules, language):
    tab = Pupil(language=language).send(EngineChanged("failed"))
    for step in syllabus_of(family).basics:
        assert tab.act("lessons", family).screen.step is step
        assert tab.words(f"lesson.{step.name}.done") in finish(tab).html
    assert f'data-action="first-game" data-value="{family}"' in tab.html
    match = tab.act("first-game", family).state.match
    assert (match.record.game.name, levels_of(match.players), tab.phase) == (rules, (0, 1), "human")


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.name)
def test_every_wrong_try_is_explained_and_can_be_taken_back(step):
    tab = on_step(step.name)
    for task in step.tasks:
        asked, position = tab.coaching, tab.screen.position
        right = [line[0] for line in task.lines(step.game)]
        wrong = sorted(set(step.game.legal_moves(position)) - set(right))
        for move in (
            wrong
            if step in syllabus_of(step.game.family).basics
            else wrong[:: len(wrong) // 4 or 1]
        ):
            assert tab.play(move).coaching != asked
            assert tab.tone != "good"
            assert (tab.act("retry").coaching, tab.screen.position) == (asked, position)
        assert not tab.state.progress
        tab.play(right[0])
    assert tab.state.progress == {step.progress_key: 1}


def test_the_steps_have_every_text_that_they_need_and_no_other():
    needed = set()
    for step in STEPS:
        tasks = range(1, len(step.tasks) + 1)
        parts = ["", ".done", *(f".{part}{n}" for n in tasks for part in ("ask", "miss"))]
        needed |= {f"lesson.{step.name}{part}" for part in parts}
    prefixes = tuple(f"lesson.{family}." for family in FORMS)
    assert {key for key in words_for("en").texts if key.startswith(prefixes)} == needed


def test_a_missed_block_is_punished_on_the_board():
    tab = on_step("yavalath.block").play("a1")
    assert tab.moves == "a1 e5"
    assert tab.coaching == "Not that one | That lets Black play e5. | Black made 4 in a row."
    assert "Press Try again" in tab.type("b1").alert


def test_a_harmless_miss_leaves_the_board_open():
    tab = on_step("yavalath.threat").play("a1")
    assert (tab.moves, tab.phase) == ("", "human")
    assert "That threatens nothing." in tab.spoken
    assert tab.play("e7").moves == "e7 e6"


def test_the_forbidden_swap_is_drawn_and_is_an_error_only_in_the_next_step():
    tab = on_step("edgecut.inward").play("d4-e4")
    assert tab.screen.scene(tab.state).refusal.reason is BadMove.CROSSCUT_NEARER
    assert (tab.tone, tab.alert, tab.moves) == ("good", "", "")
    assert "nearer the centre" in tab.act("lesson", "edgecut.outward").play("d4-e4").alert
    assert tab.tone == ""


def test_a_reply_waits_out_its_pause_and_never_lands_on_another_step():
    tab = on_step("yavalath.threat").type("e7").send(Tick())
    assert (tab.moves, tab.phase) == ("e7", "thinking")
    tab.act("lesson", "yavalath.trap").now += 5
    assert tab.send(Tick()).moves == ""


def test_a_hint_marks_and_says_the_move():
    tab = on_step("edgecut.fork").act("hint")
    assert tab.spoken == "Hint: g3-g4"
    (mark,) = tab.screen.scene(tab.state).marks
    assert tab.play(mark.move).moves == "g3-g4 c2-d2"


def test_a_reload_keeps_the_step_and_the_progress():
    tab = finish(on_step("edgecut.join")).act("lesson", "edgecut.defend").reloaded()
    assert tab.screen.step.name == "edgecut.defend"
    assert "1 of 6 steps done" in tab.act("lessons").html
    assert tab.act("lesson", "no.such").screen == Courses()


@pytest.mark.parametrize("family", FORMS)
def test_the_further_lessons_follow_the_first_and_need_no_engine(family):
    tab = Pupil(language="ja").send(EngineChanged("failed"))
    assert len(syllabus_of(family).further) >= 8
    for step in syllabus_of(family).steps:
        assert tab.act("lessons", family).screen.step is step
        assert tab.words(f"lesson.{step.name}.done") in finish(tab).html


def test_the_pie_rule_has_its_button_in_a_lesson():
    assert 'data-action="move" data-value="swap"' in on_step("yavalath.swap").html


def test_a_refusal_never_stands_beside_the_word_allowed():
    tab = on_step("edgecut.inward")
    asked, game, position = tab.coaching, tab.screen.game, tab.screen.position
    legal = game.legal_moves(position)
    for move in range(game.move_codes - 2 * game.size):
        if move not in legal and game.format(move) != "d4-e4":
            assert "is allowed" in tab.play(legal[0]).coaching
            assert tab.play(move).alert
            assert (tab.coaching, tab.state.scene.marks) == (asked, ())
