"""Several games and files, pasted moves, logs, and games that are copied by hand."""

import pytest

from ishiban.ui.board.descriptor import surface_of
from ishiban.ui.board.events import Command, Pointer, Tap
from ishiban.ui.board.state import BoardState
from ishiban.ui.core.effects import Download
from ishiban.ui.core.events import Tick
from ishiban.ui.importing.report import Importing
from tests.records.test_foreign import WON, YGN, abstractplay, ludii
from tests.records.test_logs import SENTENCES, log_of
from tests.ui.harness import Tab

HEAD = '[Rules "yavalath"]\n'


def test_each_file_has_its_outcome_told():
    backup = Tab("rules=yavalath&moves=i1").act("back-up").last(Download).text
    files = [f"{HEAD}e5", f"{HEAD}1. a1 2. b1 4. c1", f"{HEAD}1. d4 2. c3\n\n1. h4 2. h5", backup]
    tab = Tab().drop(*(text.encode() for text in files), None, b"\x89PNG\0\0\0\0")
    assert tab.storage.games() == ["d4 c3", "e5", "h4 h5", "i1"]
    assert "Imported 3 games. Restored 1 backup. 3 could not be read." in tab.html
    assert "<b>file2.txt</b><span>Move 3 is missing." in tab.html
    assert all(f"file{n}.txt" in tab.html for n in range(1, 7))
    assert "a1 b1" in tab.act("keep-part", "0").storage.games()
    assert "Imported 4 games." in tab.html and "Move 3 is missing" not in tab.html


def test_a_long_file_is_stored_a_few_games_at_a_time_even_if_its_report_is_closed():
    games = [f"{HEAD}e5 {row}{n}" for row in "abcfghi" for n in range(1, 6)]
    tab = Tab().act("import", "\n\n".join([*games, f"{HEAD}z9"])).act("close")
    assert 0 < len(tab.storage.games()) < len(games)
    while tab.state[Importing].waiting:
        tab.send(Tick())
    assert len(tab.storage.games()) == len(games)
    assert "<b>Game 36</b>" in tab.html


@pytest.mark.parametrize("text", [ludii(), abstractplay(), YGN])
def test_other_programs_files_open(text):
    assert Tab("rules=edgecut-8").drop(text.encode()).moves == WON


def test_a_file_of_another_program_that_fails_is_not_taken_for_a_log():
    assert "i2" in Tab().act("import", YGN.replace("C7", "I2")).alert
    assert "z9" in Tab().act("import", abstractplay("e5 z9", (), indent=1)).alert


def test_a_pasted_move_is_offered_in_this_game():
    tab = Tab("rules=yavalath&moves=e5,d4").act("import", "C3")
    assert "Play c3 in this game?" in tab.html and tab.storage.games() == ["e5 d4"]
    assert (tab.act("move", "c3").storage.games(), tab.state.dialog) == (["e5 d4 c3"], None)
    assert "taken" in tab.act("import", "e5").alert
    tab.act("import", "a1 a2").act("open-as-game", "a1 a2").act("import", "1. h1 h2")
    assert tab.storage.games() == ["a1 a2", "e5 d4 c3", "h1 h2"]


@pytest.mark.parametrize("link", ["", "rules=yavalath"])
@pytest.mark.parametrize("sentence", SENTENCES)
def test_a_log_is_previewed_and_stored_only_when_it_is_kept(sentence, link):
    tab = Tab(link).act("import", "\n".join(log_of(WON, sentence)))
    assert (tab.moves, WON in tab.storage.games()) == (WON, False)
    assert tab.act("keep-log").storage.games() == [WON]


def test_the_player_chooses_the_order_the_coordinates_and_the_rules():
    tab = Tab().act("import", "\n".join(log_of("e5 g4 f3")))
    assert tab.act("read-as", "order=newest").moves == "f3 g4 e5"
    assert tab.act("read-as", "system=diagonals").moves == "f2 g2 e5"
    assert tab.act("rules", "mode=-swap").state.scene.game.name == "yavalath-swap"
    assert "Not a legal game" in tab.act("read-as", "system=doubled").html
    assert tab.act("read-as", "reading=0").moves == "e5 g4 f3"
    assert tab.act("library").storage.games() == []


@pytest.mark.parametrize("text", ["1. e5\n2. d4\n4. c3", "1. White e5\n2. Black dd\n3. White c3"])
def test_a_record_with_a_fault_is_not_taken_for_a_log(text):
    for tab in (Tab(), Tab("rules=yavalath")):
        assert tab.act("import", text).alert and "keep-log" not in tab.html


def test_an_address_leads_to_entry_by_hand_and_on_to_review():
    tab = Tab(address="https://example.org/").act("import", "https://games.example/table?table=12")
    assert "holds no moves" in tab.html
    tab.act("enter", "new").type("e1 a1 e2 a2").act("undo").act("rules", "mode=-swap")
    assert tab.reload().act("enter").moves == "e1 a1 e2"
    tab.type("a3 e3")
    assert (tab.state.screen.route().name, tab.storage.games()) == ("review", ["e1 a1 e2 a3 e3"])
    assert "incomplete" in tab.act("import", "https://example.org/").alert


def tap(tab, x, y):
    return tab.send(Tap((x, y), Pointer.TOUCH, 300))


@pytest.mark.parametrize(
    ("turns", "mirrored", "at", "cell"),
    [
        (0, False, (0.1, 0.5), "e1"),
        (0, True, (0.1, 0.5), "e9"),
        (2, False, (0.3, 0.15), "e1"),
        (3, False, (0.5, 0.1), "e1"),
        (3, True, (0.5, 0.1), "e9"),
        (3, True, (0.15, 0.3), "i5"),
        (12, False, (0.1, 0.5), "e1"),
    ],
)
def test_a_tap_plays_the_cell_that_the_turned_board_shows_with_no_confirming(
    turns, mirrored, at, cell
):
    tab = Tab().act("set", "confirm=always").act("enter", "new")
    for action in ["mirror-board"] * mirrored + ["turn-board"] * turns:
        tab.act(action)
    assert tap(tab, *at).moves == cell


def test_edgecut_turns_by_quarters_and_the_keys_follow_the_screen():
    tab = Tab().act("enter", "new").act("rules", "family=edgecut").act("rules", "size=-6")
    tap(tap(tab.act("turn-board"), 0.05, 0.05), 0.05, 0.25)
    assert tab.moves == "a1-b1"
    cursor = tab.state[BoardState].cursor
    below = tab.send(Command("down")).state[BoardState].cursor
    assert below == surface_of("edgecut-6", False).step(cursor, 1, 0)
