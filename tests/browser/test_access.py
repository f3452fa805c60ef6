"""axe-core on the home, play and library screens and their dialogs."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import axe_violations, show_link, type_move


@pytest.mark.parametrize(("language", "phone"), [("en", False), ("ja", True)])
def test_no_screen_breaks_wcag(open_app, language, phone):
    page = open_app(language=language, phone=phone, reduced_motion="reduce")

    def check():
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert axe_violations(page) == []

    check()
    for action, value in (
        ("new", "edgecut"),
        ("open", "settings"),
        ("open", "yavalath"),
        ("open", "edgecut"),
    ):
        opener = page.locator(f'[data-action="{action}"][data-value="{value}"]')
        opener.press("Enter")
        check()
        page.keyboard.press("Escape")
        expect(opener).to_be_focused()
    page.keyboard.press("?")
    expect(page.locator(".key-help")).to_be_visible()
    check()
    page.keyboard.press("Escape")
    show_link(page, "rules=yavalath&moves=e1,a1,e2,a3,e3&seats=human,ai1")
    page.click('[data-action="share"]')
    check()
    show_link(page, "rules=edgecut-26&moves=m13-n13")
    type_move(page, "a1-c3")
    check()
    page.keyboard.press("Escape")
    page.click('[data-action="library"]')
    page.click('[data-action="importing"]')
    check()
