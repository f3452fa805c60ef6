"""A profile that the first release's own site filled, taken through the real update."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.support import (
    LOOK_FOR_UPDATE,
    moves_shown,
    show_link,
    type_move,
    wait_for_engine,
    wait_for_page,
    wait_for_state,
)
from tools.site.released import RELEASES, NoHistory, released_site

WON = ["e1", "a1", "e2", "a3", "e4", "c1", "e3"]
NAME, COMMENT = "決勝 <b>final</b>", "too slow 遅い"
FIRST_PUZZLE = "xfxh6ly"
STORED = "() => ({ ...localStorage })"


@pytest.fixture
def first_release():
    try:
        return released_site(RELEASES[0])
    except NoHistory as lack:
        pytest.skip(str(lack))


def press(page, action):
    page.locator(f'[data-action="{action}"]:visible').first.click()


def shared_link(page):
    press(page, "share")
    link = page.input_value("[data-share-url]")
    page.keyboard.press("Escape")
    return link.partition("#")[2]


def use_the_first_release(page):
    """Return each game's moves by its id, and the moves of each link that was shared."""
    games, links = {}, {}

    def note(share=True):
        games[page.evaluate("localStorage['ishiban:latest']")] = moves_shown(page)
        if share:
            links[shared_link(page)] = moves_shown(page)

    page.click('[data-action="open"][data-value="settings"]')
    page.check('[name="theme"][value="dark"]')
    page.check('[name="turned"]')
    page.keyboard.press("Escape")

    page.locator('[data-action="lessons"][data-value="yavalath"]').press("Enter")
    page.click('[data-cell="e3"]')
    page.wait_for_function("() => localStorage['ishiban:progress']")

    show_link(page, f"rules=yavalath&moves={','.join(WON)}")
    note()
    press(page, "library")
    press(page, "renaming")
    page.keyboard.type(NAME)
    page.keyboard.press("Enter")

    show_link(page, "rules=edgecut-10&seats=human,ai1")
    type_move(page, "e5-f5")
    page.wait_for_selector('main[data-state="human"][data-moves^="e5-f5 "]')
    note()

    press(page, "home")
    page.click('[data-action="new-analysis"][data-value="yavalath"]')
    type_move(page, "e5 d4")
    page.get_by_label("Comment on move 2").fill(COMMENT)
    page.locator(".tree button").first.click()
    type_move(page, "c3")
    page.locator(".tree button", has_text="d4").click()
    note(share=False)

    press(page, "home")
    page.click('[data-action="new"][data-value="yavalath"]')
    page.select_option('[name="seat1"]', "0")
    page.select_option('[name="clock"]', "3")
    page.click('dialog [data-action="start"]')
    type_move(page, "f6 b2")
    note(share=False)
    return games, links


def test_all_that_the_first_release_stored_or_shared_opens_whole(first_release, open_app, host):
    new_site, host.files = host.files, first_release
    page = open_app(offline=True)
    page.wait_for_selector("[data-offline-ready]", state="attached")
    games, links = use_the_first_release(page)
    before = page.evaluate(STORED)
    won, against_computer, study, timed = games

    host.files = new_site
    assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
    with page.expect_navigation():
        press(page, "update")
    wait_for_page(page)
    assert page.evaluate("document.querySelector('script[src$=\"boot.js\"]').src").endswith(
        host.path_of("boot.js")
    )
    page.wait_for_selector("[data-offline-ready]", state="attached")
    assert len(page.evaluate("caches.keys()")) == 1
    host.stop()

    assert moves_shown(page) == ["f6", "b2"]
    left = [page.get_attribute(f'[data-clock="{seat}"]', "data-seconds") for seat in (0, 1)]
    assert all(10 * 60 < int(seconds) <= 20 * 60 + 10 for seconds in left)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    after = page.evaluate(STORED)
    for key in ("ishiban:settings", "ishiban:progress"):
        assert json.loads(after[key]).items() >= json.loads(before[key]).items()
    press(page, "lessons")
    expect(page.locator("main")).to_contain_text("done")

    for identity in (timed, won, study, against_computer):
        press(page, "library")
        expect(page.locator("main")).to_contain_text(NAME)
        expect(page.locator(".saved .open")).to_have_count(len(games))
        page.click(f'[data-action="resume"][data-value="{identity}"]')
        assert moves_shown(page) == games[identity]
        if identity == study:
            expect(page.locator("textarea[data-comment]")).to_have_value(COMMENT)
            expect(page.locator(".tree")).to_contain_text("c3")
    wait_for_engine(page)
    type_move(page, "a1-a2")
    page.wait_for_function("() => document.querySelector('main').dataset.moves.split(' ')[3]")

    for link, moves in links.items():
        show_link(page, link)
        assert moves_shown(page) == moves
    show_link(page, f"puzzle={FIRST_PUZZLE}")
    wait_for_state(page, "human")
    expect(page.get_by_role("alert")).to_be_empty()
