import random
import re
import tracemalloc
import zlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ishiban.games.refusal import Refusal
from ishiban.records.formats.links.fragments import match_fragment, read_fragment
from ishiban.records.formats.links.packing import packed, spelt, unspelt
from ishiban.records.formats.links.shared import sealed
from ishiban.records.formats.reader import read_any
from ishiban.records.model.clock import Clock
from ishiban.records.model.match import Origin
from ishiban.records.model.players import Player
from ishiban.records.model.reasons import BadLink, OverLimit
from ishiban.records.model.record import ROOT, Record
from tests.records.trees import line, main_line, match_of, matches, played, refusal, seeded, shape

SITE = "https://example.org/ishiban/#"
MATCH = match_of(line("yavalath-swap", "e5 swap d4"), name="Final")
LINK = match_fragment(MATCH, 3)
CONTENTS = unspelt(LINK[12:])


def reachable(record):
    nodes = [ROOT]
    for node in nodes:
        nodes += record[node].children
    return nodes


def raw(data):
    return sealed("R" + spelt(data), "g2")


@seeded
@given(matches(), st.binary(max_size=70), st.data())
def test_a_link_carries_the_game_and_the_move_viewed(match, extra, data):
    node = data.draw(st.sampled_from(reachable(match.record)))
    fragment = match_fragment(match, node, extra)
    opened = read_any(f"see {SITE}{fragment}です。")
    back = opened.match("new", 2**32)
    assert re.fullmatch("g2[0-9A-Za-z]+", fragment) and opened.extra == extra
    assert back.record.moves_to(opened.node) == match.record.moves_to(node)
    assert (main_line(back.record), back.position) == (main_line(match.record), match.position)
    for name in ("identity", "name", "created", "named", "study"):
        assert getattr(back, name) == getattr(match, name)
    assert back.players == tuple(p if p.level else Player(name=p.name) for p in match.players)
    assert back.clock == (match.clock and Clock(180, 2.5, match.clock.left))
    assert (back.origin, back.remote) == (Origin.LINK, {})
    if match.study:
        assert shape(back.record) == shape(match.record)
    else:
        assert not any(it.comment or it.marks for it in back.record.nodes)


@pytest.mark.parametrize(
    "words",
    [
        "the a this that move threat block forces loses wins row three four centre edge quiet now "
        "White Black must cannot only better because swap crosscut path rim race tempo mistake",
        "ここで 黒は 白は 受けるしかない 三連 を作る と 勝ち 負け 中央 の 辺 が 厳しい 好手 悪手 "
        "疑問 先手 次に 狙い 交差 解消 経路 優勢 形勢 逆転 です。 ました。 しかし 本譜",
    ],
)
def test_a_study_of_60_moves_and_20_comments_fits_in_2000_characters(words):
    chance, whole = random.Random(1), played("edgecut-26")
    record, _ = Record.new(whole.game).extended(ROOT, whole.moves_to(whole.end())[:60])
    for node in range(3, 61, 3):
        record = record.commented(node, " ".join(chance.sample(words.split(), 12)))
    study = replace(match_of(record, name="A study of the middle game"), study=True)
    assert len(SITE + match_fragment(study, ROOT)) <= 2000


def test_400_moves_on_the_largest_board_fit_in_1000_characters():
    match = replace(match_of(played("edgecut-34-ring"), "mf3k2j9a1b7c"), created=1.8e9)
    empty = replace(match, record=Record.new(match.record.game))
    start, whole = (len(match_fragment(each, ROOT)) for each in (empty, match))
    assert len(SITE) + start + 400 * (whole - start) / len(match.record.nodes) <= 1000


def test_every_cut_and_every_altered_character_is_noticed():
    for at, char in enumerate(LINK):
        assert not at or refusal(read_fragment, LINK[:at]).reason is BadLink.LINK_CUT
        for other in {"", "0", "1", "R", "z", "-", char.swapcase()} - {char}:
            altered = LINK[:at] + other + LINK[at + 1 :]
            assert isinstance(refusal(read_any, SITE + altered).reason, BadLink)


def test_any_contents_under_a_right_checksum_are_read_or_refused():
    study = replace(MATCH, record=read_any("e5 {a [%num]} (a1) d4", "yavalath").record, study=True)
    study = replace(study, clock=Clock.wound(9, 1, 2)).seated([Player(name="A"), Player.of(2)])
    link, outcomes = match_fragment(study, 2, b"x"), set()
    data = unspelt(link[12:]) if link[11] == "R" else zlib.decompress(unspelt(link[12:]), -15)
    for at in range(len(data)):
        for byte in (b"", b"\0", b"\1", b"\x7f", b"\xff"):
            try:
                opened = read_fragment(raw(data[:at] + byte + data[at + 1 :]))
                outcomes.add(bool(match_fragment(opened.match("new", 0), opened.node)))
            except Refusal:
                outcomes.add(False)
    assert outcomes == {True, False}


def test_a_later_section_is_passed_over_only_if_it_is_optional():
    assert read_fragment(raw(CONTENTS + packed([64, b"new"]))) == read_fragment(LINK)
    assert refusal(read_fragment, raw(CONTENTS + packed([40, b"new"]))).reason is BadLink.LINK_NEWER


def test_inflating_is_bounded():
    bomb = sealed("Z" + spelt(zlib.compress(bytes(2**24), 9, -15)), "g2")
    tracemalloc.start()
    reason = refusal(read_fragment, bomb).reason
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert reason is OverLimit.RECORD_TOO_LARGE and peak < 2**22


def test_a_link_that_could_not_be_read_is_not_written():
    noise = random.Random(1).randbytes(60_000).hex()
    study = replace(MATCH, record=MATCH.record.commented(1, noise), study=True)
    assert refusal(match_fragment, study, ROOT).reason is OverLimit.LINK_TOO_LARGE
