import random
from dataclasses import replace

from tests.study.reviewing import DRIVEN, engine, record_of, reviewed
from tools.audit_reviews import audited, main


def test_a_sound_review_passes_and_a_false_proof_is_caught():
    inquiry = reviewed(record_of("yavalath-five", "f6 a1 f7 k1 f9 a6 f10 k6 f8"))
    assert "decisive" in (found := set(audited(engine(), inquiry, random.Random(0))))
    assert not found & {"worse", "denied"}
    inquiry = reviewed(record_of("yavalath", DRIVEN))
    findings = list(inquiry.findings)
    findings[4] = replace(findings[4], proof=replace(findings[4].proof, winner=1))
    wrong = replace(inquiry, _stored=tuple(findings))
    assert "denied" in set(audited(engine(), wrong, random.Random(0)))


def test_the_command_carries_on_from_its_log(tmp_path, capsys):
    flags = ["edgecut-6", "--nodes", "30", "--log", str(tmp_path / "log")]
    main([*flags, "--games", "1"])
    first = (tmp_path / "log").read_text()
    main([*flags, "--games", "2"])
    assert (tmp_path / "log").read_text().startswith(first)
    assert "edgecut-6: 2 games at 30 nodes" in capsys.readouterr().out
