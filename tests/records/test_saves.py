import json
from dataclasses import replace

import pytest
from hypothesis import given

from ishiban.games.position import Cause
from ishiban.records.formats.file_name import file_name
from ishiban.records.formats.reader import read_any
from ishiban.records.formats.saves import read_save, read_summary, write_save
from ishiban.records.model.clock import Clock
from ishiban.records.model.match import Origin
from ishiban.records.model.players import Player, levels_of
from ishiban.records.model.reasons import BadSave
from ishiban.records.model.record import ROOT
from tests.records.trees import (
    any_text,
    line,
    match_of,
    matches,
    played,
    records,
    refusal,
    seeded,
    shape,
)

MATCH = replace(
    match_of(line("yavalath-swap", "e5 swap a1 e6 a3 e8 a5 e7")), players=(Player(), Player.of(8))
)
SAVE = write_save(MATCH)


def changed(**fields):
    return json.dumps(json.loads(SAVE) | fields)


@seeded
@given(records(), any_text)
def test_a_match_survives_saving(record, name):
    clock = Clock(60.0, 2.0, (1.5,) * len(record.game.start.colours))
    match = replace(match_of(record, name=name), clock=clock, study=True)
    text = write_save(match)
    loaded = read_save(text)
    assert shape(loaded.record) == shape(record)
    assert replace(loaded, record=record) == match
    assert write_save(loaded) == text


@seeded
@given(matches())
def test_every_field_of_a_match_survives_saving(match):
    text = write_save(match)
    loaded, summary = read_save(text), read_summary(text)
    assert shape(loaded.record) == shape(match.record)
    assert replace(loaded, record=match.record) == match
    for name in ("players", "origin", "clock", "paused", "remote", "identity"):
        assert getattr(summary, name) == getattr(match, name)


def test_a_save_of_version_1_takes_its_players_names_from_its_headers():
    headers = [["White", "Ann"], ["Black", "?"]]
    match = read_save(changed(version=1, headers=headers))
    assert match.players == (Player(), replace(Player.of(8), name="Ann"))
    assert (match.origin, len(match.record.headers)) == (Origin.UNKNOWN, 2)


def test_the_summary_tells_what_an_imported_record_stated():
    headers = (("Date", "2019.??.??"), ("Event", "Club"), ("Result", "0-1"))
    record = replace(line("yavalath", "e5"), headers=headers)
    summary = read_summary(write_save(match_of(record)))
    assert (summary.date, summary.event, summary.result) == ("2019.??.??", "Club", "0-1")
    assert read_summary(changed(headers=headers)).result == ""


@seeded
@given(records())
def test_the_summary_agrees_with_the_moves(record):
    match = match_of(record)
    summary, verdict = read_summary(write_save(match)), match.position.verdict
    assert summary.position == replace(
        match.position, verdict=verdict and replace(verdict, cells=())
    )
    assert summary.moves == record[record.end()].ply


def test_the_summary_tells_the_result():
    summary = read_summary(SAVE)
    assert (summary.winner, summary.position.verdict.cause) == (1, Cause.ROW)
    assert (summary.id, summary.rules, levels_of(summary.players)) == ("a", "yavalath-swap", (0, 8))


def test_variations_may_nest_deeper_than_a_text_record_allows():
    record, node = played("edgecut-26"), ROOT
    for move in record.moves_to(record.end())[:120]:
        record, node = record.extended(node, [move])
        record, side = record.extended(record[node].parent, [-1])
        record = record.promoted(side)
    assert shape(read_save(write_save(match_of(record))).record) == shape(record)


@pytest.mark.parametrize("wrapping", ["\ufeff{}", "```json\r\n{}\r\n```\r\n", " `{}`"])
def test_a_save_can_be_pasted_like_a_record(wrapping):
    opened = read_any(wrapping.format(json.dumps(json.loads(SAVE), indent=2, sort_keys=True)))
    assert (opened.record, levels_of(opened.players)) == (MATCH.record, (0, 8))


@pytest.mark.parametrize("read", [read_save, read_summary])
def test_a_cut_save_is_damaged(read):
    for length in range(len(SAVE)):
        assert refusal(read, SAVE[:length]).reason is BadSave.SAVE_DAMAGED


@pytest.mark.parametrize("read", [read_save, read_summary])
def test_a_later_version_is_not_called_damaged(read):
    assert refusal(read, changed(version=4, moves=[1])).reason is BadSave.SAVE_NEWER


def test_unknown_fields_are_passed_over():
    assert read_save(changed(theme="dark")) == MATCH


@pytest.mark.parametrize(
    "fields",
    [
        *({name: None} for name in json.loads(SAVE)),
        {"version": 0},
        {"version": True},
        {"id": ""},
        {"rules": "chess"},
        {"seats": [0]},
        {"seats": [0, 9]},
        {"created": float("nan")},
        {"updated": 10**400},
        {"moves": "e5 e5"},
        {"moves": "e5 swap a1 e6 a3 e8 a4 e7"},
        {"setup": "5"},
        {"variations": [[9, "a1"]]},
        {"variations": [[-1, "a1"]]},
        {"variations": [[0]]},
        {"comments": [[9, "x"]]},
        {"headers": [["a b", "x"]]},
        {"headers": [["Rules", "edgecut-8"]]},
        {"clock": {"start": 1, "increment": 0, "left": [1]}},
        {"clock": {"start": 1, "increment": 0, "left": [1, 1], "since": "1"}},
        {"clock": {"start": 1, "increment": 0, "left": [1, 1], "spent": ["1"]}},
        {"players": [{"kind": "local"}]},
        {"players": [{"kind": "local"}, {"kind": "remote"}]},
        {"players": [{"kind": []}, {"kind": "computer"}]},
        {"origin": "found"},
        {"rated": 1},
        {"rated": True, "seats": [0, 0]},
        {"edits": [[1, 2]]},
        {"undone": [{"moves": "z9"}]},
        {"remote": json.loads('{"a":' * 50 + "1" + "}" * 50)},
        {"named": "today"},
        {"marks": [[9, "[%num]"]]},
        {"marks": [[1, "[%csl Gz9]"]]},
        {"end": json.loads(SAVE)["end"] | {"winner": 0}},
        {"end": json.loads(SAVE)["end"] | {"reason": []}},
    ],
)
def test_a_wrong_field_is_damage(fields):
    assert refusal(read_save, changed(**fields)).reason is BadSave.SAVE_DAMAGED


@pytest.mark.parametrize("text", ["[" * 100_000, "1" * 100_000, "null", "[]", "\ud800"])
def test_odd_json_is_damage(text):
    assert refusal(read_save, text).reason is BadSave.SAVE_DAMAGED


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("", ""),
        ('../..\\CON: <b>?*|"\n\0\u202e.exe', "-CON-b-exe"),
        ("第3局　対ＡＩ", "-第3局-対ＡＩ"),
        ("𠮷" * 500, "-" + "𠮷" * 48),
    ],
)
def test_a_file_name_keeps_only_letters_and_digits(name, part):
    assert file_name(replace(MATCH, name=name)) == f"yavalath-swap-1970-01-01{part}.txt"
