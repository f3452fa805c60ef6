import pytest

from ishiban.engine.messages import Answer
from ishiban.records.model.players import levels_of
from ishiban.ui.core.effects import Focus, Work
from ishiban.ui.core.events import EngineChanged, Tick, VisibilityChanged
from tests.ui.harness import Tab

AGAINST_AI = "rules=yavalath&seats=human,ai3"


def test_the_computer_answers_and_both_moves_are_spoken():
    tab = Tab(AGAINST_AI).type("e5")
    assert (tab.phase, tab.request.level, tab.request.moves) == ("thinking", 3, (30,))
    assert tab.spoken == "White played e5. Black to play."
    assert (tab.answer("d4").phase, tab.moves) == ("human", "e5 d4")
    assert tab.spoken == "Black played d4. White to play."


@pytest.mark.parametrize(
    "leave",
    [
        lambda tab: tab.act("undo"),
        lambda tab: tab.act("rematch").act("rematch"),
        lambda tab: tab.open(AGAINST_AI),
        lambda tab: tab.act("start", "edgecut").act("start", "yavalath"),
    ],
)
def test_a_stale_answer_is_dropped_even_where_it_is_legal(leave):
    tab = Tab(AGAINST_AI).type("e5")
    stale = tab.request
    leave(tab).type("e5")
    assert tab.answer("a1", stale).moves == "e5"
    assert tab.answer("d4").moves == "e5 d4"


def test_an_answer_counts_once():
    tab = Tab("rules=yavalath&seats=ai1,ai1")
    first = tab.request
    assert tab.answer("e5").answer("d4", first).moves == "e5"


@pytest.mark.parametrize(
    ("link", "undone"),
    [
        ("rules=yavalath&seats=human,ai1&moves=e5", ""),
        ("rules=yavalath&seats=human,ai1&moves=e5,d4,a1,a3", "e5 d4"),
        ("rules=yavalath&seats=human,ai1&moves=e1,a1,e2,a3,e3", "e1 a1 e2 a3"),
        ("rules=yavalath&seats=ai1,human&moves=e5", "e5"),
        ("rules=yavalath&moves=e5,d4", "e5"),
        ("rules=yavalath-swap&seats=human,ai1&moves=e5,swap", ""),
        ("rules=yavalath-swap&seats=ai1,human&moves=e5,swap,d4", "e5"),
        (
            "rules=yavalath-3p&seats=human,ai1,ai1&moves=a1,e1,i1,a2,e2,i3,a3,c7,g7",
            "a1 e1 i1 a2 e2 i3",
        ),
    ],
)
def test_undo_ends_on_a_human_decision(link, undone):
    tab = Tab(link)
    before = tab.moves
    assert (tab.act("undo").moves, tab.phase, tab.storage.games()) == (undone, "human", [undone])
    assert tab.act("redo").moves == before


def test_undo_between_computers_steps_back_and_pauses():
    tab = Tab("rules=yavalath&seats=ai1,ai1&moves=e5,d4").act("undo")
    assert (tab.moves, tab.requests) == ("e5", [])
    assert tab.act("pause").phase == "thinking"


def test_the_swap_hands_over_the_stone_and_the_result_follows():
    tab = Tab("rules=yavalath-swap&seats=ai1,human&moves=e5")
    assert 'data-value="swap"' in tab.html
    tab.type("スワップ")
    assert tab.phase == "thinking" and 'data-value="swap"' not in tab.html
    for computer, human in (("a1", "e6"), ("a3", "e8"), ("a5", "e7")):
        tab.answer(computer).type(human)
    assert tab.phase == "over" and "You win as White" in tab.html


def test_three_players_are_never_offered_the_swap():
    tab = Tab().act("new", "yavalath").act("choose", "mode=-swap").act("choose", "mode=-3p")
    assert levels_of(tab.act("choose", "seat1=0").act("start").state.match.players) == (0, 0, 2)
    assert 'data-value="swap"' not in tab.type("e5").html


