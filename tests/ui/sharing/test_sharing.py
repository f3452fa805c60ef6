import random
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from ishiban.engine.service import Engine
from ishiban.records.formats.links.fragments import shared_fragment
from ishiban.records.model.marks import Mark, Shape
from ishiban.records.model.players import Player
from ishiban.records.model.record import ROOT, Record
from ishiban.ui.board.events import Command
from ishiban.ui.core.effects import Copy, Download
from ishiban.ui.core.words import words_for
from ishiban.ui.sharing.look import Look, picture_svg
from ishiban.ui.sharing.pictures import Animated, DownloadGif, StopGif
from ishiban.ui.sharing.stepper import frame_code, stepper_html
from tests.records.trees import line, match_of, played
from tests.ui.harness import Tab

EN = words_for("en")
HOSTILE = ["</script><img src=x onerror=alert(1)>", "\"'&amp;<!--\t\t]]>", "\u202eجيد\x00\ud800"]
GAME = "rules=yavalath&moves=e5,a1,e6,a3,e8,a5,e7"


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], {}, ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= dict(attributes)

    def handle_data(self, data):
        self.text += data


def annotated(text):
    label = Mark(Shape.LABEL, (0,), text="<\"'")
    record = line("yavalath", "e5 d4").commented(1, text).marked(1, [label])
    return match_of(record, name=text).seated([Player(name=text), Player()])


@pytest.mark.parametrize("text", HOSTILE)
def test_users_text_stays_text_in_every_output(text):
    shown = text.replace("\x00\ud800", "\ufffd\ufffd").removeprefix("\u202e")
    svg = ElementTree.fromstring(picture_svg(annotated(text), 1, Look(), EN).encode())
    assert shown in svg[0].text and "<\"'" in svg.itertext()
    html, plain = (stepper_html(annotated(it), 1, Look(), "", EN) for it in (text, "plain"))
    assert Parsed(html).tags == Parsed(plain).tags and shown in Parsed(html).text
    assert html.count("</script") == 1 and "<!--" not in html
    snippet = Parsed(frame_code(html, text, inline=True))
    assert snippet.tags == ["iframe"] and snippet.attributes["srcdoc"] == html.strip()


def longest(rules, moves):
    games = (played(rules, seed) for seed in range(500))
    whole = next(game for game in games if len(game.nodes) > moves)
    return match_of(Record.new(whole.game).extended(ROOT, whole.moves_to(moves))[0])


@pytest.mark.parametrize(
    ("rules", "moves", "limit"), [("yavalath", 30, 60_000), ("edgecut-26", 100, 200_000)]
)
def test_the_self_contained_game_is_small(rules, moves, limit):
    html = stepper_html(longest(rules, moves), ROOT, Look(numbers=rules == "yavalath"), "", EN)
    assert len(frame_code(html, rules, inline=True).encode()) < limit


def picture(tab):
    return tab.act("picture", "svg").last(Download).text


def test_a_picture_is_clean_unless_asked_otherwise():
    tab = Tab("rules=yavalath&moves=e5,a1,e6,a3,e8").act("analyse").act("share")
    assert "pill" in tab.send(Engine().solve(replace(tab.request, nodes=200))).html
    clean = picture(tab.act("pictures", "5")).partition("</style>")[2]
    assert "cell-name" in clean and not any(kind in clean for kind in ("pill", "number", "star"))
    for name in ("numbers=on", "aids=on", "coordinates=", "dark=on"):
        tab.act("look", name)
    style, _, drawing = picture(tab).partition("</style>")
    assert "number" in drawing and "star" in drawing and "cell-name" not in drawing
    assert "#414b57" in style and "var(" not in style


def test_a_game_in_play_offers_neither_aids_nor_the_engine():
    html = Tab("rules=yavalath&moves=e5").act("share").act("pictures", "1").html
    assert 'name="numbers"' in html and 'name="aids"' not in html and '"compose"' not in html


def test_a_picture_can_show_just_the_part_in_view():
    tab = Tab("rules=edgecut-12").send(Command("zoom-in")).act("share").act("pictures", "0")
    assert 'viewBox="0 0 12 12"' in picture(tab)
    assert ' 8 8"' in picture(tab.act("look", "window=on"))


def test_an_animation_has_a_frame_for_each_position_and_stops_with_its_dialog():
    tab = Tab(GAME).act("share").act("pictures", "2").act("picture", "gif")
    gif = tab.last(DownloadGif)
    assert [gif.frame(at).count('class="stone ') for at in range(len(gif.delays))] == [*range(8)]
    assert 'value="0.50"' in tab.send(Animated(gif.number, 0.5)).html
    assert tab.act("close").send(Animated(gif.number, 0.6)).last(StopGif).number == gif.number


def test_the_embed_code_loads_lazily_and_opens_where_the_author_chose():
    tab = Tab(GAME, address="https://example.org/").act("share").act("embedding", "3")
    for choice, moves in (("", ""), ("viewed", "e5 a1 e6")):
        html = tab.act("opens-at", f"opens={choice}").html
        code = Parsed(html[html.rindex("<input") :]).attributes["value"]
        frame = Parsed(code).attributes
        assert frame["loading"] == "lazy" and frame["src"].endswith("&embed=1")
        assert Tab(frame["src"].partition("#")[2]).moves == moves
    assert "srcdoc=" in tab.act("stepper", "snippet").last(Copy).text


@pytest.mark.parametrize(("size", "said"), [(2000, "some chats cut"), (60_000, "too large for")])
def test_a_link_that_is_too_long_says_so(size, said):
    noise = random.Random(1).randbytes(size).hex()
    tab = Tab().drop(f'[Rules "yavalath"] e5 {{{noise}}}'.encode())
    assert said in tab.act("share").html
    assert noise in tab.act("save-record").last(Download).text


def composed(link, node):
    tab = Tab(link).act("analyse").act("share").act("compose", str(node))
    return tab.send(Engine().solve(replace(tab.request, within=5)))


def test_a_puzzle_of_one_s_own_plays_from_its_link():
    author = composed("rules=yavalath&moves=e5,a1,e6,a3,e8,a5", 6)
    assert "White wins at once" in author.html
    solver = Tab(f"puzzle={author.state.dialog.puzzle_id}")
    assert (solver.moves, solver.requests) == ("e5 a1 e6 a3 e8 a5", [])
    assert solver.type("e7").state.scene.position.winner == 0


def test_a_position_with_no_forced_win_is_no_puzzle():
    tab = composed("rules=yavalath&moves=e5", 1)
    assert "Black has no forced win within 5 moves" in tab.html and "puzzle=" not in tab.html


@pytest.mark.parametrize("moves", ["e5 a1 e6", "e5 a1 e6 resign", "e5 a1 e6 a3 e7"])
def test_a_puzzle_link_that_shows_no_win_is_refused(moves):
    assert "not sound" in Tab(f"puzzle={shared_fragment(line('yavalath', moves), 2)}").alert
