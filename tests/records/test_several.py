import pytest

from ishiban.games.refusal import Refusal
from ishiban.records.formats.doubts import Doubt
from ishiban.records.formats.reader import read_all, read_any
from ishiban.records.formats.text.pgn import write_record
from ishiban.records.formats.text.results import stated_result, with_result
from ishiban.records.model.reasons import BadRecord
from tests.records.trees import line, main_line, played, refusal

HEAD = '[Rules "yavalath"]\n'
TWO = ["e5 d4 c3 f4", "a1 b2 g3 h4"]


def outcomes(text, rules="yavalath"):
    games = read_all(text, rules)
    return [game.reason if isinstance(game, Refusal) else main_line(game.record) for game in games]


@pytest.mark.parametrize(
    "text",
    [
        HEAD + "1. e5 d4 2. c3 f4\n\n1. a1 b2 2. g3 h4",
        "1. e5 d4 2. c3 f4\n1. a1 b2 2. g3 h4",
        "1. e5 d4\n2. c3 f4\n1. a1 b2\n2. g3 h4",
        "1 e5\n2 d4\n3 c3\n4 f4\n1 a1\n2 b2\n3 g3\n4 h4",
        "1. e5 d4 c3 f4\n\n1. a1 b2 g3 h4",
        f"{HEAD}e5 d4 c3 f4\n{HEAD}a1 b2 g3 h4",
        '[Rules "yavalath"] e5 d4 c3 f4\n[Event "2"] a1 b2 g3 h4',
        "Rules: yavalath\ne5 d4 c3 f4\n\nRules: yavalath\na1 b2 g3 h4",
        "Game 1\ne5 d4 c3 f4\n\nGame 2\na1 b2 g3 h4",
        "第1局\n1. e5 d4 2. c3 f4\n白の勝ち\n第2局\n1. a1 b2 2. g3 h4",
        "e5 d4 c3 f4 1-0\na1 b2 g3 h4 0-1",
        "e5 d4 c3 f4\nWhite wins\n\na1 b2 g3 h4",
        "1. e5 d4 2. c3 f4 1-0 1. a1 b2 2. g3 h4 0-1",
        '1. e5 d4 2. c3 f4 *[White "Cy"]\n1. a1 b2 2. g3 h4',
        '1. e5 d4 2. c3 f4\ufeff[White "Cy"] 1. a1 b2 2. g3 h4',
        "e5 d4 c3 f4 1-0\n\na1 b2 g3 h4 0-1",
        "['e5', 'd4', 'c3', 'f4']\n['a1', 'b2', 'g3', 'h4']",
    ],
)
def test_two_games_are_both_read_and_are_never_one(text):
    assert outcomes(text) == TWO
    error = refusal(read_any, text, "yavalath")
    assert (error.reason, main_line(error.record)) == (BadRecord.SECOND_GAME, TWO[0])


@pytest.mark.parametrize(
    "text",
    [
        "e5 d4\n\nc3 f4",
        "1. e5 d4\n\n2. c3 f4",
        "1. e5 (\n1. a1 2. b2)\n2. d4 3. c3 4. f4",
        "1. e5 {\n\n1. a1 b2} d4 2. c3 f4",
        "[e5, d4]\n[c3, f4]",
        'e5 d4 c3 f4\n\n[Event "Below"]',
    ],
)
def test_one_game_is_not_cut(text):
    assert outcomes(text) == TWO[:1]


@pytest.mark.parametrize("end", ["\n\n1-0\n\n", "\n1-0\n", "\n*\n", "\n", '[Result "1-0"]\n\n'])
def test_a_game_without_moves_keeps_its_players_to_itself(end):
    text = f'{HEAD}[White "Ann"]\n[Black "Bo"]{end}{HEAD}[White "Cy"]\n1. e5 d4'
    games = [([it.name for it in game.players], main_line(game.record)) for game in read_all(text)]
    assert games == [(["Ann", "Bo"], ""), (["Cy", ""], "e5 d4")]


