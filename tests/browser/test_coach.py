import pytest
from playwright.sync_api import expect

from ishiban.games.game import move_name
from ishiban.study.coach.cards import turn_of
from ishiban.ui.core.words import words_for
from tests.browser.support import axe_violations, reload, type_move
from tests.ui.harness import FakeStorage
from tests.ui.trainee import LOSS, Trainee

LOST_ON_26 = """[Rules "edgecut-26"]
[Black "佐藤"]
[White "Renée"]

d3-e3 c4-c5 d4-d5 e6-e7 f8-g8 h9-h10 b8-c8 c6-c7 i11-j11 h6-h7 i5-j5 f5-f6 i3-j3 i6-j6 k7-l7 k8-l8
m9-n9 l5-l6 n7-o7 n5-n6 resign"""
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


@pytest.mark.parametrize("language", ["ja", "en"])
def test_from_a_pasted_lost_game_to_a_solved_card(open_app, language):
    page, words = open_app(phone=True, language=language), words_for(language)
    page.tap('[data-action="library"]')
    page.tap('[data-action="importing"]')
    page.fill("textarea", LOST_ON_26)
    page.tap('form.card [type="submit"]')
    page.tap('[data-action="review"]')
    me = page.locator('[data-action="me"][data-seat="0"]', has_text="佐藤")
    expect(me).to_be_in_viewport(ratio=1)
    assert axe_violations(page) == []
    me.tap()
    page.wait_for_selector('[data-review="done"]', state="attached", timeout=300_000)
    moments = page.locator(".players > li").first.locator("[data-key-move]").count()

    page.tap('[data-action="home"]')
    expect(page.locator("[data-cards]")).to_have_attribute("data-cards", str(moments))
    page.tap("main .primary")
    tab = Trainee(storage=FakeStorage(page.evaluate("({ ...localStorage })")))
    card = tab.deck.due(tab.state.today)[0]
    type_move(page, move_name(card.game, turn_of(card, 0).move(card.line(card.better)[0])))
    expect(page.locator(".headline")).to_have_text(words("card.right"))
    page.tap('[data-action="home"]')
    page.tap('[data-action="progress"]')
    expect(page.locator("[data-costliest]")).to_be_visible()
    expect(page.locator(".progress")).to_contain_text(words("coach.rating.none"))
