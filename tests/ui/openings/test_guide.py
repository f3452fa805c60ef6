import random
import re
from dataclasses import replace

import pytest

from ishiban import assets
from ishiban.games.game import move_name
from ishiban.study.openings.data import WIN
from ishiban.ui.core.events import EngineChanged, Tick
from ishiban.ui.openings.actions import Fetch, Fetched
from ishiban.ui.openings.guide import PAUSE_SECONDS, Guide
from tests.ui.harness import FakeStorage
from tests.ui.pupil import Pupil, engine

MIDDLE = {"e5", "d4", "d5", "e4", "e6", "f4", "f5"}


class Reader(Pupil):
    """The engine's time limits become node limits, so that no result depends on the machine."""

    def wait(self):
        while True:
            if self.screen.drill and self.screen.drill.due is not None:
                self.now += PAUSE_SECONDS
                self.send(Tick())
            elif self.requests:
                nodes = 300_000 if self.screen.here.proven == WIN else 1000
                self.send(engine().solve(replace(self.request, seconds=None, nodes=nodes)))
            else:
                return self

    @property
    def verdicts(self):
        return dict(re.findall(r'data-cell="(\w+)" data-verdict="(\w+)"', self.html))

    def cells(self, verdict):
        return {cell for cell, each in self.verdicts.items() if each == verdict}

    @property
    def said(self):
        told = self.screen.told(self.state)
        return " | ".join(map(self.words.of, (told.headline, *told.sentences)))


def test_the_link_opens_the_map_with_a_verdict_on_every_cell():
    tab = Reader("openings=yavalath")
    assert (len(tab.verdicts), tab.moves, tab.requests) == (61, "", [])
    assert tab.cells("win") >= MIDDLE
    assert "about" in tab.html


def test_the_pie_rule_turns_every_decided_first_move_into_a_loss():
    plain, tab = Reader("openings=yavalath"), Reader("openings=yavalath-swap")
    assert tab.cells("loss") == plain.cells("win") | plain.cells("loss")
    assert not tab.cells("win")
    assert tab.play("e5").said == "Swap sides (proven) | The best move found is to swap sides."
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
    assert tab.requests == [] or "AI is looking" in tab.said
    assert tab.cells("loss") == set(tab.verdicts) - {"i3"}
    assert "has stopped" in tab.send(EngineChanged("failed")).said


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


def test_a_drill_points_at_a_slip_and_waits():
    tab = Reader("openings=yavalath").act("drill", "0")
    assert "No proof was found for a1" in tab.play("a1").said
    assert tab.moves == ""
    assert len(tab.play("e5").moves.split()) == 2
    assert tab.act("end-drill").cells("win")


def test_a_drill_accepts_a_win_that_the_guide_did_not_know():
    tab = Reader("openings=yavalath&moves=e5,a1,e4,a5,d4,i3").wait().act("drill", "0")
    other = sorted({"b2", "b4", "e2", "e7"} - Reader.cells(tab.act("end-drill"), "win"))[0]
    assert tab.act("drill", "0").type(other).said == "Checking your move…"
    assert tab.wait().moves.split()[6] == other


def test_drills_vary():
    tab = Reader("openings=yavalath")
    assert len({tab.act("drill", "1").wait().moves for _ in range(8)}) > 4


def test_the_data_is_asked_for_and_a_failure_can_be_retried(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(assets, "is_on_hand", lambda _: False)
        tab = Reader("openings=yavalath&moves=e5")
        paths = tab.last(Fetch).paths
        assert (tab.verdicts, tab.requests) == ({}, [])
        assert "could not be loaded" in tab.send(Fetched(paths, False)).alert
        tab.act("openings", "yavalath/e5")
    assert len(tab.send(Fetched(paths, True)).cells("loss")) == 60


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
        steps = [("step", "1"), ("step", "-1"), ("goto", "1"), ("hint",), ("end-drill",)]
        tab.act(*chance.choice([*moves, *steps, ("drill", chance.choice("01"))]))
        assert tab.html
        if chance.random() < 0.5:
            assert tab.wait().phase != "thinking"
