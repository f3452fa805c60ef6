from dataclasses import replace

from ishiban.engine.messages import Answer, Line, Proof
from ishiban.records.formats.text.pgn import write_record
from ishiban.records.model import limits
from ishiban.ui.analysis.state import Explorer
from ishiban.ui.core.effects import Visit
from ishiban.ui.core.events import Tick, VisibilityChanged
from ishiban.ui.core.scene import MarkKind
from tests.ui.harness import Tab

GAME = "rules=yavalath&moves=e5,d4,f5"


def text(tab):
    return write_record(tab.state.match.record).split("\n\n")[1].strip()


def branched():
    return Tab(GAME).act("analyse").act("step", "-2").type("a1 a2")


def test_analysis_opens_at_the_move_being_viewed():
    assert Tab(GAME).act("step", "-1").act("analyse").moves == "e5 d4"


def test_without_a_game_there_is_nothing_to_analyse_or_review():
    assert Tab().act("analyse").act("review").phase == "idle"


def test_following_the_game_makes_no_copy_and_the_first_edit_does():
    tab = Tab(GAME).act("analyse").act("step", "-2").type("d4")
    assert tab.storage.games() == ["e5 d4 f5"]
    tab.type("a1").act("promote")
    assert tab.state.match.study
    assert tab.storage.games() == ["e5 d4 a1", "e5 d4 f5"]


def test_a_refused_move_makes_no_copy():
    tab = Tab(GAME).act("analyse").type("a1 e5")
    assert "e5" in tab.alert
    assert tab.storage.games() == ["e5 d4 f5"]


def test_every_edit_can_be_undone_in_turn():
    tab = branched()
    tab.act("comment", f"{tab.state.screen.node}= a=b ")
    seen = [text(tab)]
    assert seen == ["1. e5 2. d4 (2. a1 3. a2 {a=b}) 3. f5"]
    assert text(tab.act("promote")) == "1. e5 2. a1 (2. d4 3. f5) 3. a2 {a=b}"
    assert text(tab.act("step", "-1").act("prune")) == "1. e5 2. d4 3. f5"
    assert tab.moves == "e5"
    assert tab.act("undo").moves == "e5 a1"
    assert [text(tab.act("undo"))] == seen


def test_a_late_comment_lands_on_its_own_move_and_stays_text():
    tab = branched()
    node = tab.state.screen.node
    tab.act("step", "-2").act("comment", f"{node}=<b>hm</b>")
    assert tab.state.match.record[node].comment == "<b>hm</b>"
    assert tab.moves == "e5"
    assert "&lt;b&gt;hm" in tab.html


def test_the_route_finds_its_variation_again_in_a_reloaded_game():
    tab = branched().act("step", "-2").type("i1 i2").act("step", "-1").send(Tick())
    visit = tab.last(Visit)
    assert Tab(storage=tab.storage).act(visit.action, visit.value).moves == "e5 i1"


def test_stepping_quickly_leaves_the_history_alone():
    tab = Tab(GAME).act("analyse")
    visit = tab.last(Visit)
    assert tab.act("step", "-1").act("step", "-1").last(Visit) is visit


def test_another_tab_deleting_the_variation_leaves_a_position_that_exists():
    tab = branched()
    Tab(storage=tab.storage).act("analyse", "2 2:0").act("prune")
    assert tab.look_at_storage().moves == "e5"


def test_a_proof_and_an_estimate_read_differently():
    tab = Tab(GAME).act("analyse")
    proof = Proof(1, (0,), 7)
    lines = (Line((0, 1), (0, 1), 9, proof), Line((2,), (0.0001, 0.9999), 9))
    tab.send(Answer(tab.request.number, False, 0, lines, (0, 1), proof, nodes=18))
    marks = tab.state.scene.marks
    assert [(m.kind, m.label) for m in marks] == [(MarkKind.BEST, "★7"), (MarkKind.CANDIDATE, "99")]
    assert tab.spoken == "Black wins in 7. Best move: a1."
    assert "黒が7手で勝ち" in tab.act("set", "language=ja").html
    assert not tab.act("step", "-1").state.screen.scene(tab.state).marks


def test_the_engine_rests_when_hidden_switched_off_or_done():
    tab = Tab(GAME).act("analyse")
    first = tab.request
    assert not tab.send(VisibilityChanged(False)).requests
    assert tab.send(VisibilityChanged(True)).request == replace(first, number=tab.request.number)
    assert not tab.act("engine").requests
    lines = (Line((0,), (0.5, 0.5)),)
    tab.act("engine").send(Answer(tab.request.number, True, 0, lines, (0.5, 0.5), nodes=1))
    assert not tab.requests
    assert tab.act("deeper").request.seconds > first.seconds


def test_a_new_analysis_takes_other_rules_and_the_swap():
    tab = Tab().act("new-analysis", "yavalath").act("rules", "mode=-swap").type("e5")
    assert 'data-value="swap"' in tab.html
    assert tab.type("swap").storage.games() == ["e5 swap"]
    assert isinstance(tab.state.screen, Explorer)


def test_playing_on_starts_a_game_from_the_variation_alone():
    tab = branched().act("play-on").act("start")
    assert text(tab) == "1. e5 2. a1 3. a2"
    assert (tab.phase, tab.state.match.study) == ("human", False)


def test_nested_variations_are_drawn_in_reading_order():
    cells = [f"{row}{number}" for row in "aceg" for number in (1, 4)]
    tab = Tab().act("import", '[Rules "yavalath"] e5 (a1 c1 (c4 e1) e4) (g1) g4')
    order = sorted((tab.html.find(f"</small>{cell}<"), cell) for cell in [*cells, "e5"])
    assert " ".join(cell for at, cell in order if at >= 0) == "e5 a1 c1 c4 e1 e4 g1 g4"


def test_typing_a_comment_is_one_edit():
    tab = branched()
    for typed in ("h", "hm", "hm "):
        tab.act("comment", f"{tab.state.screen.node}={typed}")
    assert "{hm}" in text(tab.reload()) and "{" not in text(tab.act("undo"))


def test_an_edit_that_could_not_be_read_back_is_refused(monkeypatch):
    tab = branched()
    monkeypatch.setattr(limits, "MOVES", 5)
    assert "20,000" in tab.type("i1").alert and tab.reload().moves == "e5 d4 f5"
