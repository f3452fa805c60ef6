import pytest

from ishiban.records.model.marks import Ink, with_commands
from ishiban.ui.analysis.marking import Sketched
from ishiban.ui.board.descriptor import surface_of
from ishiban.ui.board.events import Activate, Command
from tests.ui.harness import Tab


def marking(link="rules=yavalath&moves=e5,d4"):
    return Tab(link).act("analyse").act("marking")


def cell(tab, name):
    game = tab.state.scene.game
    return next(cell for cell in range(len(game.start.stones)) if game.cell_name(cell) == name)


def choose(tab, names):
    return tab.send(*(Activate(cell(tab, name)) for name in names.split()))


def drag(tab, start, end, ink, dropped=True):
    surface = surface_of(tab.state.scene.game.name, False)
    places = (surface.centre(cell(tab, name)) for name in (start, end))
    shares = [(x / surface.extent, y / surface.extent) for x, y in places]
    return tab.send(Sketched(*shares, ink, dropped))


def marks(tab):
    return with_commands(tab.state.scene.game, "", tab.state.scene.sketch)


def test_each_tool_marks_cells_and_plays_no_move():
    tab = choose(marking(), "a1 a2 a1")
    choose(tab.act("mark-tool", "arrow").act("mark-ink", "ink=R"), "b1 b1 e5 e7")
    choose(tab.act("mark-tool", "letter"), "c1 c2 c3 c1 c4")
    choose(tab.act("mark-tool", "number"), "d4 f1").act("mark-numbers", "numbers=on")
    assert marks(tab) == "[%csl Ga2][%cal Re5e7][%lbl Rc2:B,Rc3:C,Rc4:A,Rd4:2,Rf1:3][%num]"
    assert tab.moves == "e5 d4" and "Red arrow from e5 to e7." in tab.html
    assert marks(tab.reload()) == marks(tab)


def test_a_typed_cell_is_marked_in_either_game():
    tab = marking("rules=edgecut-26&moves=c3-c4").type("z26")
    assert marks(tab.act("mark-tool", "arrow").type("a1 b2")) == "[%csl Gz26][%cal Ga1b2]"
    assert "a27" in tab.type("a27").alert and tab.moves == "c3-c4"
    assert marks(marking().type("e5")) == "[%csl Ge5]"


def test_marks_belong_to_their_position_are_spoken_and_can_be_undone():
    tab = marking().send(Command("choose"))
    assert tab.spoken == "Green circle on e5."
    assert marks(tab.act("step", "-1")) == ""
    assert tab.act("step", "1").spoken == "Green circle on e5."
    assert marks(tab.act("clear-marks")) == ""
    assert marks(tab.act("undo")) == "[%csl Ge5]"
    assert choose(tab.act("marking"), "a1").moves == "e5 d4 a1"


@pytest.mark.parametrize("rules", ["yavalath", "edgecut-8"])
def test_the_right_button_draws_without_the_tools(rules):
    tab = drag(Tab(f"rules={rules}").act("analyse"), "a1", "c3", Ink.BLUE, dropped=False)
    assert marks(tab) == "[%cal Ba1c3]" and not tab.state.match.record[0].marks
    drag(drag(tab, "a1", "c2", Ink.BLUE), "b2", "b2", Ink.GREEN)
    assert marks(tab.reload()) == "[%csl Gb2][%cal Ba1c2]"
    assert "blue-ink" in tab.html and "green-ink" in tab.html


def test_a_shared_study_opens_at_its_variation_with_its_marks():
    tab = choose(marking().act("marking").act("step", "-1").type("a1").act("marking"), "c3")
    url = tab.act("share").html.partition('value="#')[2].partition('"')[0]
    other = Tab(url)
    assert (other.moves, marks(other), other.state.match.study) == ("e5 a1", "[%csl Gc3]", True)


def test_a_study_s_title_travels_and_its_comments_come_before_the_engine_s_lines():
    tab = Tab("rules=yavalath&moves=e5").act("analyse").act("comment", "1=look").act("share")
    html = tab.act("study-title", "name=<b>Mine").html
    assert html.index('class="card lines"') < html.index('class="tree"')
    html = Tab(html.partition('value="#')[2].partition('"')[0]).html
    assert html.index("&lt;b&gt;Mine</h2>") < html.index('class="tree"') < html.index("card lines")
