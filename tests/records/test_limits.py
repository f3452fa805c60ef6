import pytest

from ishiban.games.position import RESIGN
from ishiban.records.formats.backup import read_backup
from ishiban.records.formats.links.fragments import read_fragment, shared_fragment
from ishiban.records.formats.reader import read_any
from ishiban.records.formats.saves import read_save, write_save
from ishiban.records.model import draft, limits
from ishiban.records.model.reasons import OverLimit
from ishiban.records.model.record import ROOT, Node, Record
from tests.records.trees import line, match_of, refusal


def nested(depth):
    return "e5 " + "(a1 " * depth + ")" * depth


def siblings(moves):
    return "e5" + " (a1)" * (moves - 1)


def padded(size):
    return "{" + "あ" * 1000 + "." * (size - 3002) + "}"


@pytest.mark.parametrize(
    ("make", "limit", "reason"),
    [
        (nested, 100, OverLimit.VARIATIONS_TOO_DEEP),
        (siblings, 20_000, OverLimit.TOO_MANY_MOVES),
        (padded, 2**20, OverLimit.RECORD_TOO_LARGE),
        (lambda size: "#" + "rules=yavalath&x=".ljust(size, "x"), 2**16, OverLimit.LINK_TOO_LARGE),
    ],
)
def test_a_limit_is_read_and_one_more_is_refused_unplayed(make, limit, reason, monkeypatch):
    assert read_any(make(limit), "yavalath").record.game.name == "yavalath"
    monkeypatch.delattr(draft, "play")
    assert refusal(read_any, make(limit + 1), "yavalath").reason is reason


def test_the_limit_is_named_even_if_the_moves_are_illegal():
    assert refusal(read_any, "e5 " * 20_001, "yavalath").reason is OverLimit.TOO_MANY_MOVES
    assert refusal(read_any, "(" * 101, "yavalath").reason is OverLimit.VARIATIONS_TOO_DEEP
    link = "rules=yavalath&moves=" + "e5," * 20_001
    assert refusal(read_fragment, link).reason is OverLimit.TOO_MANY_MOVES


def test_links_and_saves_have_the_limit_on_moves_too():
    game = line("yavalath", "").game
    nodes = [Node(ply - 1, RESIGN, ply, game.start, "", (ply + 1,)) for ply in range(20_001)]
    record = Record(game, (*nodes, Node(20_000, RESIGN, 20_001, game.start)))
    assert refusal(read_fragment, shared_fragment(record, ROOT)).reason is OverLimit.TOO_MANY_MOVES
    save = write_save(match_of(record))
    assert refusal(read_save, save).because.reason is OverLimit.TOO_MANY_MOVES


def test_a_huge_fragment_or_backup_is_refused():
    assert refusal(read_fragment, "g1" + "0" * 2**16).reason is OverLimit.LINK_TOO_LARGE
    huge = " " * (limits.BACKUP_BYTES + 1)
    assert refusal(read_backup, huge).reason is OverLimit.BACKUP_TOO_LARGE
