import pytest

from ishiban.app.effects import StopThinking, Think
from ishiban.app.events import EngineChanged, LinkOpened, Tick, VisibilityChanged
from tests.app.harness import Tab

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
        lambda tab: tab.send(LinkOpened(AGAINST_AI)),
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
    assert (tab.moves, tab.state.search) == ("e5", None)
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
    assert tab.act("choose", "seat1=0").act("start").state.match.seats == (0, 0, 2)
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
    assert (tab.act("resign", "yes").moves, tab.phase) == ("resign", "over")


def test_a_rematch_changes_who_starts_and_keeps_the_old_game():
    tab = Tab(f"{AGAINST_AI}&moves=resign").act("rematch")
    assert (tab.state.match.seats, tab.storage.games()) == ((3, 0), ["", "resign"])


def test_a_hint_is_shown_and_not_played():
    tab = Tab(AGAINST_AI).act("hint").answer("e5")
    assert (tab.moves, tab.spoken) == ("", "Hint: e5")
    assert [mark.move for mark in tab.state.screen.scene(tab.state).marks] == [30]


def test_only_the_top_level_ponders_and_only_in_a_visible_tab():
    assert Tab(AGAINST_AI).state.search is None
    tab = Tab("rules=yavalath&seats=human,ai8")
    assert tab.request.seconds == 60
    assert tab.answer("e5").moves == ""
    assert isinstance(tab.send(VisibilityChanged(False)).effects[-1], StopThinking)


@pytest.mark.parametrize(
    "fail", [lambda t: t.send(EngineChanged("failed")), lambda t: t.answer("e5")]
)
def test_after_the_engine_fails_it_is_retried_or_humans_play_on(fail):
    tab = fail(Tab(AGAINST_AI).type("e5"))
    assert tab.phase == "error" and "stopped working" in tab.html
    assert isinstance(tab.act("retry-engine").effects[-1], Think)
    assert fail(tab).act("take-over").type("d4").storage.games() == ["e5", "e5 d4"]


@pytest.fixture
def timed():
    tab = Tab().act("new", "yavalath").act("choose", "seat1=0").act("choose", "clock=0")
    return tab.act("start").type("e5")


def test_a_clock_charges_the_mover_and_adds_the_increment(timed):
    timed.now += 30
    assert timed.type("d4").state.match.clock.left == pytest.approx((180, 152), abs=0.1)


@pytest.mark.parametrize("notice", [lambda tab: tab.send(Tick()), lambda tab: tab.type("d4")])
def test_a_fallen_flag_loses(timed, notice):
    timed.now += 181
    assert (notice(timed).moves, timed.state.match.position.winner) == ("e5 timeout", 0)


def test_a_clock_stops_while_its_game_is_not_shown(timed):
    timed.now += 10
    timed.act("library").now += 1000
    assert Tab(storage=timed.storage).state.match.clock.left[1] == pytest.approx(170, abs=0.1)
    assert timed.act("resume").send(Tick()).phase == "human"


def test_the_home_screen_remembers_each_game():
    tab = Tab(narrow=True).act("new", "edgecut").act("choose", "measure=-ring")
    tab.act("choose", "seat1=7").act("start").act("start", "yavalath")
    match = Tab(storage=tab.storage).act("start", "edgecut").state.match
    assert (match.record.game.name, match.seats) == ("edgecut-8-ring", (0, 7))
