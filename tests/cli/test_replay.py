import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from ishiban.cli import replay
from ishiban.cli.main import main
from ishiban.records.formats.saves import write_save
from ishiban.records.model.reasons import BadRecord, OverLimit
from tests.records.trees import line, match_of, refusal


@pytest.fixture
def replayed(monkeypatch, capsys):
    def run(text, rules=None):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        assert replay.run("-", rules) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_a_finished_game(replayed):
    assert replayed('[Rules "yavalath-swap"] E5 swap a1 e6 (h5) a3 e8 a5 e7') == {
        "rules": "yavalath-swap",
        "moves": ["e5", "swap", "a1", "e6", "a3", "e8", "a5", "e7"],
        "legal": [],
        "to_move": None,
        "outcome": "win",
        "winner": 1,
        "reason": "row",
    }


def test_a_duty_to_block_limits_the_legal_moves(replayed):
    report = replayed("e1 a1 i1 e2 a3 i3 b4 a5 i5 c4 g1 g7 e4 c7", "yavalath-3p")
    assert (report["legal"], report["to_move"], report["reason"]) == (["d4", "e3"], 2, None)


def test_an_elimination_has_a_reason_while_play_goes_on(replayed):
    report = replayed("https://example.org/#rules=yavalath-3p&moves=a1,e1,i1,a2,e2,i3,a3")
    assert (report["outcome"], report["reason"], report["to_move"]) == ("ongoing", "losing_row", 1)


def test_a_file_in_shift_jis(tmp_path, capsys):
    path = tmp_path / "棋譜.txt"
    path.write_bytes("練習\r\n１．Ｂ１ーＡ１　２．投了".encode("shift_jis"))
    replay.run(str(path), "edgecut-8")
    assert json.loads(capsys.readouterr().out)["moves"] == ["a1-b1", "resign"]


def test_a_link_may_stand_in_place_of_the_file(capsys):
    replay.run("https://example.org/#rules=yavalath&moves=e5", None)
    assert json.loads(capsys.readouterr().out)["moves"] == ["e5"]


@pytest.mark.parametrize("name", ["missing\n.txt", "."])
def test_a_file_that_cannot_be_read_is_named_on_one_line(tmp_path, name):
    error = refusal(replay.run, str(tmp_path / name), None)
    assert error.reason is BadRecord.UNREADABLE_FILE
    assert str(tmp_path) in str(error) and "\n" not in str(error)


def test_a_huge_file_is_refused(tmp_path):
    path = tmp_path / "huge"
    path.write_bytes(bytes(2**20 + 1))
    assert refusal(replay.run, str(path), None).reason is OverLimit.RECORD_TOO_LARGE


def test_a_save_may_be_larger_than_a_record(replayed):
    save = write_save(match_of(line("yavalath", "e5").commented(1, "あ" * 180_000)))
    assert len(save) > 2**20
    assert replayed(save)["moves"] == ["e5"]


def test_xy_is_read_only_when_it_is_named(tmp_path, capsys):
    path = tmp_path / "moves.txt"
    path.write_text("44\n74\n")
    assert main(["replay", str(path), "--rules", "yavalath"]) == 2
    assert main(["replay", str(path), "--from", "xy"]) == 0
    assert json.loads(capsys.readouterr().out)["moves"] == ["e5", "e8"]


def test_a_result_that_the_moves_do_not_reach_is_told(capsys):
    assert replay.run("#rules=yavalath&moves=e5,d4,1-0", None) == 0
    said = capsys.readouterr()
    assert json.loads(said.out)["outcome"] == "ongoing" and '"1-0"' in said.err


def test_a_closed_input_is_named(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert "closed" in str(refusal(replay.run, "-", None))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_output_is_named_on_one_line():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "ishiban", "replay", "#rules=yavalath"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "cannot write" in done.stderr
