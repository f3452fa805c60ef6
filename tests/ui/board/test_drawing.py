import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.games.game import play
from ishiban.games.position import BLACK, RESIGN, WHITE
from ishiban.games.refusal import Refusal
from ishiban.games.square import colour_bits
from ishiban.ui.board import BoardState, aids_legend, picture, thumbnail
from ishiban.ui.board.export import standalone_svg
from ishiban.ui.board.live import board_view
from ishiban.ui.core.markup import Element, to_html
from ishiban.ui.core.scene import Mark, MarkKind, Scene
from ishiban.ui.core.settings import Settings
from ishiban.ui.core.words import words_for
from ishiban.ui.games.edgecut.chains import chain_path
from tests.board_support import Player, scene_of
from tests.support import random_game

EN, JA = words_for("en"), words_for("ja")


def walk(element):
    yield element
    for child in element.children:
        if isinstance(child, Element):
            yield from walk(child)


def of_class(element, name):
    return [e for e in walk(element) if name in e.attributes.get("class", "").split()]


def values(element, attribute):
    return [e.attributes[attribute] for e in walk(element) if attribute in e.attributes]


def live(scene, **settings):
    return board_view(scene, BoardState(), Settings(**settings), EN)


def seen_by(player):
    return board_view(player.scene, player.board, player.settings, EN)


@pytest.mark.parametrize("rules", RULES_NAMES)
def test_every_board_is_one_tab_stop_with_its_cursor_in_the_grid(rules):
    player = Player(scene_of(rules, aids=True), numbers=True)
    for key in ("cancel", "row-end", "page-up", "next", "previous", "row-start"):
        player.press(key)
        view = seen_by(player)
        assert values(view, "tabindex").count("0") == 1
        assert values(view, "id").count(*values(view, "aria-activedescendant")) == 1
    assert not values(view, "style")


def test_only_the_live_board_has_cells_to_play():
    scene = scene_of("yavalath", "e5")
    assert values(live(scene, turned=True), "data-cell") == list(scene.game.board.names)
    assert not values(picture(scene, Settings(), EN), "data-cell")


def test_labels_are_terse_and_keep_the_aids_to_those_who_asked():
    scene = scene_of("yavalath", "e1 a1 e2 a3 e4")
    assert {"e4, white, last move", "e3, empty"} <= {*values(live(scene), "aria-label")}
    aided = board_view(replace(scene, aids=True), BoardState(), Settings(), JA)
    assert {"e3、空き、防ぐ必要あり", "a2、空き、置くと負け"} <= {*values(aided, "aria-label")}
    assert aids_legend(scene, EN) is None


def test_a_large_board_offers_a_window_of_cells():
    player = Player(scene_of("edgecut-34"))
    player.press("choose")
    view = seen_by(player)
    assert values(view, "role").count("gridcell") == 64
    assert {"q17, black, selected", "q18, white, can swap"} <= {*values(view, "aria-label")}


@pytest.mark.parametrize("colour", [BLACK, WHITE])
def test_chains_join_exactly_the_stones_that_connect(colour):
    game = game_named("edgecut-12")
    stones = random_game(game, 2)[1][15].stones
    covered, joined = set(), set()
    for x, y, axis, length in re.findall(
        r"M(\d+)\.5 (\d+)\.5([hv])(-?\d+)", chain_path(12, colour_bits(stones, colour), colour)
    ):
        steps = range(min(0, int(length)), max(0, int(length)) + 1)
        places = [(int(x) + s, int(y)) if axis == "h" else (int(x), int(y) + s) for s in steps]
        cells = sorted((11 - b) * 12 + a for a, b in places if 0 <= a < 12 and 0 <= b < 12)
        covered |= {*cells}
        joined |= {(a, b) for a in cells for b in cells if b in game.board.neighbours(a)}
    assert covered == {cell for cell in range(144) if stones[cell] == colour}
    assert joined == {(a, b) for a in covered for b in game.board.neighbours(a) if b in covered}


