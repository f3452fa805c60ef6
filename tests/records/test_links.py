import re
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ishiban.games.refusal import BadRules
from ishiban.records.formats.links.fragments import read_fragment, shared_fragment
from ishiban.records.formats.reader import read_any
from ishiban.records.model.clock import Clock
from ishiban.records.model.match import Origin
from ishiban.records.model.players import Kind, levels_of
from ishiban.records.model.reasons import BadLink, BadRecord
from ishiban.records.model.record import ROOT, Record
from tests.records.trees import line, main_line, played, records, refusal, seeded

SITE = "https://example.org/ishiban/"
GAME = line("yavalath-swap", "e5 swap d4")
SHARED = shared_fragment(GAME, 3)
PLAIN = "rules=yavalath-swap&moves=e5,swap,d4"
TAILS = [
    *(
        "",
        ".",
        ")",
        ").",
        "。",
        "です",
        "）です。",
        "、どうぞ",
        ">",
        '"',
        "!?",
        ",",
        "\u200b",
        "\n",
    ),
    *("%29", "%E3%80%82", "&utm_source=a.b", "?fbclid=x_1", "&amp;ref=x", " 見て"),
]


@seeded
@given(records(), st.data())
def test_a_shared_link_carries_the_line_and_the_move_viewed(record, data):
    node = data.draw(st.sampled_from(range(len(record.nodes))))
    fragment = shared_fragment(record, node)
    opened = read_fragment(fragment)
    assert re.fullmatch("[0-9A-Za-z]+", fragment)
    assert opened.record.moves_to(opened.record.end()) == record.moves_to(record.end(node))
    assert opened.record[opened.node].position == record[node].position
    assert opened.record[ROOT].position == record[ROOT].position


def test_400_moves_on_the_largest_board_fit_in_1000_characters():
    record = played("edgecut-34-ring")
    start, whole = shared_fragment(Record.new(record.game), ROOT), shared_fragment(record, ROOT)
    a_move = (len(whole) - len(start)) / record[record.end()].ply
    assert len(f"{SITE}#{start}") + 400 * a_move <= 1000


@pytest.mark.parametrize("tail", TAILS)
@pytest.mark.parametrize("fragment", [SHARED, PLAIN, "moves=e5,swap,d4&rules=yavalath-swap"])
def test_what_a_chat_app_appends_is_ignored(fragment, tail):
    assert read_fragment(fragment + tail).record == GAME
    assert read_any(f"{SITE}#{fragment}{tail}").record == GAME


@pytest.mark.parametrize("fragment", [SHARED, PLAIN])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda part: part,
        lambda part: f"\ufeff #{part}\r\n",
        lambda part: f"example.org/?fbclid=x#{part}",
        lambda part: f"file:///C:/My Games/ishiban.html#{part}",
        lambda part: f"Game #2, see <{SITE}#{part}> and tell me",
        lambda part: f"{SITE}#{part} what about h5?\n10:42\n{SITE}#rules=yavalath",
        lambda part: f"この対局（{SITE}#{part}）を見て",
        lambda part: f"[{SITE}#{part}]({SITE}#{part})",
        lambda part: f"{SITE}#{quote(part, safe='')}",
        lambda part: quote(f"{SITE}#{part}", safe=""),
        lambda part: f"https://chat.example/?u={quote(quote(f'{SITE}#{part}'))}&h=1",
        lambda part: f"{SITE}#{part.replace('&', '&amp;')}",
    ],
)
def test_a_pasted_link_is_found(fragment, wrap):
    assert read_any(wrap(fragment)).record == GAME


def test_a_shared_link_that_mail_has_wrapped_is_joined():
    assert read_any(f"{SITE}#{SHARED[:15]}\r\n{SHARED[15:]}\nBye").record == GAME


