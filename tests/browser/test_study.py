"""The analysis board, the editor and the review, with the compiled engine."""

import re

from playwright.sync_api import expect

from ishiban.engine.networks import networks_name
from tests.browser.support import (
    PATIENCE_MS,
    axe_violations,
    moves_shown,
    reload,
    type_move,
    wait_for_state,
)

DRIVEN = "#rules=yavalath&moves=a1,b3,a2,c3,a4,a3"
"""Black's c3 makes a3 a losing cell, and White's a4 drives Black onto it."""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


NETWORKS_OF_THE_KEPT_REVIEW = """async (others) => {
  const result = (request) => new Promise((go) => (request.onsuccess = () => go(request.result)));
  const database = await result(indexedDB.open("ishiban"));
  const store = database.transaction("reviews", "readwrite").objectStore("reviews");
  const cursor = await result(store.openCursor());
  const { networks } = cursor.value;
  await result(cursor.update({ ...cursor.value, networks: others }));
  database.close();
  return networks;
}"""
"""Reads their name, and puts another in its place."""


def expect_moves(page, moves):
    expect(page.locator("main")).to_have_attribute("data-moves", moves)


def expect_decisive(page, ply):
    hook = page.locator("[data-decisive-move]")
    expect(hook).to_have_attribute("data-decisive-move", ply, timeout=3 * PATIENCE_MS)


def test_a_player_on_a_phone_sees_why_they_lost_and_tries_again(open_app):
    page = open_app(DRIVEN, phone=True, language="ja", color_scheme="dark")
    page.tap('[data-action="review"]')
    page.get_by_role("button", name="キャンセル").tap()
    wait_for_state(page, "over")
    page.tap('[data-action="review"]')
    expect_decisive(page, "4")
    expect(page.locator(".status")).to_contain_text(re.compile("4手目 c3 が敗着.*白が3手で勝ち"))
    for part in (".status", ".board-surface", ".tools"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")

    page.get_by_role("button", name="理由を見る").tap()
    wait_for_state(page, "over")
    expect(page.locator(".replay .forced")).to_have_text("a3 強制")
    assert axe_violations(page) == []

    graph = page.locator(".graph")
    graph.tap(position={"x": graph.bounding_box()["width"] / 3, "y": 30})
    expect_moves(page, "a1 b3")
    page.tap("[data-decisive-move]")
    page.get_by_role("button", name="打ち直す").tap()
    page.tap('dialog [data-action="start"]')
    wait_for_state(page, "human")
    expect_moves(page, "a1 b3 a2")
    page.go_back()
    expect_decisive(page, "4")

    shipped = page.evaluate(NETWORKS_OF_THE_KEPT_REVIEW, "others")
    reload(page)
    expect_decisive(page, "4")
    assert page.evaluate(NETWORKS_OF_THE_KEPT_REVIEW, "others") == shipped == networks_name()


def test_variations_and_comments_are_made_by_keyboard_and_outlast_a_reload(open_app):
    page = open_app(DRIVEN)
    page.press('[data-action="analyse"]', "Enter")
    wait_for_state(page, "over")
    page.keyboard.type("[[")
    expect(page.locator("button.line").first).to_contain_text(re.compile("a4.*White wins in 3"))
    assert axe_violations(page) == []

    type_move(page, "e5")
    page.get_by_label("Comment on move 5").fill("<b>too slow</b>")
    page.click('[data-cell="e6"]')
    expect(page.locator(".tree .comment")).to_have_text("<b>too slow</b>")
    page.keyboard.press("[")
    press(page, "Delete from here")
    expect(page.locator(".tree")).not_to_contain_text("e5")
    press(page, "Undo")
    page.get_by_label("Comment on move 5").fill("typed as the page closes")

    reload(page)
    expect_moves(page, "a1 b3 a2 c3 e5")
    expect(page.locator(".tree .comment")).to_have_text("typed as the page closes")
    page.press(".tree [aria-current]", "ArrowLeft")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert moves_shown(page)[-1] == "e5"
    press(page, "Make main line")
    expect(page.locator('.tree [data-depth="1"]')).to_contain_text("a4")


def test_a_position_is_set_up_mended_and_analysed(open_app):
    page = open_app()
    page.click('[data-action="new-analysis"][data-value="yavalath"]')
    page.get_by_label("Compact").check()
    press(page, "Set up")
    for cell in ("a1", "a2", "a3"):
        page.click(f'[data-cell="{cell}"]')
    expect(page.locator(".status")).to_contain_text("already has a losing row")
    assert axe_violations(page) == []

    reload(page)
    page.click('[data-cell="a3"]')
    page.click('[data-cell="a4"]')
    expect(page.get_by_label("The position as text")).to_have_value("ww1w/5/6/7/6/5/4 w")
    press(page, "Analyse")
    expect(page.locator(".status")).to_contain_text("White wins in 1")
    page.locator("button.line").first.click()
    wait_for_state(page, "over")
    expect(page.locator("main")).to_have_attribute("data-rules", "yavalath-compact")


def test_a_comment_that_is_being_typed_is_kept_whatever_comes_next(open_app):
    page = open_app("#rules=yavalath&moves=e5,d4,g3,c3,f7,b2")
    page.click('[data-action="analyse"]')
    page.click('.tree [data-value="1"]')
    page.locator("textarea[data-comment]").press_sequentially("جيد a long remark, " * 3)
    page.click('.tree [data-value="5"]')
    expect_moves(page, "e5 d4 g3 c3 f7")
    page.fill("textarea[data-comment]", "mine")
    page.evaluate(
        """(text) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], 'game.txt'));
            document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));
        }""",
        '[Rules "yavalath"] a1 a3 a5 i1 i3 {theirs}',
    )
    expect(page.locator("textarea[data-comment]")).to_have_value("theirs")
    page.fill("textarea[data-comment]", "theirs, and more")
    page.go_back()
    expect(page.locator(".tree")).to_have_count(0)
    expect(page.get_by_role("alert")).to_be_empty()
    stored = " ".join(page.evaluate("Object.values(localStorage)"))
    assert all(text in stored for text in ('remark,"', '"mine"', '"theirs, and more"'))


def test_taking_up_the_pen_brings_the_board_back_on_a_phone(open_app):
    page = open_app(DRIVEN, phone=True)
    page.tap('[data-action="review"]')
    page.tap('[data-action="analyse-here"]')
    page.tap('[data-action="marking"]')
    expect(page.locator(".board-surface")).to_be_in_viewport(ratio=1)
