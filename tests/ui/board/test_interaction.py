import random
from dataclasses import replace

import pytest

from ishiban.ui.board import BoardState, Pick, Play, refreshed
from ishiban.ui.board.descriptor import surface_of
from ishiban.ui.board.events import (
    Activate,
    Command,
    Drag,
    Hover,
    LetGo,
    Locate,
    Pointer,
    Slide,
    Tap,
)
from ishiban.ui.board.keys import DIRECTIONS
from ishiban.ui.board.live import board_view
from ishiban.ui.core.phrase import Phrase
from ishiban.ui.core.words import words_for
from ishiban.ui.games.edgecut.surface import BadChoice
from tests.board_support import PHONE_PIXELS, Player, cell_named, scene_of

SAY = words_for("en").of


def plays(player, text):
    return Play(player.scene.game.parse(text))


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("rules", ["yavalath", "yavalath-compact", "yavalath-five"])
def test_a_click_plays_the_cell_under_it(rules, turned):
    player = Player(scene_of(rules), turned=turned)
    for name in player.scene.game.board.names:
        assert player.click(name) == plays(player, name)
    assert player.do(Tap((0.02, 0.02), Pointer.MOUSE, 700)) is None


def test_a_finger_confirms_only_where_yavalath_is_small():
    standard, large = Player(scene_of("yavalath")), Player(scene_of("yavalath-five"))
    assert standard.touch("e5") == plays(standard, "e5")
    assert SAY(large.touch("e5")) == "e5: confirm to play it."
    large.touch("d4")
    assert large.press("confirm") == plays(large, "d4")
    assert large.press("confirm") is None


def test_the_setting_overrules_the_device():
    careful = Player(scene_of("yavalath", "e5"), confirm="always")
    assert isinstance(careful.click("a1"), Phrase)
    assert careful.click("a1") == plays(careful, "a1")
    assert careful.click("e5") == plays(careful, "e5"), "an illegal move is refused at once"
    hasty = Player(scene_of("edgecut-8"), confirm="never")
    hasty.touch("c3")
    assert hasty.touch("c4") == plays(hasty, "c3-c4")


@pytest.mark.parametrize("name", ["a1", "q17", "ah33"])
def test_a_finger_aims_chooses_previews_and_confirms(name):
    player = Player(scene_of("edgecut-34"))
    game = player.scene.game
    assert player.touch(name) is None
    assert player.board.selection is None
    assert PHONE_PIXELS / player.board.camera.span >= 24
    player.touch(name)
    partner = game.cell_name(player.board.selection + 34)
    assert isinstance(player.touch(partner), Phrase)
    camera = player.board.camera
    assert player.press("confirm") == plays(player, f"{name}-{partner}")
    assert player.board.camera == camera


def test_choosing_stones_with_a_mouse():
    player = Player(scene_of("edgecut-8", "d4-e4"))
    assert SAY(player.click("a1")) == "a1 can swap with b1, a2."
    player.click("a1")
    assert player.board.selection is None
    player.click("a1")
    player.click("h8")
    assert player.click("h7") == plays(player, "h7-h8")
    assert player.click("d4").reason is BadChoice.SETTLED_STONE


def test_an_inward_swap_is_passed_on_to_be_refused():
    player = Player(scene_of("edgecut-8", "c6-d6"))
    player.touch("c7")
    assert player.touch("d7") == plays(player, "c7-d7")


def test_dragging_a_stone():
    player = Player(scene_of("edgecut-26"))
    start = player.at("m13")
    player.do(Drag(start, player.at("n13")))
    assert player.board.dragging
    assert player.do(Drag(start, player.at("m14"), dropped=True)) == plays(player, "m13-m14")
    player.do(Drag(start, player.at("n13")))
    player.do(Drag(start, start, dropped=True))
    assert player.board.selection == cell_named(player.scene.game, "m13")
    assert not player.board.dragging


def test_an_unsteady_click_is_still_a_click():
    def wobble(player, name):
        x, y = player.at(name)
        player.do(Drag((x, y), (x + 0.02, y)))
        return player.do(Drag((x, y), (x + 0.02, y), dropped=True))

    player = Player(scene_of("yavalath"))
    assert wobble(player, "d4") == plays(player, "d4")
    player = Player(scene_of("edgecut-8"))
    wobble(player, "c3")
    assert wobble(player, "c4") == plays(player, "c3-c4")


def test_a_long_drag_pans_and_plays_nothing():
    player = Player(scene_of("edgecut-26"))
    player.press("zoom-in", "zoom-in")
    left = player.board.camera.left
    for x in (0.55, 0.75, 0.8):
        player.do(Drag((0.5, 0.5), (x, 0.5)))
    assert player.do(Drag((0.5, 0.5), (0.8, 0.5), dropped=True)) is None
    assert player.board.camera.left < left
    assert (player.board.selection, player.board.grip) == (None, None)


