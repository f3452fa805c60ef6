import pytest

from ishiban.study.teaching.setbacks import Fault, setback
from ishiban.study.teaching.syllabus import step_named


@pytest.mark.parametrize(
    ("name", "move", "fault", "replies"),
    [
        ("yavalath.four", "e2", Fault.LOSES, []),
        ("yavalath.block", "a1", Fault.ALLOWS, ["e5"]),
        ("yavalath.trap", "e1", Fault.PARRIED, ["e2"]),
        ("edgecut.join", "d2-e2", Fault.LOSES, []),
        ("edgecut.defend", "b6-c6", Fault.ALLOWS, ["b2-b3"]),
    ],
)
def test_a_fault_comes_with_the_reply_that_shows_it(name, move, fault, replies):
    step = step_named(name)
    found = setback(step.game, step.position, step.game.parse(move))
    assert (found.fault, list(map(step.game.format, found.replies))) == (fault, replies)


@pytest.mark.parametrize(
    ("name", "move"),
    [
        ("yavalath.four", "e5"),
        ("yavalath.trap", "a1"),
        ("yavalath.trap", "e6"),
        ("edgecut.fork", "g3-g4"),
    ],
)
def test_a_win_a_quiet_move_and_an_unanswerable_threat_have_none(name, move):
    step = step_named(name)
    assert setback(step.game, step.position, step.game.parse(move)) is None
