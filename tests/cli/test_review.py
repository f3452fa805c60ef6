import io
import json
from dataclasses import asdict

import pytest

import ishiban
from ishiban.cli.main import main
from tests.study.reviewing import DRIVEN


def run(tmp_path, text, *flags):
    (tmp_path / "games").write_text(text, encoding="utf-8")
    return main(["review", str(tmp_path / "games"), *flags])


def test_each_game_is_a_line_with_the_moments_that_python_finds(tmp_path, capsys):
    games = f'[Rules "yavalath"]\n{DRIVEN}\n\n[Rules "edgecut-6"]\n[White "Aki"]\nb2-b3 resign\n'
    assert run(tmp_path, games) == 0
    out, err = capsys.readouterr()
    first, second = map(json.loads, out.splitlines())
    moments = ishiban.review(ishiban.Board("yavalath", DRIVEN)).moments
    assert first == {
        "rules": "yavalath",
        "moves": DRIVEN.split(),
        "moments": [*map(asdict, moments)],
    }
    assert [(m.number, m.seat, m.played, m.after) for m in moments if m.decisive] == [
        (4, 1, "c3", 0)
    ]
    assert (second["rules"], err) == ("edgecut-6", "")


def test_a_terminal_gets_a_progress_bar(tmp_path, monkeypatch):
    terminal = type("Terminal", (io.StringIO,), {"isatty": lambda _: True})()
    monkeypatch.setattr("sys.stderr", terminal)
    assert run(tmp_path, "b2-b3 resign", "--rules", "edgecut-6") == 0
    assert "game 1 of 1" in terminal.getvalue()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[Rules "yavalath"]\ne5 resign\n\n[Rules "yavalath"]\ne5 e5\n', "game 2"),
        ('[Rules "go"]\ne5', "go"),
    ],
)
def test_a_bad_game_is_named_before_any_is_reviewed(tmp_path, capsys, text, cause):
    assert run(tmp_path, text) == 2
    out, err = capsys.readouterr()
    assert out == "" and cause in err and err.count("\n") == 1


def test_only_a_board_is_reviewed():
    with pytest.raises(ValueError, match="the board must be"):
        ishiban.review("e5 d4")
    assert ishiban.review(ishiban.Board("edgecut-4")).moments == []
