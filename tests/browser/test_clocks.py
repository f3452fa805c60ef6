"""The device's date changes under a running clock, and a tab of the last release stays open."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.support import moves_shown, new_tab, reload, show_link, type_move, wait_for_state
from tests.records.test_released import fixture
from tools.site.released import NoHistory, released_site

SETTABLE_DATE = """{
  const [date, monotonic] = [Date.now, performance.now.bind(performance)];
  const stored = (name) => Number(location.protocol === "about:" ? 0 : sessionStorage[name] ?? 0);
  Date.now = () => date() + stored("skew") + stored("waited");
  performance.now = () => monotonic() + stored("waited");
}"""
HOUR_MS = 3_600_000


def seconds(page):
    return int(page.get_attribute('[data-clock="1"]', "data-seconds"))


def test_a_changed_date_neither_gives_time_nor_takes_it(open_app):
    page = open_app("#rules=yavalath&clock=3000", script=SETTABLE_DATE, timezone_id="Asia/Tokyo")
    type_move(page, "e5")
    page.evaluate("sessionStorage.waited = 600000")
    page.click('[data-action="library"]')
    left = seconds(page)
    local = page.evaluate("new Date(Date.now() - 600000).toLocaleString('sv').slice(0, 13)")
    earlier = page.evaluate("new Date(Date.now() - 900000).toLocaleString('sv').slice(0, 13)")
    assert 2000 < left <= 2400 and any(it in page.inner_text(".saved") for it in (local, earlier))
    for hours in (-5, 0, 9000):
        page.evaluate(f"sessionStorage.skew = {hours * HOUR_MS}")
        reload(page)
        assert 2000 < seconds(page) <= left


def test_a_tab_of_the_last_release_destroys_nothing(open_app, host):
    try:
        new_site, host.files = host.files, released_site()
    except NoHistory as lack:
        pytest.skip(str(lack))
    profile = json.loads(fixture("coach-profile.json", "2.0"))
    old = open_app("#rules=yavalath&moves=e5,d4", storage=profile)
    host.files = {**host.files, **new_site}
    new = new_tab(old)
    type_move(new, "a1")
    show_link(new, "rules=yavalath&seats=human,ai1&rated=1")
    type_move(new, "resign")
    rating = new.get_attribute("[data-rating]", "data-rating")
    ours = new.evaluate("({ ...localStorage })")

    type_move(old, "i1 resign")
    wait_for_state(old, "over")
    assert moves_shown(old) == ["e5", "d4", "i1", "resign"]
    after = old.evaluate("({ ...localStorage })")
    assert all(after[key] == ours[key] for key in ours if ":game:" in key or ":ledger:" in key)
    reload(new)
    expect(new.locator("[data-rating]")).to_have_attribute("data-rating", rating)
    new.click('[data-action="home"]')
    assert int(new.get_attribute("[data-cards]", "data-cards")) >= 4
