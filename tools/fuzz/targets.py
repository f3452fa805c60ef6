"""What is fuzzed. A target may raise Refusal; any other error is a find."""

import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from queue import SimpleQueue

from ishiban.cli.ugi import Session
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.games.refusal import Refusal
from ishiban.records.formats.backup import is_backup, merge_games, merge_progress, read_backup
from ishiban.records.formats.decoding import decode
from ishiban.records.formats.file_name import file_name
from ishiban.records.formats.links.fragments import match_fragment, read_fragment, shared_fragment
from ishiban.records.formats.links.packing import spelt, unspelt
from ishiban.records.formats.links.shared import sealed
from ishiban.records.formats.opened import Opened
from ishiban.records.formats.reader import read_all, read_any, read_xy
from ishiban.records.formats.saves import read_save, read_summary, write_save
from ishiban.records.formats.text.exchange import write_match
from ishiban.records.formats.text.pgn import write_record
from ishiban.records.formats.text.tokens import read_moves
from ishiban.records.model.draft import Partial
from ishiban.records.model.reasons import OverLimit
from ishiban.ui.core.state import State
from ishiban.ui.importing.preview import previewed
from tools.toolchain import ROOT

_FIXTURES = ROOT / "tests" / "fixtures"
_RULES = ("yavalath-swap", "yavalath-compact-3p", "edgecut-6")


def record(data: bytes) -> None:
    text, rules = decode(data), _RULES[len(data) % len(_RULES)]
    _check_games(text, rules)
    read_moves(game_named(rules), text)


def foreign(data: bytes) -> None:
    text = data.decode(errors="replace")
    _check_games(text, None)
    _check_every_format(read_xy(text))


def _check_games(text: str, rules: str | None) -> None:
    for game in read_all(text, rules):
        if isinstance(game, Refusal):
            assert "\n" not in str(game), "a message spans two lines"
        if isinstance(game, Partial):
            _check_every_format(Opened.of(game.record))
        elif isinstance(game, Opened):
            _check_every_format(game)


def log(data: bytes) -> None:
    if screen := previewed(State(), data.decode(errors="replace"), None):
        legal = [each.refusal is None for each in screen.found]
        assert legal == sorted(legal, reverse=True), "an illegal reading comes before a legal one"
        _check_every_format(Opened.of(screen.game))


def link(data: bytes) -> None:
    text = data.decode(errors="replace")
    # No mutation would guess a checksum, so the contents are also tried under a right one.
    contents = re.sub("[^0-9A-Za-z]", "", text)
    for fragment in (text.partition("#")[2], sealed(contents, "g1")):
        opened = None
        with suppress(Refusal):
            opened = read_fragment(fragment)
        if opened:
            _check_every_format(opened)
    read_any(text)


def packed(data: bytes) -> None:
    """The bytes inside a `g2` link, under a right checksum."""
    if opened := read_fragment(sealed("R" + spelt(data), "g2")):
        _check_every_format(opened)


def _unpacked(address: bytes) -> bytes:
    fragment = address.decode().strip().partition("#")[2]
    data = unspelt(fragment[12:])
    return zlib.decompress(data, -15) if fragment[11] == "Z" else data


def save(data: bytes) -> None:
    text = data.decode(errors="replace")
    entries: tuple[str, ...] = (text,)
    if is_backup(text):
        backup = read_backup(text)
        merge_progress(backup.progress, backup.settings)
        entries = backup.games
    original = _fixture("save.json")[0].decode()
    held = {read_summary(original).id: original}
    held |= merge_games(held, entries)
    assert merge_games(held, entries).keys() <= held.keys(), "restoring twice made a duplicate"
    for entry in entries:
        match = read_save(entry)
        file_name(match).encode()
        _check_every_format(Opened.saved(match))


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
    text, match = write_record(game), opened.match("fuzz", 0.0)
    try:
        from_text = read_any(decode(text.encode())).record
        from_save = read_save(write_save(match)).record
        from_link = read_any(shared_fragment(game, opened.node))
        exported = read_any(write_match(match)).record
        shared = read_any(match_fragment(match, opened.node))
    except Refusal as refusal:
        if isinstance(refusal.reason, OverLimit):
            return
        raise AssertionError("our own output was refused") from refusal
    assert exported[exported.end()].position == game[game.end()].position
    assert shared.record[shared.node].position == game[opened.node].position
    assert write_record(from_text) == text
    assert write_save(replace(match, record=from_save)) == write_save(match)
    assert from_link.record[from_link.node].position == game[opened.node].position


def _fixture(pattern: str, release: str = "*") -> list[bytes]:
    return [path.read_bytes() for path in sorted(_FIXTURES.glob(f"{release}/{pattern}"))]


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
            b"3. White c3  4. Black resigns\n2. d4\n1. e5",
            b'[Result "0-1"]\n1. a1 b2; 2. c3\n1... d4\n\nGame 2\n1. a2 b3\nWhite lost on time',
            b'[White "A"]\n[FEN "4/5/6/3w3/6/5/4 b"]\n1... a1 b1 2. c1\nA wins by resignation',
        ],
        f'{_MOVES} {_SETUP} [Rules [Setup "] {{ }} ｛ ( ) \\u000d \\ud800 1. 1手目 1-0 wins '
        "2. 1... ; // White Red 白 resigned ● ○ [Result [FEN 1/2-1/2 まで2手で 勝ち Draw B+R",
    ),
    "foreign": Target(
        foreign,
        [
            b"game=a/Yavalath.lud\nPlayers/2 Players\nMove=[Move:mover=1,from=43,to=43,actions="
            b"[Add:to=43,what=1]]\nMove=[Move:mover=2,actions=[Forfeit:player=P2]]\nwinner=1\n",
            b'{"game":"yavalath","numplayers":3,"gameover":true,"winner":[1,3],"stack":[{},'
            b'{"lastmove":"e5","board":{"value":[["e5",1]]}},{"lastmove":"resign"}]}',
            b"[5/6/7/8/9/8/7/6/5 w]\r\n1. G7 G7 2. F5 I9 ",
            b"Title\n44\n74\n08\n",
        ],
        f'{_MOVES} [Swap: [Pass: mover=3 Board Size/4x4 endtype=x "pass" "draw" null [] 4w4',
    ),
    "log": Target(
        log,
        [
            b"10:02 Bob concedes\n10:01 R2 plays D4\nBob swaps\n10:00 R2 plays E5",
            "太郎がC3とC4を入れ替えました\n花子がA1とB1を入れ替えました\n白 投了".encode(),
            b"Ann (0, -1)\nBob (2, 2)\n44",
        ],
        f"{_MOVES} AH34 White 黒 wins ago not 時間切れ (1,2) https://",
    ),
    "packed": Target(packed, list(map(_unpacked, _fixture("shared-link*", "2.0"))), "yavalath"),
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
