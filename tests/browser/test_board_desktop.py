"""The board by mouse, by keyboard alone, and in colours that the browser forces."""

from playwright.sync_api import expect

from tests.browser.board_hands import Hands
from tests.browser.support import axe_violations, moves_shown, wait_for_state

COVERED_CELLS = """(cells) => cells.filter((cell) => {
    const box = cell.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return !cell.contains(top);
}).map((cell) => cell.dataset.cell)"""


def spoken(page):
    return page.locator("[data-speech] > *").last


def test_the_mouse_clicks_and_drags(open_app):
    page = open_app("#rules=edgecut-34")
    hands, mouse, main = Hands(page), page.mouse, page.locator("main")

    def drag(start, end):
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=4)
        hands.settle()
        mouse.up()

    mouse.click(*hands.at("c3"))
    expect(page.locator(".partners")).to_be_visible()
    mouse.click(*hands.at("c4"))
    expect(main).to_have_attribute("data-moves", "c3-c4")
    drag(hands.at("ah34"), hands.at("ag34"))
    expect(main).to_have_attribute("data-moves", "c3-c4 ag34-ah34")
    drag(hands.at("q17"), hands.at("w17"))
    assert len(moves_shown(page)) == 2

    width, place = hands.cell_width(), hands.at("k20")
    mouse.move(*place)
    page.keyboard.down("Control")
    mouse.wheel(0, -200)
    page.keyboard.up("Control")
    expect(page.locator(".board.zoomed")).to_be_visible()
    assert hands.cell_width() > 2 * width
    assert all(abs(a - b) < 3 for a, b in zip(hands.at("k20"), place, strict=True))

    hands.open("rules=edgecut-8&moves=c6-d6")
    drag(hands.at("c7"), hands.at("d7"))
    expect(page.locator(".forbidden")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("centre")

    hands.open("rules=yavalath")
    assert page.locator("[data-cell]").evaluate_all(COVERED_CELLS) == []
    page.wait_for_timeout(600)  # sooner, the click would be taken for the end of the last drag
    page.locator('[data-cell="a1"]').dispatch_event("click")
    page.click('[data-cell="e5"]')
    expect(main).to_have_attribute("data-moves", "a1 e5")


def test_a_whole_game_of_each_kind_by_keyboard(open_app):
    page = open_app("#rules=yavalath")
    grid = page.get_by_role("grid")

    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)

    def tab_to_board():
        for _ in range(60):
            if page.evaluate("document.activeElement.role") == "grid":
                return
            press("Tab")

    def cursor():
        return page.locator(f"#{grid.get_attribute('aria-activedescendant')}")

    tab_to_board()
    expect(page.locator(".cursor")).to_be_visible()
    press("Enter")
    expect(cursor()).to_have_accessible_name("e5, white, last move")
    press("q Space c ArrowRight Enter e Enter z d")
    press("l")
    expect(spoken(page)).to_have_text("Last move: d6. d6, Black.")
    press("c Enter")
    wait_for_state(page, "over")
    assert moves_shown(page) == ["e5", "d4", "e6", "d6", "e7"]
    expect(spoken(page)).to_contain_text("3 in a row")
    expect(grid).to_be_focused()
    assert axe_violations(page) == []
    press("Tab")
    assert not page.evaluate("document.activeElement.closest('.board')"), "one tab stop"

    Hands(page).open("rules=edgecut-6")
    tab_to_board()
    press("w w d Enter d Enter a a a Enter Escape Enter x Enter x x d Enter x Enter")
    press("w w Enter d Enter End x Enter m")
    expect(spoken(page)).to_contain_text("f2 can swap with")
    press("ArrowLeft Enter")
    wait_for_state(page, "over")
    assert moves_shown(page) == ["d5-e5", "b4-b5", "c1-c2", "c3-d3", "e2-f2"]
    expect(grid).to_be_focused()
    assert axe_violations(page) == []


def test_stones_and_goal_edges_stay_apart_in_grey_whatever_is_forced(open_app):
    page = open_app("#rules=yavalath")
    hands = Hands(page)

    def check():
        hands.open("rules=yavalath-3p&moves=e3,e5,e7,a1")
        stones = (hands.at(name, 0.1, 0.1) for name in ("e3", "e5", "e7"))
        white, black, red, inlay = hands.greys(*stones, hands.at("e7", 0.29))
        assert white > red + 80 and red > black + 30 and inlay > red + 50
        hands.open("rules=edgecut-8")
        places = hands.at("a1", 0.2), hands.at("b1", 0.2)
        edges = hands.at("a1", 0.45, 0.65), hands.at("a1", -0.65, -0.45)
        black, white, bottom, left = hands.greys(*places, *edges)
        assert max(black, bottom) < 50 and min(white, left) > 220

    check()
    hands.force_dark()
    check()
    page.emulate_media(forced_colors="active", color_scheme="dark")
    check()

    def moving():
        page.mouse.click(*hands.at("c3"))
        page.mouse.click(*hands.at("c4"))
        return page.locator(".sliding").evaluate("(node) => getComputedStyle(node).animationName")

    assert moving() != "none"
    page.emulate_media(reduced_motion="reduce")
    hands.open("rules=edgecut-10")
    assert moving() == "none"