@pytest.mark.parametrize("gap", ["\n", "\r\n> "])
@pytest.mark.parametrize(
    "link",
    [
        "rules=yavalath-swap&moves=c3,swap,g1,c4,resign&seats=human,ai8&clock=180,2",
        "rules=edgecut-26&seats=ai3,human&moves=m13-n13,a1-b1,m10-m11",
    ],
)
def test_a_plain_link_that_mail_has_wrapped_anywhere_is_joined(link, gap):
    for at in range(len(link)):
        wrapped = f"Look:\n{SITE}#{link[:at]}{gap}{link[at:]}\n\nThanks"
        assert read_any(wrapped) == read_fragment(link), at


@pytest.mark.parametrize("tail", ["\nc3 is better", " c3 is better", "\n9:42", "\n- Ann", ",\nand"])
def test_words_after_a_plain_link_are_no_moves(tail):
    assert read_any(f"{SITE}#{PLAIN}{tail}").record == GAME


@pytest.mark.parametrize("tail", ["…", ",...", "&sea", ",\nc3 is better"])
def test_a_plain_link_that_may_be_cut_says_so(tail):
    assert refusal(read_any, f"{SITE}#{PLAIN}{tail}").reason is BadLink.LINK_CUT


def test_a_link_quoted_in_a_record_is_not_the_game():
    text = f'[Site "{SITE}#{SHARED}"]\na1 {{{SITE}#{PLAIN}}}'
    assert main_line(read_any(text, "yavalath").record) == "a1"


@pytest.mark.parametrize("tail", ["", ".", "です"])
def test_every_cut_of_a_shared_link_says_so(tail):
    for length in range(1, len(SHARED)):
        cut = SHARED[:length] + tail
        assert refusal(read_fragment, cut).reason is BadLink.LINK_CUT
        assert refusal(read_any, f"{SITE}#{cut}", "yavalath").reason is BadLink.LINK_CUT


@pytest.mark.parametrize("text", [SITE, SITE + "#", SITE + "#puzzle=3"])
def test_an_address_without_a_game_says_so(text):
    assert refusal(read_any, text, "yavalath").reason is BadLink.LINK_EMPTY


@pytest.mark.parametrize("fragment", [SHARED, shared_fragment(line("yavalath", ""), ROOT)])
def test_every_altered_character_of_a_shared_link_is_noticed(fragment):
    for at, char in enumerate(fragment):
        for other in {"", "0", "7", "A", "z", "-", "=", "%", char.swapcase()} - {char}:
            altered = fragment[:at] + other + fragment[at + 1 :]
            assert isinstance(refusal(read_fragment, altered).reason, BadLink)
            assert isinstance(refusal(read_any, f"{SITE}#{altered}").reason, BadLink)


def test_a_link_of_a_later_version_says_so():
    assert refusal(read_fragment, "g2" + SHARED[2:]).reason is BadLink.LINK_NEWER
    assert refusal(read_fragment, "g3" + SHARED[2:]).reason is BadLink.LINK_NEWER


@pytest.mark.parametrize(
    "anchor",
    ["", "#", "main", "game", "rules", "puzzle=y01&embed=1", "puzzle=y0" + "1" * 30, "a=b"],
)
def test_other_anchors_are_no_links(anchor):
    assert read_fragment(anchor) is None


def test_a_plain_link_gives_seats_and_opens_at_its_last_move():
    opened = read_fragment("#from=%26rules%3Dx&RULES=Yavalath-3P&seats=human,AI8,ai1&moves=e5,d4")
    assert (levels_of(opened.players), opened.node) == ((0, 8, 1), 2)
    assert levels_of(read_fragment("rules=edgecut-8&moves=&seats=").players) == (0, 0)


@pytest.mark.parametrize(
    "moves", ["e5+swap+d4", "e5%20swap%20d4", "e5, swap, d4", "ｅ５、スワップ、ｄ４"]
)
def test_a_plain_link_takes_moves_as_a_record_does(moves):
    assert read_any(f"{SITE}#rules=yavalath-swap&moves={moves}").record == GAME