def stones_drawn(view):
    (window,) = of_class(view, "window")
    black = [path for path in of_class(window, "chain") if "black" in path.attributes["class"]]
    return "".join(path.attributes["d"] for path in black)


def test_a_close_up_draws_the_rows_in_view_and_few_more():
    player = Player(scene_of("edgecut-34"))
    player.touch("h8")
    (window,) = of_class(seen_by(player), "window")
    paths = "".join(path.attributes["d"] for path in of_class(window, "lone"))
    rows = {34 - int(y) for y in re.findall(r" (\d+)\.5h0", paths)}
    assert {*range(2, 15)} <= rows <= {*range(1, 17)}


def test_a_pending_swap_is_previewed_with_what_it_breaks_and_creates():
    player = Player(scene_of("edgecut-8", "c6-d6", aids=True))
    player.touch("c5")
    player.touch("d5")
    view, made = seen_by(player), live(scene_of("edgecut-8", "c6-d6 c5-d5"))
    assert stones_drawn(view) == stones_drawn(made)
    assert values(*of_class(view, "broken"), "d")[0].count("M") == 2 * 3
    assert values(*of_class(view, "created"), "d")[0].count("M") == 1


@pytest.mark.parametrize(
    ("rules", "limit"), [("edgecut-8", "M0.838 4a3.162 3.162"), ("edgecut-8-ring", "M1 1h6")]
)
def test_an_inward_swap_shows_the_line_that_forbids_it(rules, limit):
    scene = scene_of(rules, "c6-d6")
    with pytest.raises(Refusal) as refused:
        play(scene.game, scene.position, scene.game.parse("c7-d7"))
    (forbidden,) = of_class(live(replace(scene, refusal=refused.value)), "forbidden")
    assert forbidden.attributes["d"].startswith(limit)


def test_a_coming_move_slides_over_a_drawing_that_is_left_as_it_was():
    before, after = scene_of("edgecut-34", "c3-c4"), scene_of("edgecut-34", "c3-c4 q17-r17")
    resting = live(before)
    hurried = board_view(before, BoardState(), Settings(), EN, coming=after)
    (drawing, _), (same, motion) = (view.children[0].children for view in (resting, hurried))
    assert same is drawing
    assert of_class(motion, "ahead")
    assert not of_class(resting, "sliding")
    assert values(motion, "cx") == ["16.5", "17.5"]
    assert values(hurried, "data-stamp") == values(live(after), "data-stamp")


def test_a_reply_out_of_view_gets_an_arrow():
    player = Player(scene_of("edgecut-34", "z30-z31"))
    player.touch("c3")
    assert of_class(seen_by(player), "signpost")
    player.press("last")
    assert not of_class(seen_by(player), "signpost")


@pytest.mark.parametrize("rules", ["yavalath-swap", "yavalath-five-3p", "edgecut-12"])
def test_an_export_is_a_file_with_its_own_colours(rules):
    game = game_named(rules)
    moves, positions = random_game(game, 1)
    pointed = (*moves[:2], RESIGN, game.move_codes - 1 if game.family == "yavalath" else 0)
    marks = tuple(Mark(kind, move, "<&") for kind in MarkKind for move in pointed)
    scene = Scene(game, positions[-1], tuple(moves), aids=True, marks=marks, spotlight=(0, 1))
    text = standalone_svg(scene, Settings(numbers=True), JA)
    style = ElementTree.fromstring(text).find("{http://www.w3.org/2000/svg}style").text
    assert "#f8f5ec" in style
    assert "var(" not in style and "light-dark" not in style
    assert "verdict" in text and "data-cell" not in text


def test_a_thumbnail_is_a_few_elements():
    for rules in ("yavalath-five-3p", "edgecut-34"):
        game = game_named(rules)
        start, later = (thumbnail(game, p.stones) for p in random_game(game, 1)[1][:6:5])
        assert to_html(start) != to_html(later)
        assert len(list(walk(later))) <= 6
