import pytest

from ishiban.records.formats.links.fragments import match_fragment, read_fragment
from ishiban.records.formats.reader import read_any
from ishiban.ui.core.routes import EMBED
from tests.study.puzzling import wins
from tests.ui.harness import Tab

SITE = "https://example.org/"


def embedded(fragment):
    return Tab(embed=f"{fragment}&embed=1", address=SITE).send(EMBED(f"{fragment}&embed=1"))


def way_in(tab):
    return tab.html.partition(f'class="way-in" href="{SITE}#')[2].partition('"')[0]


def test_a_game_opens_at_the_start_and_steps_with_no_engine_and_nothing_stored():
    tab = embedded("rules=yavalath&moves=e5,d4,c3&seats=human,ai8")
    assert tab.moves == "" and "data-embed" in tab.html and "<header" not in tab.html
    assert tab.act("step", "2").moves == "e5 d4"
    assert read_fragment(way_in(tab)).node == 2
    assert (tab.requests, tab.storage) == ([], {})


def test_a_study_shows_its_title_comments_marks_and_variations():
    text = '[Event "<i>Mine"] e5 {<b>look [%cal Ra1a3]} d4 (a1 {or this})'
    tab = embedded(match_fragment(read_any(text, "yavalath").match("id", 0), 1))
    for part in (
        "&lt;i&gt;Mine",
        "&lt;b&gt;look",
        "red-ink",
        "Red arrow from a1 to a3",
        "viewer-ways",
    ):
        assert part in tab.html
    assert tab.act("goto", "3").moves == "e5 a1"


def test_a_puzzle_is_played_and_leads_to_itself_in_the_app():
    puzzle = wins("yavalath")[0]
    tab = embedded(f"puzzle={puzzle.id}")
    assert (tab.phase, tab.requests, way_in(tab)) == ("human", [], f"puzzle={puzzle.id}")


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [("rules=yavalath&moves=e5,e5", "is already taken"), ("g20", "cut off"), ("puzzle=x", "x")],
)
def test_a_bad_link_says_why(fragment, cause):
    tab = embedded(fragment)
    assert tab.phase == "error" and cause in tab.html.partition('role="alert"')[2]