def test_a_pinch_keeps_its_place_under_the_fingers():
    player = Player(scene_of("edgecut-34"))
    at = player.at("j20")
    player.do(Slide(at, at, 3))
    assert player.at("j20") == pytest.approx(at)
    player.do(Slide(at, at, 0.1))
    assert player.board.camera is None


def test_a_reply_leaves_the_view_and_is_one_press_away():
    before, after = scene_of("edgecut-34", "a1-a2"), scene_of("edgecut-34", "a1-a2 z24-z25")
    player = Player(before)
    player.touch("e5")
    player.touch("e5")
    camera = player.board.camera
    player.board, player.scene = refreshed(player.board, before, after), after
    assert (player.board.camera, player.board.selection) == (camera, None)
    assert player.board.advanced
    said = player.do(Command("last", Pointer.TOUCH, PHONE_PIXELS))
    assert SAY(said) == "Last move: z24-z25. z24, White. z25, Black."
    assert player.at("z24") == pytest.approx((0.5, 0.5), abs=0.1)
    assert not refreshed(player.board, after, before).advanced
    assert refreshed(player.board, after, scene_of("edgecut-8")).camera is None


def test_the_editor_gets_single_cells():
    player = Player(scene_of("edgecut-8", editing=True, playable=False))
    assert player.click("b1") == Pick(1)


@pytest.mark.parametrize("turned", [False, True])
def test_opposite_keys_undo_each_other_and_follow_the_screen(turned):
    surface = surface_of("yavalath", turned)
    inner = [c for c, rays in enumerate(surface.game.board.rays) if all(map(all, rays))]
    assert len(inner) == 37
    for cell in inner:
        for right, down in DIRECTIONS.values():
            there = surface.step(cell, right, down)
            assert surface.step(there, -right, -down) == cell
            (x, y), (new_x, new_y) = surface.centre(cell), surface.centre(there)
            assert not right or (new_x - x) * right > 0
            assert not down or (new_y - y) * down > 0


def test_the_cursor_stops_at_edges_and_stays_in_view():
    player = Player(scene_of("edgecut-34"))
    player.press("zoom-in", "zoom-in", "row-end", "right", *["page-up"] * 5)
    assert player.cursor == "ah34"
    assert all(0 < share < 1 for share in player.at("ah34"))
    player.press("next")
    assert player.cursor == "a1"
    player.press("previous")
    assert player.cursor == "ag33"
    assert player.press("choose", "up", "choose") == plays(player, "ag33-ag34")


def test_questions_are_answered():
    player = Player(scene_of("yavalath", "e1 a1 e2 a3 e4"))
    assert SAY(player.press("row")) == "e1 to e2, White. e3, empty. e4, White. e5 to e9, empty."
    assert SAY(player.press("moves")) == "You may play e5."
    assert "e3" not in SAY(player.press("threats"))
    player.scene = replace(player.scene, aids=True)
    assert SAY(player.press("threats")) == (
        "Black must block at e3. White wins at e3. Black loses at a2."
    )


def test_the_cursor_on_a_partner_says_what_the_swap_would_do():
    player = Player(scene_of("edgecut-8", aids=True))
    assert SAY(player.press("choose", "right")) == "Crosscuts: breaks 6, creates 0."


def random_event(chance):
    def point():
        return chance.uniform(-0.1, 1.1), chance.uniform(-0.1, 1.1)

    names = [*DIRECTIONS, "choose", "confirm", "cancel", "last", "zoom-in", "fit", "next", "row"]
    start = point()
    near = start[0] + chance.uniform(-0.1, 0.1), start[1] + chance.uniform(-0.1, 0.1)
    return chance.choice(
        [
            Tap(start, chance.choice(list(Pointer)), chance.uniform(100, 900)),
            Hover(start),
            Drag(start, near, chance.random() < 0.5),
            LetGo(),
            Slide(start, point(), chance.uniform(0.3, 3)),
            Locate(start, PHONE_PIXELS),
            Activate(chance.randrange(200)),
            Command(chance.choice(names)),
        ]
    )


@pytest.mark.parametrize("playable", [False, True])
@pytest.mark.parametrize(
    "game", [("yavalath-swap", "e5 swap"), ("edgecut-12", "f6-f7 resign"), ("edgecut-12", "f6-f7")]
)
def test_any_events_leave_a_board_that_can_be_drawn(game, playable):
    chance = random.Random(1)
    scene = scene_of(*game, aids=True)
    player = Player(replace(scene, playable=playable and scene.playable))
    for _ in range(400):
        outcome = player.do(random_event(chance))
        assert player.scene.playable or not isinstance(outcome, Play)
        if camera := player.board.camera:
            assert 0 <= camera.left <= 12.001 - camera.span
            assert 0 <= camera.top <= 12.001 - camera.span
        board_view(player.scene, player.board, player.settings, words_for("ja"))
    assert player.board != BoardState()
