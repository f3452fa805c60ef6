"""Logs of the kind that game sites show. They are made up: we have no sample of a real one."""

import random
import re

import pytest

from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name
from ishiban.games.refusal import Refusal
from ishiban.records.formats.reader import read_any
from ishiban.records.formats.saves import read_save
from ishiban.records.logs.readings import Choice
from ishiban.ui.core.state import State
from ishiban.ui.importing.preview import previewed
from tests.records.trees import main_line
from tests.support import random_game
from tests.ui.harness import Tab

WON = "d4 a1 e4 a3 g2 c7 f3"
SENTENCES = [
    "{name} places a stone at {move}",
    "10:{ply:02}:07 PM {name} places a stone at {move}.",
    "Move {ply} : 2026-01-02 10:{ply:02}\n{name} plays {move}",
    "{name}さんが{move}に石を置きました",
    "[午後3:{ply:02}] {name} は {move} に石を置きました。",
    "{name} pose une pierre en {move}",
    "{name}: {move}",
    "{ply}. {name} (1500) {move}",
    "{move} by {name}",
]
NAMES = [
    ("Ann", "Bo", "Cy"),
    ("山田太郎", "山田花子", "さくら"),
    ("R2", "player1", "C3PO"),
    ("May", "Renée O'Neil", "ルビー"),
    ("Mr. Big", "john doe", "xX_z_Xx"),
]


def log_of(moves, sentence=SENTENCES[0], names=NAMES[0], seats=None):
    return [
        sentence.format(
            name=names[seats[ply] if seats else ply % 2], move=move.upper(), ply=ply + 1
        )
        for ply, move in enumerate(moves.split())
    ]


def preview(lines, rules=None):
    return previewed(State(), "\n".join(lines), rules)


def moves_of(lines):
    screen = preview(lines)
    assert screen.shown.refusal is None
    return main_line(screen.record)


def pasted(lines, tab=None):
    return (tab or Tab()).act("import", lines if isinstance(lines, str) else "\n".join(lines))


def shown(tab):
    return re.search(r'data-log-preview="" data-moves="([^"]*)"', tab.html)[1]


def stored(tab):
    (text,) = (text for key, text in tab.storage.items() if ":game:" in key)
    return read_save(text)


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("sentence", SENTENCES)
def test_the_moves_and_the_names_are_found_whatever_is_around_them(sentence, names):
    screen = preview(["Table #123456", *log_of(WON, sentence, names), "End of game"])
    assert screen.shown.choice == Choice("yavalath", False, "rows")
    assert (main_line(screen.record), screen.name(0), screen.name(1)) == (WON, *names[:2])


@pytest.mark.parametrize("names", [("Guest 12", "Guest 34"), ("さくら123", "1234")])
def test_a_number_may_be_part_of_a_name(names):
    screen = preview(log_of(WON, names=names))
    assert (screen.name(0), screen.name(1)) == names