@pytest.mark.parametrize(
    ("link", "typed", "message"),
    [
        ("rules=yavalath&moves=e5", "e5", "e5"),
        ("rules=yavalath&moves=e5", "d4 z9", "z9"),
        ("rules=yavalath&moves=e5&seats=human,ai1", "d4", "AI’s turn"),
        ("rules=yavalath&moves=e1,a1,e2,a3,e3", "d4", "over"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(link, typed, message):
    tab = Tab(link)
    before = tab.moves
    assert message in tab.type(typed).alert
    assert tab.moves == before
    assert not tab.act("step", "-1").alert


def test_a_threat_and_a_result_are_spoken_with_their_reason():
    tab = Tab("rules=yavalath&moves=e1,a1,e2,a3").type("e4")
    assert tab.spoken == "White played e4. Black must block at e3."
    tab.act("undo").type("e3")
    assert tab.spoken == "White played e3. White made 3 in a row and loses. Black wins."


def test_looking_back_leaves_the_game_going():
    tab = Tab(f"{AGAINST_AI}&moves=e5,d4,a1").act("goto", "1").answer("a3")
    assert tab.moves == "e5"
    assert "earlier position" in tab.type("i1").alert
    assert tab.act("step", "99").moves == "e5 d4 a1 a3"


def test_resigning_needs_confirming():
    tab = Tab(AGAINST_AI).act("resign")
    assert tab.phase == "human"
    assert (tab.act("resign", "0").moves, tab.phase) == ("resign", "over")


def test_a_rematch_changes_who_starts_and_keeps_the_old_game():
    tab = Tab(f"{AGAINST_AI}&moves=resign").act("rematch")
    assert (levels_of(tab.state.match.players), tab.storage.games()) == ((3, 0), ["", "resign"])


def test_a_hint_is_shown_and_not_played():
    tab = Tab(AGAINST_AI).act("hint").answer("e5")
    assert "marked area" in tab.spoken and not tab.state.scene.marks
    assert 30 in tab.state.scene.spotlight and len(tab.state.scene.spotlight) == 7
    assert "Hint: e5" in tab.act("hint").spoken
    assert (tab.moves, [mark.move for mark in tab.state.scene.marks]) == ("", [30])
    assert [mark.move for mark in tab.state.scene.marks] == [30]


def test_only_the_top_level_ponders_and_only_in_a_visible_tab():
    assert Tab(AGAINST_AI).requests == []
    tab = Tab("rules=yavalath&seats=human,ai8")
    assert tab.request.seconds == 60
    assert tab.answer("e5").moves == ""
    assert not tab.send(VisibilityChanged(False)).requests


@pytest.mark.parametrize(
    "fail", [lambda t: t.send(EngineChanged("failed")), lambda t: t.answer("e5")]
)
def test_after_the_engine_fails_it_is_retried_or_humans_play_on(fail):
    tab = fail(Tab(AGAINST_AI).type("e5"))
    assert tab.phase == "error" and "stopped working" in tab.html
    assert tab.act("retry-engine").request.level == 3
    assert fail(tab).act("take-over").type("d4").storage.games() == ["e5", "e5 d4"]


def test_the_home_screen_remembers_each_game():
    tab = Tab().act("new", "edgecut").act("choose", "measure=-ring")
    tab.act("choose", "seat1=7").act("start").act("start", "yavalath")
    match = Tab(storage=tab.storage).act("start", "edgecut").state.match
    assert (match.record.game.name, levels_of(match.players)) == ("edgecut-8-ring", (0, 7))


def test_redo_and_a_pause_outlast_a_reload():
    tab = Tab("rules=yavalath&seats=ai1,ai1&moves=e5,d4").act("undo").reload()
    assert (tab.moves, tab.requests) == ("e5", [])
    assert tab.act("redo").moves == "e5 d4"


def test_one_may_resign_while_the_computer_thinks_but_not_for_it():
    tab = Tab(AGAINST_AI).type("e5")
    assert "not yours" in tab.type("resign-black").alert
    tab.act("resign").act("resign", "0")
    assert (tab.moves, tab.state.match.position.winner, tab.requests) == ("e5 resign-white", 1, [])
    assert tab.act("undo").phase == "thinking"


def test_either_of_two_people_may_resign():
    tab = Tab("rules=yavalath&moves=e5").act("resign")
    assert "White resigns" in tab.html and "Black resigns" in tab.html
    assert tab.act("resign", "0").state.match.position.winner == 1


def test_the_computer_moves_while_another_screen_is_shown():
    tab = Tab(AGAINST_AI).type("e5").act("home")
    tab.send(Answer(tab.request.number, True, 0))
    assert (tab.storage.games(), tab.phase) == (["e5 a1"], "idle")
    assert not Tab("rules=yavalath&seats=ai1,ai1").act("home").requests


def test_redo_is_on_show_whenever_there_is_a_move_to_put_back():
    for link in ("seats=ai1,ai1", "seats=human,ai1", "clock=60"):
        tab = Tab(f"rules=yavalath&moves=e5,d4&{link}").act("undo")
        assert 'data-action="redo"' in tab.html and 'data-action="redo"' in tab.act("pause").html


@pytest.mark.parametrize(
    "press",
    [
        lambda tab: tab.act("undo").act("redo"),
        lambda tab: tab.type("swap"),
        lambda tab: tab.act("resign").act("resign", "1"),
    ],
)
def test_the_focus_rests_where_enter_does_nothing_once_its_button_has_gone(press):
    assert press(Tab("rules=yavalath-swap&moves=e5")).last(Focus).selector == "main"


def test_the_question_of_resigning_can_be_closed_and_lapses_when_a_player_goes_out():
    tab = Tab("rules=yavalath-3p&clock=60&moves=e5").act("resign")
    assert "Resign this game?" not in tab.act("close").html
    tab.act("resign").now += 61
    assert "Resign this game?" not in tab.send(Tick()).html and tab.moves == "e5 timeout"


def test_a_win_offers_a_rematch_beside_the_next_step():
    html = Tab(f"{AGAINST_AI}&moves=e5,resign").html
    assert 'data-action="rematch"' in html and "Try level 4" in html


def test_the_dialog_keeps_its_choices_when_the_game_is_switched():
    tab = Tab().act("new", "yavalath")
    for choice in ("mode=-swap", "seat1=6", "clock=1", "rated=1", "family=edgecut"):
        tab.act("choose", choice)
    assert tab.state.dialog.text == "edgecut-8 0 6 300+3 rated"
    assert tab.act("choose", "family=yavalath").state.dialog.text == "yavalath-swap 0 6 300+3 rated"


def test_names_are_kept_as_text_and_follow_their_players_into_a_rematch():
    tab = Tab("rules=yavalath-3p&moves=resign,resign").act("names")
    tab.act("name", "0=<i>Aki ").act("name", "game=Final").act("close").act("rematch")
    assert [(p.name, p.number) for p in tab.state.match.players] == [
        ("", 2),
        ("", 3),
        ("<i>Aki", 1),
    ]
    assert "Player" not in tab.reload().act("set", "language=ja").html
    assert "&lt;i&gt;Aki" in tab.html and "Final" in tab.act("library").html


def test_a_player_who_goes_out_is_told_why_until_the_end():
    tab = Tab("rules=yavalath-3p&seats=human,ai1,ai1&moves=a1,e1,i1,a2,e2,i3").type("a3")
    why = "White made 3 in a row and is out."
    assert why in tab.answer("c7").html and 'data-action="pause"' in tab.html
    assert tab.act("hurry").answer("g7").last(Work).jobs[0].pace == 0
    assert f"{why} Black made 3 in a row and loses." in tab.answer("e3").html


def test_a_forced_block_is_shown_as_well_as_spoken():
    assert "Black must block at e3." in Tab("rules=yavalath&moves=e1,a1,e2,a3,e4").html
    after_an_exit = Tab("rules=yavalath-3p&moves=i1,c1,a1,i2,e1,a2,g7,e5,a4,i3").html
    assert "is out. Black must block at a3." in after_an_exit


def test_a_newcomer_is_led_up_the_boards():
    tab = Tab().act("start", "edgecut")
    assert "to go" not in tab.html
    assert "7 crosscuts to go" in tab.act("toggle", "race").html
    tab.open("rules=edgecut-8&seats=human,ai2&moves=d4-e4,resign")
    assert "Try 12×12" in tab.html
    assert tab.act("step-up").act("start", "edgecut").state.scene.game.name == "edgecut-12"
    assert levels_of(
        tab.open(f"{AGAINST_AI}&moves=e5,resign").act("step-up").state.match.players
    ) == (0, 4)
