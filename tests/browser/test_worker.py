"""The engine's worker, when it cannot start and when it dies."""

from playwright.sync_api import expect

from tests.browser.support import moves_shown, wait_for_engine, wait_for_state

RETRY = '[data-action="retry-engine"]'


def test_without_its_kernels_the_engine_fails_humans_play_and_retry_works(open_app, host, problems):
    problems.allow("404")
    path = host.path_of(".whl")
    wheel = host.files.pop(path)
    page = open_app("#rules=yavalath")
    wait_for_engine(page, "failed")
    page.click('[data-cell="e5"]')
    page.click('[data-cell="d4"]')
    expect(page.locator("main")).to_have_attribute("data-moves", "e5 d4")

    host.files[path] = wheel
    page.goto(f"{host.url}#rules=yavalath&seats=ai1,human")
    page.click(RETRY)
    page.wait_for_selector('main[data-engine="compiled"][data-state="human"]')
    assert len(moves_shown(page)) == 1


def test_a_worker_that_dies_in_a_search_is_noticed_and_replaced(open_app):
    page = open_app("#rules=edgecut-10&seats=human,ai8")
    wait_for_engine(page)
    page.fill("[data-move-input]", "e5-f5")
    page.press("[data-move-input]", "Enter")
    wait_for_state(page, "thinking")
    page.evaluate("document.querySelector('script[worker]').xworker.terminate()")

    wait_for_engine(page, "failed")
    expect(page.get_by_role("alert").filter(has_text="opponent")).to_be_visible()
    page.click(RETRY)
    page.wait_for_selector('main[data-engine="compiled"][data-state="human"]')
    assert len(moves_shown(page)) == 2
    assert page.locator("script[worker]").count() == 1