@pytest.mark.parametrize("spelling", ["{0}-{1}", "({0}, {1})", "{1}{0}", "{0} {1}."])
def test_a_cell_may_be_spelt_in_other_ways(spelling):
    lines = [f"{NAMES[0][n % 2]} plays {spelling.format(*it)}" for n, it in enumerate(WON.split())]
    assert shown(pasted(lines)) == WON
    assert shown(pasted([spelling.format(*it).upper() for it in WON.split()])) == WON


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("e5 d4 c3", "e5 d4 c3"),
        ("Round 3 history: c3, g1, h5, b2, e4, e5", "c3 g1 h5 b2 e4 e5"),
        ("game = ['e5', 'd4', 'c3', 'g1']", "e5 d4 c3 g1"),
        ("1. e5\n2. d4\n3. c3 threatens b2\n4. f4", "e5 d4 c3 f4"),
        ('[Rules "yavalath"]\n1. e5\n2. d4\n3. c3 threatens b2\n4. f4', "e5 d4 c3 f4"),
        (
            '[Rules "yavalath"]\n1. e5 2. d4 3. c3 threatens b2 4. f4 (4. h1) 5. a1',
            "e5 d4 c3 f4 a1",
        ),
        ('[Rules "yavalath"]\n1手目 e5\n2手目 d4\n3手目 c3 b2を狙う\n4手目 f4', "e5 d4 c3 f4"),
        ("1. e5 b2を狙う\n2. d4 g3を狙う\n3. c3 f4 is next", "e5 d4 c3"),
        ("1. e5 d4\nb2 was better\n2. c3 f4", "e5 d4 c3 f4"),
        (
            "Ann plays E 5.\nBo is now playing White.\nAnn plays D 4.\nBo plays C 3.",
            "e5 swap d4 c3",
        ),
        ("Ann plays E5. Bo plays D 4. Ann plays C3.", "e5 d4 c3"),
        ("Ann plays E5\nBo does not swap\nBo plays D4\nAnn plays C3", "e5 d4 c3"),
        ("Ann plays E5\nBo: should I swap\nBo plays D4\nAnn plays C3", "e5 d4 c3"),
        ("佐藤：e5\n鈴木：スワップします\n佐藤：d4\n鈴木：c3", "e5 swap d4 c3"),
        ("Ann plays E5\nBo plays D4\nAnn blocks at C3\nBo plays G1", "e5 d4 c3 g1"),
        ("switch plays E5\nBo plays D4\nswitch plays C3\nswitch is out of time", "e5 d4 c3"),
        ("Ann plays E5\nAnn Lee plays D4\nAnn plays C3\nAnn Lee plays G1", "e5 d4 c3 g1"),
        ("I played e5, he answered d4, then I went c3 and he blocked at g1.", "e5 d4 c3 g1"),
        ("e5に打って、相手がd4、次に私がc3、相手はg1でした", "e5 d4 c3 g1"),
        ('[Rules "yavalath"]\n1. e5 0:03\n2. d4 0:12\n3. c3 0:02', "e5 d4 c3"),
        ('{"moves": ["e5", "d4", "c3"]}', "e5 d4 c3"),
        ("https://example.org/#rules=yavalath\n1. e5 d4 2. c3", "e5 d4 c3"),
        ("Ann C3-C4\nBo M13-N13\nAnn A1-B1", "c3-c4 m13-n13 a1-b1"),
        ("Ann Z3-[3\nBo `9-a9\nAnn b1-b2\nBo A1-B1", "z3-aa3 af9-ag9 ah1-ah2 a1-b1"),
        ("\n".join(["33", "00", "34", "20", "16", "62", "25"]), WON),
    ],
)
def test_what_is_no_record_is_previewed_and_stored_only_when_it_is_kept(text, moves):
    tab = pasted(text)
    assert (shown(tab), tab.storage.games()) == (moves, [])
    assert tab.act("keep-log", "open").storage.games() == [moves]


@pytest.mark.parametrize("sentence", [*SENTENCES[1:3], SENTENCES[4], SENTENCES[7]])
def test_times_and_numbers_show_that_the_newest_is_first(sentence):
    assert moves_of(log_of("e5 d4 c3 h1", sentence)[::-1]) == "e5 d4 c3 h1"


def test_so_do_numbers_and_times_on_lines_of_their_own():
    lines = log_of("e5 d4 c3 h1", "Move {ply} :\n10:{ply:02}:11 PM\n{name} plays {move}.")
    assert moves_of(lines[::-1]) == "e5 d4 c3 h1"


def test_so_does_a_concession_above_the_moves():
    assert moves_of(["Bo concedes", *log_of("e5 d4 c3")[::-1]]) == "e5 d4 c3"


def test_so_does_a_game_that_ends_only_that_way():
    assert moves_of(log_of("h1 d4 a1 e4 a3 g2 c7 f3")[::-1]) == "h1 d4 a1 e4 a3 g2 c7 f3"


