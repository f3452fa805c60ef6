"""What is fuzzed. A target may raise Refusal; any other error is a find."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from queue import SimpleQueue

from ishiban.cli.ugi import Session
from ishiban.engine.service import Engine
from ishiban.games.refusal import Refusal
from ishiban.records.backup import is_backup, merge_games, merge_progress, read_backup
from ishiban.records.file_name import file_name
from ishiban.records.links import read_fragment, shared_fragment
from ishiban.records.match import Match
from ishiban.records.reader import Opened, Partial, decode, read_any, read_moves
from ishiban.records.saves import read_save, read_summary, write_save
from ishiban.records.shared_link import sealed
from ishiban.records.text import write_record
from tools.toolchain import ROOT

_FIXTURES = ROOT / "tests" / "fixtures"
_RULES = ("yavalath-swap", "yavalath-compact-3p", "edgecut-6")


def record(data: bytes) -> None:
    text = decode(data)
    try:
        opened = read_any(text, _RULES[len(data) % len(_RULES)])
    except Partial as partial:
        opened = Opened.of(partial.record)
    _check_every_format(opened)
    read_moves(opened.record.game, text)


def link(data: bytes) -> None:
    text = data.decode(errors="replace")
    # No mutation would guess a checksum, so the contents are also tried under a right one.
    contents = re.sub("[^0-9A-Za-z]", "", text)
    for fragment in (text.partition("#")[2], sealed(contents)):
        opened = None
        with suppress(Refusal):
            opened = read_fragment(fragment)
        if opened:
            _check_every_format(opened)
    read_any(text)


def save(data: bytes) -> None:
    text = data.decode(errors="replace")
    entries: tuple[str, ...] = (text,)
    if is_backup(text):
        backup = read_backup(text)
        merge_progress(backup.progress, backup.settings)
        entries = backup.games
    original = _fixture("save.json")[0].decode()
    held = {read_summary(original).id: original}
    merged = merge_games(held, entries)
    again = merge_games(held | merged.added | merged.updated, entries, merged.unread)
    assert not (again.added or again.unread), "restoring twice made a duplicate"
    for entry in entries:
        match = read_save(entry)
        file_name(match).encode()
        _check_every_format(Opened.of(match.record, seats=match.seats))


def ugi(data: bytes) -> None:
    inbox: SimpleQueue[str | None] = SimpleQueue()
    for line in data.decode(errors="replace").split("\n"):
        inbox.put(line)
        inbox.put("stop")
    inbox.put(None)
    said: list[str] = []
    _engine().options = {}
    Session(_RULES[len(data) % len(_RULES)], _engine(), inbox, said.append).serve()
    assert not any("\n" in line for line in said), "an answer spans two lines"


@cache
def _engine() -> Engine:
    """One serves every input, as its tables take far longer to make than a line to parse."""
    return Engine(pool=8000)


def _check_every_format(opened: Opened) -> None:
    """Whatever was read must come back unchanged from a record, a save and a shared link."""
    game = opened.record
    text, match = write_record(game), Match("fuzz", game, opened.seats, 0.0, 0.0)
    try:
        from_text = read_any(decode(text.encode())).record
        from_save = read_save(write_save(match)).record
        from_link = read_any(shared_fragment(game, opened.node))
    except Refusal as refusal:
        raise AssertionError("our own output was refused") from refusal
    assert write_record(from_text) == text
    assert write_save(replace(match, record=from_save)) == write_save(match)
    assert from_link.record[from_link.node].position == game[opened.node].position


def _fixture(pattern: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted(_FIXTURES.glob(f"*/{pattern}"))]


@dataclass(frozen=True, slots=True)
class Target:
    run: Callable[[bytes], None]
    seeds: list[bytes]
    words: str
    """Pieces for the fuzzer to splice in, parted by spaces. It cannot see inside a regex."""

    def attempt(self, data: bytes) -> None:
        try:
            self.run(data)
        except Refusal as refusal:
            assert "\n" not in str(refusal), "a message spans two lines"


_MOVES = "e5 d4 a1 a1-b1 c3-c4 swap resign timeout スワップ 投了 ー 、 ｅ５ \u200b \ufeff"
_SETUP = "4/5/6/3w3/6/5/rrr1 6/6/6/6/6/6 -r"
TARGETS = {
    "record": Target(
        record,
        [
            *_fixture("record.txt"),
            *_fixture("record-setup.txt"),
            "第1局\nRules: edgecut-6\n1 黒 ａ１ーｂ１ (c3-c4)\n白の勝ち".encode("shift_jis"),
            "A title\n1. e5 d4 {x}\n1-0".encode("utf-16"),
        ],
        f'{_MOVES} {_SETUP} [Rules [Setup "] {{ }} ｛ ( ) \\u000d \\ud800 1. 1手目 1-0 wins',
    ),
    "link": Target(
        link,
        [*_fixture("plain-link.txt"), *_fixture("shared-link-*"), b"00109edgecutX60204"],
        f"{_MOVES} {_SETUP} #g1 rules= &moves= &seats= &position= ai8 human %23 %25 %2C &amp; ?a=",
    ),
    "save": Target(
        save,
        _fixture("*.json"),
        f'{_MOVES} null true 1e999 NaN -1 [] {{}} "" [0,"a1"], \\ud800 "study": "setup": ~2',
    ),
    "ugi": Target(
        ugi,
        [
            b"ugi\nisready\nuginewgame\nquery turn\nquit",
            b"setoption name Level value 3\nposition startpos moves e5 swap\nquery result",
            b"position fen 4/5/6/3w3/6/5/rrr1 b -r moves a1\ngo nodes 1",
            b"go perft 1\ngo p1time 1 p1inc 1",
        ],
        f"{_MOVES} {_SETUP} Seed Book CpuClock movetime infinite depth movestogo p3time -1 nan",
    ),
}
