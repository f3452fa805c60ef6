import pytest

from ishiban.ui.core.events import EngineChanged
from ishiban.ui.openings.drill import Drill
from tests.ui.openings.reader import Reader


def reloaded(tab):
    return Reader(storage=tab.storage).act("openings", tab.screen.route().text).wait()


def finished(tab):
    """Play the guide's moves, without asking for a hint."""
    while tab.phase != "over":
        tab.play(tab.screen.here.entry.main[0])
    return tab


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("rules", ["yavalath", "yavalath-swap"])
@pytest.mark.parametrize("seat", ["0", "1"])
def test_a_drill_hides_the_map_and_hints_lead_to_its_end(rules, seat, language):
    tab = Reader(f"openings={rules}", language=language).act("drill", seat).wait()
    while tab.phase != "over":
        assert not tab.verdicts
        (mark,) = tab.act("hint").state.scene.marks
        tab.play(mark.move)
    assert len([move for move in tab.moves.split() if move != "swap"]) >= 6
    assert tab.type("i5").alert
    assert len(tab.act("drill", seat).wait().moves.split()) == int(seat)


def test_a_losing_move_is_punished_to_the_end_of_the_game():
    tab = Reader("openings=yavalath-swap").act("drill", "0").play("e5")
    assert tab.moves.split()[:2] == ["e5", "swap"]
    assert tab.screen.here.position.winner == 1
    assert "e5 is proven to lose. | Black answers Swap" in tab.coaching
    assert (tab.phase, tab.verdicts) == ("over", {})
    assert tab.type("a1").alert
    assert (tab.act("retry").moves, tab.phase) == ("", "human")


def test_the_swap_stands_among_the_buttons_under_the_board():
    tab = Reader("openings=yavalath-swap&moves=e5").act("drill", "1")
    assert 'data-value="swap"' in tab.html.split('class="tools"')[1].split('class="panel"')[0]


def test_a_missed_swap_comes_back_as_a_card_too():
    tab = Reader("openings=yavalath-swap&moves=e5").act("drill", "1").play("i5")
    assert "as a card" in tab.coaching
    assert tab.act("cards").screen.card.better == "swap"


def test_a_move_that_is_only_estimated_worse_gets_one_reply_and_no_claim_of_proof():
    tab = Reader("openings=yavalath").act("drill", "0").play("a1")
    _, reply = tab.moves.split()
    assert "a1 is estimated at 4" in tab.coaching
    assert tab.coaching.endswith(f"another move is proven to win. | Black answers {reply}.")
    assert tab.act("end-drill").cells("win")
    assert tab.act("step", "2").moves == f"a1 {reply}"


def test_no_move_is_faulted_while_the_engine_is_missing():
    tab = Reader("openings=yavalath-five&moves=e5,d4").act("drill", "0")
    assert "has stopped" in tab.send(EngineChanged("failed")).type("a1").coaching
    assert (tab.act("drill", "0").moves, tab.screen.slips) == ("e5 d4", 0)


def test_a_drill_accepts_a_win_that_the_guide_did_not_know():
    tab = Reader("openings=yavalath&moves=e5,a1,e4,a5,d4,i3").wait()
    other = sorted({"b2", "b4", "e2", "e7"} - tab.cells("win"))[0]
    assert tab.act("drill", "0").type(other).coaching == "Checking your move…"
    assert (tab.wait().moves.split()[6], tab.screen.slips) == (other, 0)


def test_a_reload_keeps_the_map_hidden_and_the_slips_counted():
    tab = Reader("openings=yavalath-five&moves=e5,d4").act("drill", "0")
    assert "You kept to sound moves." in finished(reloaded(tab)).coaching
    assert "with help" in finished(reloaded(tab.act("hint"))).coaching
    tab = reloaded(Reader("openings=yavalath-swap").act("drill", "0").type("e5"))
    assert (type(tab.screen), tab.moves, tab.verdicts) == (Drill, "", {})
    assert "after one slip" in finished(tab).coaching


def test_a_reload_deep_in_a_proof_takes_it_up_again_before_any_move_is_judged():
    route = (
        Reader("openings=yavalath&moves=e5,a1,e4,a5,d4,i3").wait().act("drill", "0").screen.route()
    )
    tab = Reader().act("openings", route.text)
    assert (tab.phase, tab.type("i5").moves.split()[-1]) == ("thinking", "i3")
    assert "You have a proven win" in tab.wait().coaching


def test_drills_vary():
    tab = Reader("openings=yavalath")
    assert len({tab.act("drill", "1").wait().moves for _ in range(8)}) > 4


def test_a_slip_comes_back_as_one_card_that_the_guides_moves_answer():
    tab = Reader("openings=yavalath&moves=a1").act("drill", "1").play("i5")
    assert "i5 is proven to lose" in tab.coaching
    tab.act("retry").play("i4")
    tab = Reader(storage=tab.storage)
    assert 'data-cards="1"' in tab.act("home").html
    screen = tab.act("cards").screen
    assert sum(map(bool, tab.state.scene.position.stones)) == 1
    game = screen.card.game
    assert tab.type(game.format(screen.turn.move(game.parse("f5")))).tone == "good"