@pytest.mark.parametrize(
    ("system", "written"),
    [
        ("diagonals", "d4 a1 e4 a3 g4 c7 f4"),
        ("antidiagonals", "d5 a5 e4 a7 g2 c9 f3"),
        ("places", "d4 a1 d5 c1 b7 g3 c6"),
        ("doubled", "d8 a5 e7 a9 g5 c15 f6"),
        ("xy", "(3,3) (0,0) (3,4) (2,0) (1,6) (6,2) (2,5)"),
        ("axial", "0,-1 0,-4 -1,0 2,-4 -3,2 4,-2 -2,1"),
    ],
)
def test_other_coordinates(system, written):
    tab = pasted(log_of(written))
    assert tab.phase == "over"
    assert shown(tab.act("read-as", "rules=yavalath").act("read-as", f"system={system}")) == WON


@pytest.mark.parametrize(
    "end",
    [
        *("Bo wins by resignation", "投了により Bo の勝ち", "Bo's opponent resigned"),
        *("May resigns", "Bo wins on time", "Partie terminée"),
    ],
)
def test_an_ending_off_the_board_is_asked_for(end):
    lines = log_of("e5 d4 c3 h1", names=("May", "Bo"))
    tab = pasted([*lines[:2], "Bo is out of time", *lines[2:], end]).act("keep-log")
    assert (shown(tab), tab.storage.games()) == ("e5 d4 c3 h1", [])
    assert "May resigned" in tab.html and "<dialog" in tab.html
    game = stored(tab.act("keep-log", "resign-0"))
    assert game.players[game.position.winner].name == "Bo"


@pytest.mark.parametrize(
    ("ending", "last", "result"),
    [
        *(("open", "c3", ""), ("resign-0", "resign-white", ""), ("timeout-1", "timeout", "")),
        *(("won-1", "c3", "Black wins"), ("draw", "c3", "Draw")),
    ],
)
def test_each_ending_is_stored(ending, last, result):
    tab = pasted([*log_of("e5 d4 c3"), "End"]).act("read-as", f"ending={ending}").act("keep-log")
    record = stored(tab).record
    assert (main_line(record).split()[-1], dict(record.headers).get("Result", "")) == (last, result)


def test_an_ending_above_the_newest_move_is_no_title():
    tab = pasted('[Rules "yavalath"]\nBo\'s opponent resigned\nAnn: well played\n2. d4\n1. e5')
    assert shown(tab) == "e5 d4" and "How did it end?" in tab.html


def test_each_line_has_a_switch_and_a_tap_shows_its_position():
    lines = log_of("e5 d4 c3 h1")
    tab = pasted([*lines[:2], "", "Bo: I nearly played b2 there", *lines[2:]])
    switches = re.findall(r'(checked="" )?data-change="switch-line" data-log-line="(\d)"', tab.html)
    assert [(int(n), bool(on)) for on, n in switches] == [(n, n != 4) for n in (1, 2, 4, 5, 6)]
    assert shown(tab.act("switch-line", "4=on")) == "e5 d4 b2 c3 h1"
    assert "Line 4 is out of turn" in tab.html
    assert shown(tab.act("switch-line", "4=").act("switch-line", "6=")) == "e5 d4 c3"
    assert (tab.act("goto", "2").moves, shown(tab)) == ("e5 d4", "e5 d4 c3")


def test_a_swap_in_unknown_words_is_one_switch_away():
    first, *others = log_of("e5 d4 c3 h1", seats=[0, 0, 1, 0])
    tab = pasted([first, "Bo vaihtaa värit", *others]).act("switch-line", "2=on")
    assert shown(tab) == "e5 swap d4 c3 h1" and "out of turn" not in tab.html