@pytest.mark.parametrize("last", ["スワップ", "スワップ。", quote("スワップ"), "スワップです"])
def test_a_japanese_last_move_is_not_taken_for_debris(last):
    for comma in ",、 ":
        opened = read_fragment(f"rules=yavalath-swap&moves=e5{comma}{last}")
        assert main_line(opened.record) == "e5 swap"


@pytest.mark.parametrize("gap", [" ", "%20", "+", "_"])
def test_a_plain_link_takes_a_set_up(gap):
    position = f"4/5/6/3w3/6/5/rrr1{gap}b{gap}-r"
    opened = read_any(f"{SITE}#rules=yavalath-compact-3p&position={position}&moves=a1")
    assert (opened.record.setup, main_line(opened.record)) == ("4/5/6/3w3/6/5/rrr1 b -r", "a1")


@pytest.mark.parametrize(
    ("fragment", "reason"),
    [
        ("moves=e5", BadLink.LINK_NO_RULES),
        ("rules=yava", BadRules.UNKNOWN_RULES),
        ("rules=yavalath&rules=edgecut-8", BadRecord.GIVEN_TWICE),
        ("rules=yavalath&seats=human,ai9", BadLink.UNKNOWN_SEAT),
        ("rules=yavalath&seats=human", BadLink.SEAT_COUNT),
        ("rules=yavalath&clock=0,2", BadLink.BAD_CLOCK),
        ("rules=yavalath&clock=3min", BadLink.BAD_CLOCK),
        ("rules=yavalath&clock=180,2,1", BadLink.BAD_CLOCK),
        ("rules=yavalath&moves=e5&ply=2", BadLink.BAD_PLY),
        ("rules=yavalath&moves=e5,e5", BadRecord.BAD_MOVE),
        ("rules=yavalath&moves=e5,d", BadRecord.BAD_MOVE),
        ("rules=yavalath&moves=e5,え", BadRecord.BAD_MOVE),
        ("rules=yavalath&moves=e5 xx d4", BadRecord.BAD_MOVE),
        ("rules=edgecut-8&moves=a1-", BadRecord.BAD_MOVE),
    ],
)
def test_a_bad_plain_link_names_its_fault(fragment, reason):
    assert refusal(read_fragment, fragment).reason is reason


def test_a_plain_link_takes_a_clock_and_seats_elsewhere():
    opened = read_fragment("rules=yavalath-3p&seats=human,live,ai3&clock=180,2).")
    match = opened.match("new", 50.0)
    assert [player.kind for player in match.players] == [Kind.LOCAL, Kind.REMOTE, Kind.COMPUTER]
    assert (match.id, match.created, match.clock) == ("new", 50.0, Clock.wound(180, 2, 3))
    assert opened.live and not read_fragment("rules=yavalath&seats=friend,human").live


@pytest.mark.parametrize(
    ("fragment", "origin"),
    [
        ("rules=yavalath&seats=human,ai8", Origin.PLAYED),
        ("rules=yavalath&moves=e5,resign&seats=human,ai8", Origin.LINK),
        ("rules=yavalath-compact&position=4/5/6/3w3/6/5/4_b", Origin.LINK),
        (shared_fragment(line("yavalath", ""), ROOT), Origin.LINK),
    ],
)
def test_only_a_link_to_the_empty_board_starts_a_game_played_here(fragment, origin):
    assert read_fragment(fragment).match("new", 0.0).origin is origin


@pytest.mark.parametrize(
    ("fragment", "node", "embed"),
    [
        (f"{PLAIN}&embed=1", 0, True),
        (f"embed=1&{PLAIN}&ply=2", 2, True),
        (f"{PLAIN}&ply=1&embed=0", 1, False),
        (f"{SHARED}&embed=1", 3, True),
    ],
)
def test_an_embed_opens_at_the_start_or_at_a_chosen_move(fragment, node, embed):
    opened = read_fragment(fragment)
    assert (opened.record, opened.node, opened.embed) == (GAME, node, embed)


def test_a_shared_link_carries_a_resignation_out_of_turn():
    record = line("yavalath-3p", "e5 resign-red resign-white")
    assert read_fragment(shared_fragment(record, 3)).record == record
