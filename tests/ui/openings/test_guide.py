import random
import re
from statistics import mean, pstdev

import pytest

from ishiban import assets
from ishiban.games.game import move_name
from ishiban.study.openings.values import WIN
from ishiban.ui.common.loading import Fetch, Fetched
from ishiban.ui.core.events import EngineChanged
from ishiban.ui.openings.drill import Drill
from ishiban.ui.openings.guide import Guide
from tests.ui.harness import FakeStorage
from tests.ui.openings.reader import Reader
from tests.ui.pupil import Pupil

MIDDLE = {"e5", "d4", "d5", "e4", "e6", "f4", "f5"}


def test_the_link_opens_the_map_with_a_verdict_on_every_cell():
    tab = Reader("openings=yavalath")
    assert (len(tab.verdicts), tab.moves, tab.requests) == (61, "", [])
    assert tab.cells("win") >= MIDDLE
    assert "about" in tab.html
    assert len(re.findall(r'<text class="named"[^>]*>[a-i]\d<', tab.html)) == 61


def test_the_pie_rule_turns_every_decided_first_move_into_a_loss():
    plain, tab = Reader("openings=yavalath"), Reader("openings=yavalath-swap")
    assert tab.cells("loss") == plain.cells("win") | plain.cells("loss")
    assert not tab.cells("win")
    assert (
        tab.play("e5").coaching
        == "Swap sides (proven) | The best move found is to swap sides. | Safe moves: 1 of 61."
    )
    assert len(tab.cells("loss")) == 60
    assert len(tab.play("swap").cells("loss")) == 60


def test_after_a_winning_first_move_every_reply_loses_and_has_its_answer_stored():
    tab = Reader("openings=yavalath").send(EngineChanged("failed")).type("f5")
    assert len(tab.cells("loss")) == len(tab.verdicts) == 60
    for reply in tab.cells("loss"):
        assert tab.type(reply).cells("win")
        tab.act("step", "-1")


@pytest.mark.parametrize("link", ["yavalath&moves=e5", "yavalath&moves=f4"])
def test_a_proof_is_played_to_its_end_against_any_defence(link):
    chance = random.Random(link)
    for _ in range(3):
        tab = Reader(f"openings={link}")
        winner = 1 - tab.screen.here.position.seat
        while not (position := tab.screen.here.position).over:
            if position.seat == winner:
                tab.play(chance.choice(sorted(tab.cells("win"))))
            else:
                assert set(tab.verdicts.values()) == {"loss"}
                tab.play(chance.choice([*tab.screen.here.entry.main, *sorted(tab.verdicts)[:1]]))
        assert position.winner == winner


def test_past_the_data_the_engine_estimates_and_the_rules_judge():
    tab = Reader("openings=yavalath&moves=a1,i1,a2,i2,e1,i4")
    assert "AI is looking" in tab.coaching
    assert tab.cells("loss") == set(tab.verdicts) - {"i3"}
    assert "has stopped" in tab.send(EngineChanged("failed")).coaching
    assert tab.send(EngineChanged("compiled")).wait().coaching.startswith("Black wins: proven")
    tab = Reader("openings=yavalath&moves=a1,i5,e1,a5")
    assert "% " not in tab.coaching
    assert re.match(
        r"White has about \d+% \(estimate\) \| The best move found", tab.wait().coaching
    )


def test_a_reload_keeps_the_line_and_steps_keep_the_moves_ahead():
    tab = Reader("openings=yavalath").act("step", "1").act("step", "1").act("step", "1")
    line = tab.moves
    assert len(line.split()) == 3
    assert tab.reloaded().state.scene.moves == tab.state.scene.moves
    assert tab.act("step", "-99").moves == ""
    assert tab.act("step", "99").moves == line


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("yavalath-3p", "two players"),
        ("chess", "chess"),
        ("yavalath&moves=e5,e5", "e5"),
        ("yavalath&moves=resign", "resign"),
    ],
)
def test_a_bad_link_names_its_fault(link, said):
    tab = Reader(f"openings={link}")
    assert said in tab.alert
    assert not isinstance(tab.screen, Guide)