def test_so_it_does_if_the_next_has_no_headers():
    games = list(read_all(f'{HEAD}[White "Ann"]\n1-0\n\n1. e5 d4'))
    assert [game.players[0].name for game in games] == ["Ann", ""]


def test_games_that_open_alike_are_two():
    assert outcomes("1. e5 d4\n2. c3 f4\n1. e5 d4\n2. g3 h4") == [TWO[0], "e5 d4 g3 h4"]
    assert outcomes("1. e5 2. d4\n3. c3\n\n1. e5 2. d4") == [Doubt.NUMBER_REPEATED]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_finished_games_need_no_numbers(gap):
    games = ["e1 a1 e2 a3 e3", "a1 e1 a2 e3 a3"]
    assert outcomes(gap.join(games)) == games


def test_each_game_has_its_own_outcome():
    games = ["1. e5 2. d4", "1. e5 3. d4", '[Event "cut\n1. e5', "1. a1 2. a1", "1. h4 {open"]
    assert outcomes("\n\n".join(HEAD + game for game in games)) == [
        "e5 d4",
        Doubt.NUMBER_MISSING,
        BadRecord.BROKEN_HEADER,
        BadRecord.BAD_MOVE,
        BadRecord.OPEN_COMMENT,
    ]


def test_results_and_comments_stay_with_their_games():
    text = '1. e5 d4 2. c3 {one}\n\n1-0\n\nGame 2\n{two}\n1. a1 b2 2. c3\n[Result "0-1"]\n\n1. h4'
    records = [game.record for game in read_all(text, "yavalath")]
    assert [stated_result(record) for record in records] == ["1-0", "0-1", ""]
    assert [[node.comment for node in record.nodes if node.comment] for record in records] == [
        ["one"],
        ["two"],
        [],
    ]


def test_the_rules_serve_the_games_below_but_a_set_up_may_not():
    text = '[Rules "yavalath-3p"]\n1. e5 2. d4\n\n1. a1 2. b2'
    assert [game.record.game.name for game in read_all(text)] == ["yavalath-3p"] * 2
    set_up = '[Setup "5/6/7/8/4w4/8/7/6/5 b"]\n1. d4 2. c3\n\n1. a1 2. b2'
    assert outcomes(set_up) == ["d4 c3", Doubt.SETUP_SHARED]


def test_written_records_can_be_joined():
    empty, noted = line("edgecut-8", ""), line("yavalath", "").commented(0, "x")
    records = [empty, played("yavalath-3p"), noted, empty, with_result(played("edgecut-8")), empty]
    text = "\n".join(map(write_record, records))
    assert [game.record for game in read_all(text)] == records


def test_several_links():
    links = [f"https://example.org/#rules=yavalath&moves={moves}" for moves in ("e5", "z9", "a1")]
    for gap in ("\n", " and then ", "と"):
        assert outcomes(f"Look: {gap.join(links)}!") == ["e5", BadRecord.BAD_MOVE, "a1"]


def test_there_is_a_limit_on_games():
    assert outcomes(f"{HEAD}e5\n" * 5001) == [Doubt.TOO_MANY_GAMES]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ('LINK\n\n[Rules "yavalath"]\n1. a1 2. b2', ["a1 b2", "e5 d4 c3"]),
        ("LINK\n\n1. a1 2. b2 3. i1", ["e5 d4 c3", "a1 b2 i1"]),
        ("1. a1 2. b2 3. i1\n\nLINK", ["e5 d4 c3", "a1 b2 i1"]),
        ('LINK\n\n[Rules "yavalath"]\n1. e5 2. d4 3. c3 4. a1', ["e5 d4 c3 a1"]),
        ("LINK\n\n1. e5 2. d4 3. c3", ["e5 d4 c3"]),
        ("LINK\n\nb2?", ["e5 d4 c3"]),
    ],
)
def test_a_link_beside_a_record_is_another_game_unless_it_repeats_it(text, games):
    read = read_all(text.replace("LINK", "https://example.org/#rules=yavalath&moves=e5,d4,c3"))
    lines = [map(it.record.game.format, it.record.moves_to(it.record.end())) for it in read]
    assert list(map(" ".join, lines)) == games
