from playwright.sync_api import expect

from tests.browser.support import axe_violations, reload, type_move
from tests.ui.trainee import LOSS, Trainee

NO_WORKER = "if (name === 'no worker') window.Worker = function () { throw Error(name) }"


def test_a_lost_game_becomes_a_rating_a_kept_review_and_a_card(open_app, problems):
    *before, last = LOSS.split()
    storage = dict(Trainee().game(" ".join(before)).storage)
    page = open_app(phone=True, storage=storage, script=NO_WORKER)
    type_move(page, last)
    expect(page.locator(".bars.near")).to_contain_text("Rated")
    expect(page.locator("[data-rating]")).to_be_visible()
    page.locator('.coached [data-action="cards"]').tap(timeout=120_000)
    page.tap('[data-action="solution"]')
    expect(page.locator(".about-card")).to_contain_text("returns tomorrow")
    assert axe_violations(page) == []

    problems.allow("no worker")
    page.evaluate("name = 'no worker'")
    reload(page)
    page.tap('[data-action="home"]')
    page.tap('[data-action="progress"]')
    expect(page.locator(".progress")).to_contain_text("0 won · 1 lost")
    assert axe_violations(page) == []
    page.tap('[data-action="open-review"]')
    page.wait_for_selector("[data-decisive-move]", state="attached")
    assert page.get_attribute("main", "data-engine") != "compiled"
