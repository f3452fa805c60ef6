"""The first screen, shown before Python is up, and the tap that it holds."""

from playwright.sync_api import expect

from tests.browser.support import axe_violations, moves_shown, wait_for_page

HOLD_PYTHON = """
const released = new Promise((release) => (window.releasePython = release));
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...given) => released.then(() => instantiate(...given));"""
NO_WAITING_FOR_CODE = "delete window.XMLHttpRequest.prototype.send"
"""After this, a step fails if it needs code that did not come with the page."""
FEATURES_NEVER_COME = """
const network = fetch;
fetch = (url, more) => (/features.pack/.test(url) ? new Promise(() => {}) : network(url, more));"""
LOADING = 'main[data-state="loading"]'


def release(page):
    page.evaluate("releasePython()")
    wait_for_page(page)


def test_home_and_the_last_board_show_before_python_and_take_a_tap(open_app, host):
    page = open_app(script=HOLD_PYTHON + FEATURES_NEVER_COME, wait=False, phone=True, language="ja")
    expect(page.locator(f"{LOADING} h2").first).to_contain_text("ヤバラス")
    assert axe_violations(page) == []
    page.tap('[data-action="start"][data-value="yavalath"]')
    expect(page.locator(LOADING)).to_have_attribute("data-rules", "yavalath")
    while not page.locator(".boot-held").count():  # a tap at once is taken for an echo
        page.tap('[data-cell="c3"]')
    page.evaluate(NO_WAITING_FOR_CODE)
    release(page)
    page.wait_for_selector('main[data-rules="yavalath"][data-moves^="c3"]')
    expect(page.locator(".boot-held, .boot-loading")).to_have_count(0)

    page.evaluate("location.hash = 'rules=yavalath&moves=e5,d4'")
    page.wait_for_selector('main[data-moves="e5 d4"]')
    page.goto("about:blank")
    page.goto(host.url)
    expect(page.locator(LOADING)).to_have_attribute("data-moves", "e5 d4")
    page.tap('[data-cell="c3"]')
    assert moves_shown(page) == ["e5", "d4"]
    release(page)
    page.wait_for_selector('main[data-moves="e5 d4 c3"]')
    assert page.evaluate("localStorage.getItem('ishiban:preview')") is None

    page.reload()
    page.tap('[data-cell="e5"]')
    release(page)
    expect(page.get_by_role("alert")).to_contain_text("e5")
    assert moves_shown(page) == ["e5", "d4", "c3"]

    # What was kept is no longer true, as after a move in another tab.
    page.goto(f"{host.url}licenses.txt")
    page.evaluate("localStorage['ishiban:game:' + localStorage['ishiban:latest']] += ' '")
    page.goto(host.url)
    expect(page.locator("#boot")).to_be_visible()


def test_a_feature_that_is_wanted_before_its_code_has_come_still_opens(open_app):
    page = open_app(script=FEATURES_NEVER_COME)
    page.click('[data-action="library"]')
    expect(page.locator("h1")).to_contain_text("Library")
