"""A warning under an impatient thumb, and the play screen on a phone's side."""

from playwright.sync_api import expect

from tests.browser.support import moves_shown, reload, show_link, type_move, wait_for_state
from tests.ui.tutor.test_warnings import THREAT

CUT_OFF = """(all) => all
    .filter((it) => it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight + 2)
    .map((it) => it.textContent)"""


def test_a_warning_outlasts_back_and_reload_and_is_answered_once(open_app):
    page = open_app(f"#{THREAT}&warn=1", phone=True)
    warning = page.locator("[data-warning]")
    type_move(page, "i1")
    expect(warning).to_contain_text("Black would win at once with e3.")
    page.click('[data-action="library"]')
    expect(warning).to_have_count(0)
    page.go_back()
    expect(warning).to_be_visible()
    reload(page)
    # Both presses come before the page is drawn again, as on a slow phone.
    page.locator('[data-action="take-back"]').evaluate("(it) => { it.click(); it.click() }")
    expect(warning).to_have_count(0)
    assert moves_shown(page)[-1] == "e4"

    page.set_viewport_size({"width": 844, "height": 390})
    type_move(page, "i5")
    expect(warning).to_be_in_viewport(ratio=1)
    page.locator('[data-action="play-on"]').press("Enter")
    page.wait_for_selector('main[data-moves*="i5 "]')

    show_link(page, "#rules=yavalath-3p&seats=human,ai3,ai8&clock=600,3")
    wait_for_state(page, "human")
    expect(page.locator(".bar")).to_have_count(3)
    assert page.locator(".bar > div > *, .status-text, .tool").evaluate_all(CUT_OFF) == []
