import sqlite3
from contextlib import closing
from dataclasses import replace

from tests.study.reviewing import DRIVEN, engine, record_of, reviewed
from tools.audit_reviews import audited, main


def test_a_sound_review_passes_and_a_wrong_one_is_caught():
    inquiry = reviewed(record_of("yavalath-five", "f6 a1 f7 k1 f9 a6 f10 k6 f8"))
    found = list(audited(engine().solve, inquiry))
    assert "headline" in found and found.count("offered") == found.count("better")
    assert not {"recovered", "false"} & set(found)

    inquiry = reviewed(record_of("yavalath", DRIVEN))
    findings = list(inquiry.findings)
    findings[5] = replace(findings[5], chances=(0.5, 0.5), proof=None, line=(30,))
    found = list(audited(engine().solve, replace(inquiry, _stored=tuple(findings))))
    assert "hopeless" in found


def test_the_command_searches_nothing_twice(tmp_path, capsys):
    def searches(*flags):
        main(
            [
                "yavalath-compact-3p" if "--map" in flags else "edgecut-6",
                "--nodes",
                "30",
                "--log",
                str(tmp_path / "log"),
                *flags,
            ]
        )
        with closing(sqlite3.connect(tmp_path / "log")) as log:
            return log.execute("SELECT count(*) FROM searches").fetchone()

    assert searches("--games", "1") == searches("--games", "1") < searches("--games", "2")
    assert "of 2 lost games have a turning point" in capsys.readouterr().out
    searches("--games", "1", "--map")
    assert "are on the map" in capsys.readouterr().out
