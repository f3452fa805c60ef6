"""The opening guide on the real page."""

from playwright.sync_api import expect

from tests.browser.support import (
    PATIENCE_MS,
    axe_violations,
    moves_shown,
    reload,
    show_link,
    wait_for_engine,
    wait_for_page,
    wait_for_state,
)
from tests.study.puzzling import wins

WINNING = '[data-cell][data-verdict="win"]'


def test_the_guide_loads_when_asked_for_and_plays_a_proof_to_its_end(open_app, host):
    page = open_app(phone=True)
    page.locator('[data-action="lessons"]').first.click()
    assert not any("openings-" in name for name in host.requested)
    page.tap('[data-action="openings"][data-value="yavalath"]')
    expect(page.locator("[data-cell][data-verdict]")).to_have_count(61)
    assert axe_violations(page) == []
    page.tap('[data-cell="e5"]')
    reload(page)
    while page.get_attribute("main", "data-state") != "over":
        free = 61 - len(moves_shown(page))
        if free % 2:
            page.locator(WINNING).first.click(timeout=PATIENCE_MS)
        else:
            expect(page.locator('[data-verdict="loss"]')).to_have_count(free)
            page.locator("[data-verdict]").nth(free // 2).click()
        expect(page.locator(".moves button")).to_have_count(62 - free)
    expect(page.locator(".headline")).to_contain_text("White wins")
    page.go_back()
    wait_for_state(page, "idle")


def test_openings_and_puzzles_are_there_with_the_server_stopped(open_app, host):
    page = open_app(offline=True)
    page.wait_for_selector("[data-offline-ready]", state="attached")
    wait_for_engine(page)
    host.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{host.url}index.html#openings=yavalath-swap")
    wait_for_page(page)
    expect(page.locator('[data-cell="e5"]')).to_have_attribute("data-verdict", "loss")
    show_link(page, f"puzzle={wins('edgecut')[0].id}")
    expect(page.locator(".headline")).to_contain_text("win in 1")
