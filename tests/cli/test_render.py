from xml.etree import ElementTree

import pytest

from ishiban.cli.main import main

LINK = "#rules=yavalath&moves=e5,d4,c3"


@pytest.fixture
def render(tmp_path):
    def render(source, name, *options):
        assert main(["render", source, "-o", str(tmp_path / name), *options]) == 0
        return (tmp_path / name).read_text("utf-8")

    return render


def test_a_picture_shows_the_end_or_the_move_asked_for(render, tmp_path):
    record = tmp_path / "game.txt"
    record.write_text('[Rules "yavalath"][Event "Mine"] e5 {[%lbl Ga1:Z]} d4')
    svg = render(str(record), "a.svg", "--ply", "1")
    assert {"Mine", "Z"} <= set(ElementTree.fromstring(svg).itertext())
    assert (svg.count('class="stone '), render(LINK, "b.SVG").count('class="stone ')) == (1, 3)
    assert 'viewBox="2 2 6 6"' in render("#rules=edgecut-10", "c.svg", "--view", "c3-h8")


def test_the_html_starts_at_the_start_and_links_only_to_a_named_site(render):
    alone = render(LINK, "a.html", "--language", "ja")
    assert "[start, frames] = [0," in alone and "http" not in alone.replace("http-equiv", "")
    assert 'href="https://example.org/#g2' in render(
        LINK, "b.html", "--public-url", "https://example.org/"
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([LINK, "-o", "a.png"], ".svg or .html"),
        ([LINK, "-o", "missing/a.svg"], "cannot write"),
        ([LINK, "-o", "a.svg", "--ply", "4"], "from 0 to 3"),
        ([LINK, "-o", "a.svg", "--view", "a1-c3"], "Edgecut board"),
        ([f"{LINK},e5", "-o", "a.svg"], "is taken"),
    ],
)
def test_bad_input_gives_one_line_and_writes_nothing(
    arguments, cause, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    assert main(["render", *arguments]) == 2
    (said,) = capsys.readouterr().err.splitlines()
    assert cause in said and not any(tmp_path.iterdir())


def test_a_picture_tells_of_a_resignation_at_that_move_only(render):
    assert "Black resigned" in render(f"{LINK},resign", "a.svg")
    assert "resigned" not in render(f"{LINK},resign", "b.svg", "--ply", "3")
