"""Several games and files, pasted moves, logs, and games that are copied by hand."""

from dataclasses import replace

import pytest

from ishiban.records.formats.saves import write_save
from ishiban.ui.board.descriptor import surface_of
from ishiban.ui.board.events import Command, Pointer, Tap
from ishiban.ui.board.state import BoardState
from ishiban.ui.core.effects import Download
from ishiban.ui.core.events import Tick
from ishiban.ui.importing import intake
from ishiban.ui.importing.report import Importing
from tests.records.test_foreign import WON, YGN, abstractplay, ludii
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


def many(count):
    return "\n".join(f'{HEAD}[Round "{n}"]\n1. e5 d4 2. c3 *' for n in range(count))


def finished(tab):
    while tab.state[Importing].job:
        tab.send(Tick())
    return tab


def test_a_long_file_shows_progress_and_is_stored_whole_even_if_its_report_is_closed():
    tab = Tab().act("import", f"{many(90)}\n{HEAD}z9")
    assert "of 91 games" in tab.html and "<progress" in tab.html and tab.storage.games() == []
    assert len(finished(tab.act("close")).storage.games()) == 90
    assert "<b>Game 91</b>" in tab.html
    assert "You already have 90." in finished(tab.act("import", many(90))).html


def test_an_import_that_is_cancelled_or_does_not_fit_changes_nothing():
    tab = Tab("rules=yavalath&moves=i1")
    before = dict(tab.storage)
    assert finished(tab.act("import", many(90)).act("stop-import")).storage == before
    tab.storage.refusing = "full"
    assert "Nothing was imported." in finished(tab.act("import", many(3))).html
    tab.storage.refusing = None
    assert tab.act("close").act("library").storage == before


def test_games_that_end_alike_are_told_apart_without_replaying_each(monkeypatch):
    monkeypatch.setattr(intake, "read_save", pytest.fail)
    assert len(finished(Tab().act("import", many(60))).storage.games()) == 60


def test_too_many_games_are_refused_before_any_is_read():
    assert "5,000" in Tab().act("import", many(5001)).alert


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
    tab.act("keep-log")
    assert tab.storage.games() == ["a1 a2", "e5 d4 c3", "h1 h2"]


@pytest.mark.parametrize("head", ["", HEAD])
@pytest.mark.parametrize(
    ("text", "fault"),
    [("1. e5\n2. d4\n4. c3", "3 is missing"), ("1. White e5\n2. Black dd\n3. White c3", "Move 2")],
)
def test_a_record_with_a_fault_is_not_taken_for_a_log(head, text, fault):
    tab = Tab().act("import", head + text)
    assert fault in tab.alert and "keep-log" not in tab.html


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("hello", "No moves were found"),
        ("White: e5 c3\nBlack: d4 g1", "listed by colour"),
        (f"{HEAD}e5 d4 cc3 g1 h2 nice one", "“cc3” is not a move"),
        ("#rules=yavalath&moves=e5 d4 is my reply", "“d4” could be moves of the link"),
        ("#rules=3Dyavalath&moves=3Dc3,g1,=\nc4,g3", "no rules named “3dyavalath”"),
    ],
)
def test_what_is_neither_record_nor_log_is_refused_with_its_cause(text, fault):
    tab = Tab().act("import", text)
    assert fault in tab.alert and "keep-log" not in tab.html and tab.storage.games() == []


@pytest.mark.parametrize(
    ("message", "games"),
    [
        ("{}#rules=yavalath&moves=c3,g1,c4,g3,c6\n,i5,c5", ["c3 g1 c4 g3 c6 i5 c5"]),
        ("{}#rules=yavalath\n-swap&moves=e5,swap", ["e5 swap"]),
        ("> {}#rules=edgecut-26&mo\n> ves=c3-c4,m13-n1\n> 3\nThanks", ["c3-c4 m13-n13"]),
        ("see {0}#rules=yavalath&moves=e5,d4 and {0}#rules=yavalath&moves=c3?", ["c3", "e5 d4"]),
        ("{}%23rules=yavalath&moves=e5,d4", ["e5 d4"]),
    ],
)
def test_links_in_a_message_come_whole(message, games):
    assert Tab().act("import", message.format("https://example.org/")).storage.games() == games


@pytest.mark.parametrize(
    ("name", "encoding"), [("Renée", "cp1252"), ("佐藤", "cp932"), ("林 Zoë", "utf-16")]
)
def test_a_file_keeps_its_names_in_any_encoding(name, encoding):
    tab = Tab().drop(f'{HEAD}[White "{name}"]\n1. e5'.encode(encoding))
    assert tab.state.match.players[0].name == name


def test_a_save_near_the_limit_opens():
    match = Tab("rules=yavalath&moves=e5").state.match
    text = write_save(replace(match, record=match.record.commented(1, "x" * 8_000_000)))
    tab = Tab().drop(text.encode())
    assert (tab.alert, tab.moves) == ("", "e5")


@pytest.mark.parametrize("words", ["\nc3,g1 would be next", " c3,g1 perhaps", "\nThanks,Ann"])
def test_words_after_a_link_are_not_its_moves(words):
    tab = Tab().act("import", f"https://example.org/#rules=yavalath&moves=e5,d4{words}")
    assert tab.storage.games() == ["e5 d4"]


@pytest.mark.parametrize("title", ["White: Zoë\nBlack: 鈴木", "白：Zoë\n黒：鈴木"])
def test_names_above_the_moves_are_kept(title):
    match = Tab().act("import", f"{HEAD}{title}\n1. e5 d4\n鈴木 resigns").state.match
    assert ([it.name for it in match.players], match.position.winner) == (["Zoë", "鈴木"], 0)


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


def test_turn_and_mirror_outlast_a_reload():
    tab = Tab().act("enter", "new").act("mirror-board").act("turn-board").type("e5")
    assert tab.reload().act("enter").state.scene.view == tab.state.scene.view
    assert tab.state.scene.view != Tab().act("enter", "new").state.scene.view
