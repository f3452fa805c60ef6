"""A player who taps twice, presses Back, locks the phone and wanders from screen to screen."""

from playwright.sync_api import expect

from tests.browser.board_hands import Hands
from tests.browser.support import moves_shown, reload, show_link, type_move, wait_for_state

LEAP = """(() => {
    const now = Date.now.bind(Date);
    window.leap = 0;
    Date.now = () => now() + window.leap * 1000;
    window.hide = (hidden) => {
        Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
        document.dispatchEvent(new Event('visibilitychange'));
    };
})()"""


def double_click(page, x, y):
    """Date the events, so that a busy machine cannot pull the two clicks apart."""
    devtools, now = page.context.new_cdp_session(page), page.evaluate("Date.now() / 1000")
    for index, kind in enumerate(["mousePressed", "mouseReleased"] * 2):
        event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 + index // 2}
        devtools.send("Input.dispatchMouseEvent", {**event, "timestamp": now + index * 0.04})


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def seconds(page, seat):
    return int(page.get_attribute(f'[data-clock="{seat}"]', "data-seconds"))


def test_a_second_tap_and_back_do_no_more_than_was_meant(open_app):
    page = open_app()
    double_click(page, *middle(page.get_by_role("button", name="Play Yavalath")))
    wait_for_state(page, "human")
    assert moves_shown(page) == []

    page.press('[data-action="menu"]', "Enter")
    double_click(page, *middle(page.locator('[data-cell="e1"]')))
    expect(page.locator("dialog")).to_have_count(0)
    assert moves_shown(page) == []

    page.press('[data-action="menu"]', "Enter")
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    wait_for_state(page, "human")
    page.press('[data-action="menu"]', "Enter")
    page.keyboard.press("Escape")
    page.go_back()
    wait_for_state(page, "idle")


def test_only_elapsed_time_counts_hidden_frozen_or_with_the_date_changed(open_app):
    page = open_app("#rules=yavalath&moves=e5&clock=6000,0", script=LEAP)
    page.evaluate("leap = -3600")
    type_move(page, "d4")
    page.evaluate("leap = 0")
    type_move(page, "a1")
    assert min(seconds(page, 0), seconds(page, 1)) > 5000

    page.evaluate("hide(true); leap = 2000")  # a phone that sleeps stops its monotonic clock
    devtools = page.context.new_cdp_session(page)
    for state in ("frozen", "active"):
        devtools.send("Page.setWebLifecycleState", {"state": state})
    page.evaluate("hide(false)")
    assert 3000 < seconds(page, 1) <= 4000
    page.evaluate("hide(true); leap = 7000; hide(false)")
    wait_for_state(page, "over")
    reload(page)
    assert moves_shown(page) == ["e5", "d4", "a1", "timeout"]


def test_unsaved_games_outlast_a_freeze_and_leaving_asks_first(open_app):
    full = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
    page = open_app("#rules=yavalath", script=full)
    page.click('[data-cell="e5"]')
    devtools = page.context.new_cdp_session(page)
    for state in ("frozen", "active"):
        devtools.send("Page.setWebLifecycleState", {"state": state})
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload" and moves_shown(page) == ["e5"]


def test_screens_that_were_left_free_their_nodes(open_app):
    page = open_app()
    devtools = page.context.new_cdp_session(page)

    def nodes_after(rounds):
        for _ in range(rounds):
            show_link(page, "rules=yavalath&moves=e5,d4,resign")
            for action in ("analyse", "edit", "home", "library"):
                page.locator(f'[data-action="{action}"]').first.dispatch_event("click")
        Hands(page).settle()  # The last frame holds the nodes that it showed.
        page.request_gc()
        return devtools.send("Memory.getDOMCounters")["nodes"]

    assert nodes_after(2) + 1500 > nodes_after(6)


def test_inside_line_the_page_asks_for_the_phones_browser_and_shares_its_files(open_app):
    sheet = """navigator.canShare = () => true;
        navigator.share = async ({files}) => { self.shared = await files[0].text() }"""
    page = open_app("#rules=yavalath&moves=e5", script=sheet, user_agent="Safari Line/14.0.0")
    assert page.url.endswith("?openExternalBrowser=1") and moves_shown(page) == ["e5"]
    page.click('[data-action="share"]')
    page.click('[data-action="save-record"]')
    page.wait_for_function("() => self.shared?.includes('1. e5')")
