from ishiban.records.model.record import ROOT
from ishiban.ui.common.links import game_link
from ishiban.ui.core.effects import Visit
from ishiban.ui.editor.state import Editor
from tests.ui.harness import Tab


def editing(link="rules=yavalath"):
    return Tab(link).act("analyse").act("edit")


def setup(tab):
    return tab.state.screen.record.setup


def test_a_brush_places_replaces_and_removes_stones():
    tab = editing().type("a1 a2 a4").act("brush", "brush=2").type("a2 a5 a5")
    tab.act("brush", "brush=0").type("a4").act("turn", "turn=2")
    assert setup(tab) == "wb3/6/7/8/9/8/7/6/5 b"


def test_an_impossible_position_is_named_pointed_at_and_refused():
    tab = editing().type("a1 a2 a3")
    assert "losing row" in tab.spoken and "losing row" in tab.html
    assert tab.state.scene.spotlight == (0, 1, 2)
    for action in ("analyse-setup", "play-on"):
        assert "losing row" in tab.act(action).alert
        assert isinstance(tab.state.screen, Editor) and tab.state.dialog is None


def test_an_impossible_draft_survives_a_reload():
    tab = editing().type("a1 a2 a3")
    visit = tab.last(Visit)
    assert Tab().act(visit.action, visit.value).state.screen.position == tab.state.screen.position


def test_a_losing_row_is_fine_for_a_player_who_is_out():
    tab = editing("rules=yavalath-3p").type("a1 a2 a3").act("out", "0=on")
    assert "turn" in tab.spoken
    assert setup(tab.act("turn", "turn=3")) == "www2/6/7/8/9/8/7/6/5 r -w"
    assert tab.act("out", "0=").state.screen.problem


def test_edgecut_stones_turn_over_and_must_stay_equal_in_number():
    tab = editing("rules=edgecut-6")
    tab.type("a1")
    assert "Black has 17 and White has 19" in tab.html
    tab.type("Ｂ１")
    assert setup(tab) == "6/6/6/6/6/wb4 b"


def test_stone_counts_that_no_game_has_are_pointed_out_but_allowed():
    tab = editing().type("e5")
    assert "White 1 · Black 0" in tab.html
    assert "White 1" not in tab.act("turn", "turn=2").html
    assert tab.type("a1").act("analyse-setup").state.match.record.setup


def test_rules_on_the_same_board_keep_the_stones_and_undo_brings_back_the_rest():
    tab = editing("rules=yavalath-3p&moves=a1,a2,a3,e5,i1").act("rules", "mode=-swap")
    kept = "wb3/6/7/8/4w4/8/7/6/b4 w"
    assert setup(tab) == kept
    assert setup(tab.act("swapped", "swapped=on")) == f"{kept} swap"
    assert setup(tab.act("rules", "board=-five")) == ""
    assert setup(tab.act("undo").act("reset").act("undo")) == f"{kept} swap"


def test_a_finished_game_opens_as_a_draft():
    assert setup(editing("rules=yavalath&moves=e5,resign")) == "5/6/7/8/4w4/8/7/6/5 w"


def test_pasted_text_is_read_in_any_width_or_refused_by_name():
    tab = editing().act("setup", "Ｗ４／6/7/8/9/8/7/6/5　Ｂ")
    assert "9 rows" in tab.act("setup", "5/6 w").alert
    assert setup(tab) == "w4/6/7/8/9/8/7/6/5 b"


def test_a_set_up_survives_saving_and_a_link():
    tab = editing().type("a1 c3").act("analyse-setup").type("e5")
    match = tab.state.match
    fragment = game_link(tab.state.device, match, ROOT).url[1:]
    for other in (Tab(storage=tab.storage), Tab(fragment)):
        assert other.state.match.record.setup == "w4/6/2w4/8/9/8/7/6/5 w"


def test_a_set_up_may_be_given_as_the_header_that_holds_it():
    setup = "5/6/7/8/4w4/8/7/6/5 b"
    for text in (setup, f'[Setup "{setup}"]', f"Setup: {setup}"):
        tab = Tab("rules=yavalath").act("edit").act("setup", text)
        assert (tab.alert, tab.state.screen.record.setup) == ("", setup)
    tab = Tab("rules=edgecut-8").act("edit").act("setup", f'[Rules "yavalath"] [Setup "{setup}"]')
    assert tab.state.screen.record.setup == setup
