"""A phone: aiming, panning, pinching and confirming, with nothing played by accident."""

from playwright.sync_api import expect

from tests.browser.board_hands import Hands
from tests.browser.support import axe_violations, moves_shown

CONFIRM = '[data-board="confirm"]'


def assert_all_fits(page):
    size = page.viewport_size
    for selector in (".status", ".board-surface", ".board-inset", CONFIRM):
        box = page.locator(selector).bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= size["width"], selector
        assert box["y"] >= 0 and box["y"] + box["height"] <= size["height"], selector
    for button in page.locator(".board-controls button").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 40
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def test_a_move_on_the_largest_board(open_app):
    page = open_app("#rules=edgecut-34&moves=ab30-ab31", phone=True, language="ja")
    hands = Hands(page)
    expect(page.get_by_text("盤をタップすると拡大します")).to_be_visible()
    page.set_viewport_size({"width": 390, "height": 844})
    frame = page.locator(".board-surface").bounding_box()

    hands.tap("h8")
    assert hands.cell_width() >= 24
    assert not page.locator(".selection").count(), "the first tap only aims"
    expect(page.locator(".signpost.last")).to_be_visible()
    hands.tap("h8")
    hands.tap("h9")
    expect(page.locator(".board-hint")).to_have_text("h8-h9")
    assert page.locator(".board-surface").bounding_box() == frame
    assert_all_fits(page)
    assert axe_violations(page) == []
    page.tap('[data-board="cancel"]')
    expect(page.locator(CONFIRM)).to_be_disabled()
    hands.tap("h8")
    hands.tap("i8")
    assert moves_shown(page) == ["ab30-ab31"]

    page.set_viewport_size({"width": 750, "height": 390})
    assert_all_fits(page)
    assert hands.cell_width() >= 24
    place = hands.at("h8")
    page.tap(CONFIRM)
    expect(page.locator("main")).to_have_attribute("data-moves", "ab30-ab31 h8-i8")
    assert hands.at("h8") == place, "the close-up stays for the next move"

    inset = page.locator(".board-inset").bounding_box()
    page.touchscreen.tap(inset["x"] + inset["width"] * 0.8, inset["y"] + inset["height"] * 0.2)
    expect(page.locator(".signpost.last")).to_be_visible()
    page.tap(".board-tools .board-last")
    expect(page.locator(".signpost.last")).to_have_count(0)
    page.tap('[data-board="fit"]')
    expect(page.locator(".board.zoomed")).to_have_count(0)


def test_fingers_that_miss_play_nothing(open_app):
    page = open_app("#rules=edgecut-34", phone=True)
    hands = Hands(page)

    (x, y), whole = hands.at("q17"), hands.cell_width()
    hands.touch("Start", (x - 20, y), (x + 20, y))
    hands.touch("Move", (x - 40, y), (x + 40, y))
    hands.touch("Move", (x - 80, y), (x + 80, y))
    hands.touch("End", (x - 80, y))
    hands.touch("End")
    hands.settle()
    assert 3.8 < hands.cell_width() / whole < 4.2
    assert page.evaluate("visualViewport.scale") == 1

    x, y = hands.at("q17")
    hands.touch("Start", (x, y))
    for step in (20, 40, 60):
        hands.touch("Move", (x + step, y - step))
    hands.touch("End")
    hands.settle()
    assert [round(a - b) for a, b in zip(hands.at("q17"), (x, y), strict=True)] == [60, -60]
    assert not page.locator(".selection").count()
    assert page.evaluate("scrollY") == 0

    hands.tap("q17")
    hands.double_tap("q16")
    expect(page.locator(CONFIRM)).to_be_enabled()
    assert moves_shown(page) == []

    box = page.locator(CONFIRM).bounding_box()
    hands.touch("Start", (box["x"] + 20, box["y"] + 20))
    page.wait_for_timeout(2000)
    assert moves_shown(page) == []
    hands.touch("End")
    expect(page.locator("main")).to_have_attribute("data-moves", "q16-q17")

    hands.open("rules=yavalath&moves=e5")
    frame = page.locator(".board-surface").bounding_box()
    hands.touch("Start", hands.at("c3"))
    page.evaluate("document.querySelector('[data-action=undo]').click()")
    expect(page.locator("main")).to_have_attribute("data-moves", "")
    hands.touch("End")
    page.wait_for_timeout(400)
    assert moves_shown(page) == [], "the position changed under the finger"
    hands.tap("c3")
    hands.tap("c3")
    expect(page.get_by_role("alert")).to_contain_text("c3")
    assert moves_shown(page) == ["c3"]
    assert page.locator(".board-surface").bounding_box() == frame