def test_so_is_the_resignation_of_one_of_three():
    lines = log_of("e5 d4 c3 h1 a2 i5 g7 b6", seats=[0, 1, 2, 0, 1, 2, 0, 2])
    tab = pasted([*lines[:6], "Bo concedes", *lines[6:]]).act("read-as", "rules=yavalath-3p")
    assert shown(tab.act("switch-line", "7=on")) == "e5 d4 c3 h1 a2 i5 resign-black g7 b6"


def test_a_switch_never_makes_three_players_of_two():
    tab = pasted([*log_of("e5 d4 c3", "A stone goes on {move}"), "Bo concedes"])
    assert shown(tab.act("switch-line", "4=on")) == "e5 d4 c3"


def test_the_moves_of_one_of_three_who_is_soon_out_are_read():
    moves = "e3 b1 a1 e5 g1 i4 e4 c2 b3 c6 h6 b4 h5 i2 f6 c7 c1 a5 d8 i1 g7 f1 e9 a3"
    lines = log_of(moves, seats=[0, 1, 2, 0, 1, 2, 0] + [1, 2] * 9)
    assert moves_of(lines) == moves


def test_a_line_that_recalls_the_winning_row_is_not_played():
    assert moves_of([*log_of(WON), "Ann wins with D4 E4 F3 G2"]) == WON


def test_a_lost_line_shows_in_the_names():
    lines = log_of("e5 d4 c3 h1 a2 i5 g7")
    del lines[3]
    assert "Line 4 is out of turn" in pasted(lines).html


@pytest.mark.parametrize("gap", ["\n", " "])
def test_a_lost_move_shows_in_the_numbers(gap):
    tab = pasted(gap.join(["1. e5", "2. d4 nice one", "3. cc", "4. g1"]))
    assert shown(tab) == "e5 d4 g1" and "is out of turn" in tab.html


@pytest.mark.parametrize("order", [1, -1])
def test_a_swap_that_the_rules_lack_exchanges_the_players(order):
    screen = preview(["Ann C3-C4", "Bo is now playing Black.", "Ann M13-N13", "Bo A1-B1"][::order])
    assert (main_line(screen.record), screen.shown.out_of_turn) == ("c3-c4 m13-n13 a1-b1", 0)
    assert dict(screen.game.headers) == {"Black": "Bo", "White": "Ann"}


def test_only_rules_that_allow_the_moves_are_offered():
    assert preview(["e5 swap k1"]).rules_offered == ["yavalath-five-swap"]
    assert preview(["c3-c4 ag5-ag6"]).rules_offered == ["edgecut-34", "edgecut-34-ring"]


def test_the_person_chooses_and_the_next_log_of_that_site_is_read_so():
    tab = pasted(log_of("e5 g4 f3"))
    assert shown(tab.act("read-as", "order=newest")) == "f3 g4 e5"
    assert "cannot be played" in tab.act("read-as", "system=doubled").html
    assert shown(tab.act("read-as", "system=diagonals")) == "f2 g2 e5"
    assert 0 < tab.html.count("other=") <= 3
    game = stored(
        tab.act("read-as", "rules=yavalath-swap").act("name-seat", "1=Bob").act("keep-log")
    )
    assert [player.name for player in game.players] == ["Ann", "Bob"]

    tab = pasted(log_of("c3 g5 f4", names=NAMES[1]), tab.reload()).act("keep-log")
    assert (tab.moves, tab.state.scene.game.name) == ("f3 g3 c3", "yavalath-swap")
    assert shown(pasted(log_of("c3 g5 f4", SENTENCES[3]), tab)) == "c3 g5 f4"


def test_a_log_keeps_its_date_and_its_headers():
    game = stored(pasted(['[Event "Cup"]', *log_of(WON, SENTENCES[2])]).act("keep-log"))
    assert (game.name, dict(game.record.headers)["Date"]) == ("Cup", "2026.01.02")


