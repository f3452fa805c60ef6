from dataclasses import replace

import pytest
from hypothesis import given

from ishiban.records.formats.reader import read_any
from ishiban.records.formats.saves import write_save
from ishiban.records.formats.text.exchange import write_match
from ishiban.records.model.match import Origin
from ishiban.records.model.players import Kind, Player
from tests.records.trees import line, match_of, matches, seeded, shape

NOW = 2e9
SWAPPED = match_of(line("yavalath-swap", "e5 swap a1 e6 a3 e8 a5 e7"), name="Final").seated(
    [Player(name="Ann"), Player.of(8)]
)


def imported(text):
    return read_any(text, "yavalath").match("new", NOW)


@seeded
@given(matches())
def test_a_record_brings_back_the_name_the_players_and_the_date(match):
    text = write_match(match)
    back = imported(text)
    assert shape(back.record)[2] == shape(match.record)[2]
    assert (back.id, back.name, back.created) == (match.identity, match.name, match.created)
    for was, now in zip(match.players, back.players, strict=True):
        name = was.name or f"Ishiban level {was.level}" * bool(was.level)
        assert now == (was if was.level and match.position.over else Player(name=name))
    assert back.origin is Origin.IMPORT and back.study >= match.study
    assert "hush" not in text


def test_the_headers_go_by_colour_not_by_seat():
    headers = dict(read_any(write_match(SWAPPED)).record.headers)
    assert (headers["White"], headers["Black"]) == ("Ishiban level 8", "Ann")
    assert (headers["Event"], headers["Date"], headers["Result"]) == ("Final", "1970.01.01", "1-0")


def test_the_date_is_the_local_one(zone):
    zone("JST-9")
    evening = replace(SWAPPED, created=20 * 3600.0)
    text = write_match(evening)
    assert '[Date "1970.01.02"]' in text and imported(text).created == evening.created


def test_another_program_s_headers_name_the_game_and_survive_a_rename():
    match = imported('[Event "Club"][Date "2019.03.04"][white "Ann"][Black "?"][Round "2"] e5')
    assert (match.id, match.name, match.created) == ("new", "Club", 1551700800.0)
    assert match.players == (Player(name="Ann"), Player())
    back = imported(write_match(replace(match, name="Mine").seated([Player(name="Bo"), Player()])))
    assert (back.name, back.players[0].name) == ("Mine", "Bo")
    assert back.record.headers == (("Event", "Club"), ("Date", "2019.03.04"), ("Round", "2"))


@pytest.mark.parametrize("date", ["2019.??.??", "2019.02.30", "1066.10.14", "2019.00.01", "soon"])
def test_a_date_that_names_no_day_is_kept_as_written(date):
    match = imported(f'[Date "{date}"] e5')
    assert match.created == NOW and f'[Date "{date}"]' in write_match(match)


def test_a_long_name_is_kept_whole():
    name = "n" * 201
    back = imported(write_match(imported(f'[Event "{name}"][White "{name}"] e5')))
    assert (back.name, back.players[0].name) == (name, name)


def test_a_record_never_contradicts_its_moves():
    match = imported('[Result "0-1"] e5 a1 e6 a3 e8 a5')
    won, _ = match.record.extended(match.record.end(), [match.record.game.parse("e7")])
    assert '[Result "0-1"]' in write_match(match)
    text = write_match(replace(match, record=won))
    assert '[Result "1-0"]' in text and "0-1" not in text


def test_a_save_given_as_a_file_is_not_rated_and_loses_its_origin_and_its_friend():
    saved = replace(SWAPPED, origin=Origin.PLAYED, rated=True, remote={"k": 1})
    match = imported(write_save(saved.seated([Player(Kind.REMOTE, "Ann"), Player.of(8)])))
    assert (match.id, match.name, match.players) == ("a", "Final", SWAPPED.players)
    assert (match.origin, match.rated, match.remote) == (Origin.IMPORT, False, {})