def test_a_pasted_link_may_be_encoded_and_have_text_glued_on():
    tab = Reader().act("import", "https://example.org/#openings%3Dyavalath-swap&moves=e5%2Cswap。")
    assert (tab.screen.game.name, tab.moves) == ("yavalath-swap", "e5 swap")


def test_the_players_results_stand_beside_the_moves_in_any_orientation():
    storage = FakeStorage()
    for seats, moves in (
        ("human,ai1", "e3,a1,e4,a2,i1,a3"),
        ("human,ai1", "e7,i1,e6,i2,e5"),
        ("ai1,human", "c3,i1,d4,i2,e5"),
        ("human,human", "e3,a1,e4,a2,e5"),
        ("human,ai1", "e3,a1"),
        ("human,ai1", "a1,resign"),
    ):
        Pupil(f"rules=yavalath&seats={seats}&moves={moves}", storage=storage)
    tab = Reader("openings=yavalath", storage=storage)
    assert re.findall(r"<td>(\d+)–(\d+)", tab.html) == [("2", "1"), ("1", "0")]
    assert "won–lost" in tab.play("g5").html
    assert "won–lost" not in tab.act("step", "-1").play("e5").html


def test_the_table_counts_the_safe_replies_that_the_next_position_shows():
    tab = Reader("openings=yavalath")
    counts = dict(
        re.findall(r'data-value="(\w+)">.*?</td><td>(\d+)</td>', tab.html.split("<tbody")[1])
    )
    assert (len(counts), counts["e5"]) == (9, "0")
    for move, count in counts.items():
        values = tab.type(move).screen.here.entry.values.values()
        assert int(count) == sum(v == WIN or (v.percent or 0) >= 40 for v in values)
        assert count == "0" or f"Safe moves: {count} of 60." in tab.coaching
        tab.act("step", "-1")
    assert len(set(counts.values())) > 2


def test_replies_that_were_hardly_searched_make_the_count_a_floor():
    tab = Reader("openings=yavalath-five&moves=e5")
    assert re.search(r"<td>\d+\+</td>", tab.html)
    assert "Safe moves: at least" in tab.act("step", "1").coaching


@pytest.mark.parametrize("size", [26, 28, 30, 32, 34])
def test_a_large_board_names_its_best_first_swap_and_says_what_the_others_have_in_common(size):
    tab = Reader(f"openings=edgecut-{size}")
    scene = tab.state.scene
    assert not scene.tints
    assert scene.marks[0].label == scene.game.format(scene.marks[0].move)
    values = tab.screen.here.entry.values
    sideways, upright = (mean(values[m].percent for m in values if m % 2 == up) for up in (0, 1))
    assert "sideways swap is usually better" in tab.coaching
    assert sideways > upright + 1
    assert pstdev(values[move].percent for move in values if move % 2 == 0) < 3


def test_the_data_is_asked_for_and_a_failure_can_be_retried(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(assets, "is_on_hand", lambda _: False)
        tab = Reader("openings=yavalath&moves=e5")
        paths = tab.last(Fetch).paths
        assert (tab.verdicts, tab.requests) == ({}, [])
        assert "could not be loaded" in tab.send(Fetched(paths)).html
        assert "e5" in Reader("openings=yavalath&moves=e5,e5").alert
        tab.act("openings", "yavalath/e5")
    assert len(tab.send(Fetched(paths)).cells("loss")) == 60


@pytest.mark.parametrize(
    "rules", ["yavalath-swap", "yavalath-compact", "edgecut-8", "edgecut-4-ring"]
)
def test_any_order_of_buttons_and_moves_leaves_a_way_on(rules):
    chance = random.Random(rules)
    tab = Reader(f"openings={rules}")
    for _ in range(40):
        screen = tab.screen
        legal = [*screen.game.legal_moves(screen.here.position), 0]
        moves = [("move", move_name(screen.game, chance.choice(legal)))] * 3
        steps = [("step", "1"), ("step", "-1"), ("goto", "1")]
        steps += [("hint",), ("end-drill",), ("retry",)] * isinstance(screen, Drill)
        tab.act(*chance.choice([*moves, *steps, ("drill", chance.choice("01"))]))
        assert tab.html
        if chance.random() < 0.2:
            tab.act("openings", tab.screen.route().text)
        if chance.random() < 0.5:
            assert tab.wait().phase != "thinking"