def test_a_log_past_the_limit_is_refused():
    assert "4,000 lines" in pasted(log_of("e5 " * 4001)).alert
    assert "200,000 characters" in pasted([*log_of("e5 d4"), "z" * 200_000]).alert


def test_a_word_as_long_as_a_log_may_be_does_not_stall_the_reader():
    assert shown(pasted([*log_of("e5 d4"), "z" * 90_000, "1" * 90_000])) == "e5 d4"


@pytest.mark.parametrize("text", ["", "Good game!", "https://example.org/table?table=e5", "10:42"])
def test_a_text_without_moves_is_no_log(text):
    assert preview([text]) is None


ASIDES = [
    *("{name}: nice one", "{name}: I nearly played {cell} there", "{name} is out of time"),
    *("{name} is back online", "{name}: {cell}のほうがよかったかな", "Note: {cell} was better", ""),
]
NOTES = ["", "", "", " threatening {cell}", " {cell}を狙う", " (12s)"]
ENDS = [
    *("{winner} wins by resignation", "{loser} resigns", "{winner}'s opponent resigned"),
    *("投了により {winner} の勝ち", "{loser}さんが投了しました", "{loser} has resigned."),
]
RECORD_LINES = ["{ply}. {move}", "{ply}手目 {move}", "{ply}) {move}", "{move}"]


def told(chance, rules):
    """Return a game's moves, its winner, and a log or a record of it in one of many wordings."""
    game, names = game_named(rules), chance.choice(NAMES)
    moves, positions = random_game(game, chance.random())
    length = min(len(moves), chance.choice([chance.randint(6, 40), 60]))
    played, end = [move_name(game, move) for move in moves[:length]], positions[length]
    sentence = chance.choice(SENTENCES + RECORD_LINES)
    noisy, lines = chance.random() < 0.7, []

    def worded(form, **values):
        cell = game.cell_name(chance.randrange(len(game.start.stones)))
        return form.format(cell=cell, **{"name": chance.choice(names[:2]), **values})

    for ply, (move, position) in enumerate(zip(played, positions, strict=False), 1):
        swaps = move == "swap" and sentence in SENTENCES
        form = "{name} is now playing White." if swaps else sentence
        form += chance.choice(NOTES) * (noisy and sentence in (SENTENCES[0], RECORD_LINES[0]))
        lines.append(worded(form, name=names[position.seat], move=move.upper(), ply=ply))
        lines += [worded(chance.choice(ASIDES))] * (noisy and chance.random() < 0.15)
    winner = end.winner
    if not end.over and len(end.colours) == 2:
        winner = chance.randrange(2)
        lines.append(worded(chance.choice(ENDS), winner=names[winner], loser=names[1 - winner]))
    if "{ply" in sentence and chance.random() < 0.3:
        lines.reverse()
    people = zip(end.colours, names, strict=False)
    head = "".join(
        f'[{("White", "Black", "Red")[colour - 1]} "{name}"]\n' for colour, name in people
    )
    head = f'[Rules "{rules}"]\n{head}' if sentence in RECORD_LINES else ""
    return played, winner, head + "\n".join(lines)


@pytest.mark.parametrize("rules", ["yavalath", "yavalath-swap", "yavalath-3p", "edgecut-26"])
def test_the_moves_and_the_winner_are_those_written_or_the_person_is_asked(rules):
    chance, trials, right = random.Random(rules), 20 if "26" in rules else 100, 0
    for _ in range(trials):
        moves, winner, text = told(chance, rules)
        try:
            record = read_any(text, rules).record
        except Refusal:
            screen = previewed(State(), text, None)
            read = main_line(screen.game).split()
            assert not any("resign" in move or move == "timeout" for move in read), text
            if read == moves and (screen.must_ask or screen.shown.position.winner == winner):
                right += 1
            continue
        position = record[record.end()].position
        assert [it for it in main_line(record).split() if "resign" not in it] == moves, text
        assert position.winner == winner, text
        right += 1
    assert right >= 0.95 * trials
