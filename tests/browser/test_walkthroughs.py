"""A newcomer's two journeys, by touch at 390 px. Each step waits for the screen that it needs."""

import pytest
from playwright.sync_api import expect

from ishiban.engine.messages import Request
from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.games.game import play
from ishiban.ui.core.settings import LANGUAGES
from ishiban.ui.core.words import words_for
from tests.browser.board_hands import Hands
from tests.browser.support import axe_violations, moves_shown, reload
from tests.browser.test_importing import paste
from tests.ui.harness import FakeStorage, Tab

YAVALATH = game_named("yavalath")
LOST = """l16-l17 b18-c18 m15-n15 o13-o14 n13-n14 o16-o17 n16-n17 m11-m12 k10-l10 k11-l11 i12-j12
    d19-d20 j15-k15 h10-h11 i10-i11 j8-j9 h10-i10 g9-g10 h9-h10 h7-h8 k8-k9 e8-e9 c9-d9 c10-d10
    g10-h10 i13-i14 g13-h13 j16-j17 h16-i16 k6-k7 l7-m7 l8-m8 k7-l7 k8-k9"""
"""Level 3 against itself. Black's last move gives up the game."""
LOGS = {
    "en": ("{} swaps {}", "Ann concedes the game", "Ann", "Bo"),
    "ja": ("{}さんが{}を入れ替えました", "山田さんが投了しました", "山田", "さくら"),
}
ECHO_MS = 400
"""A tap sooner than this, in the same place, is taken for the second half of a double tap."""
REVIEW_MS = 140_000


class Thumb(Hands):
    def press(self, selector, **options):
        control = self.page.locator(selector).filter(visible=True).first
        control.wait_for(**options)
        self.page.wait_for_timeout(ECHO_MS)
        control.tap()

    def touch_cell(self, name):
        self.page.wait_for_timeout(ECHO_MS)
        self.page.touchscreen.tap(*self.at(name))

    def place(self, move):
        """Put a stone, and wait for the reply, a warning or the end."""
        moves = " ".join([*moves_shown(self.page), YAVALATH.format(move)])
        self.touch_cell(YAVALATH.format(move))
        self.page.wait_for_selector(f'main[data-moves^="{moves}"]:not([data-state="thinking"])')


def shown(page):
    moves, position = tuple(map(YAVALATH.parse, moves_shown(page))), YAVALATH.start
    for move in moves:
        position = play(YAVALATH, position, move)
    return moves, position


def mines(position):
    return YAVALATH.losing_cells(position.stones, position.colours[0])


def best(engine, moves, nodes=30_000):
    return engine.solve(Request(0, YAVALATH.name, moves=moves, nodes=nodes))


def play_well(thumb, engine):
    """The book's opening and a real search leave level 2 almost no chance."""
    page = thumb.page
    while page.locator("[data-warning]").count() or not shown(page)[1].over:
        if page.locator("[data-warning]").count():
            thumb.press('[data-action="play-on"]')
            page.wait_for_selector('main:not([data-state="thinking"], :has([data-warning]))')
        else:
            thumb.place(best(engine, shown(page)[0]).move)


@pytest.mark.parametrize("language", LANGUAGES)
def test_from_a_new_profile_to_a_first_win(open_app, language):
    page, words, engine = open_app(phone=True, language=language), words_for(language), Engine()
    thumb, status = Thumb(page), page.locator(".status")
    thumb.press('[data-action="start"][data-value="yavalath"]')
    expect(status).to_contain_text(words("tip.yavalath.goal", win=4, lose=3))
    expect(page.locator(".bars.near")).to_contain_text(words("coach.practice"))

    # The best second stone that leaves two cells on which a third would lose.
    thumb.place(YAVALATH.parse("e5"))
    moves, position = shown(page)
    legal = YAVALATH.legal_moves(position)
    pairs = [move for move in legal if len(mines(play(YAVALATH, position, move))) == 2]
    thumb.place(max(pairs, key=lambda move: best(engine, (*moves, move), 3000).chances[0]))
    if page.locator("[data-warning]").count():
        thumb.press('[data-action="play-on"]')
    page.wait_for_selector('main[data-state="human"]:not(:has([data-warning]))')
    moves, position = shown(page)
    cells = ", ".join(map(YAVALATH.cell_name, mines(position)))
    expect(status).to_contain_text(words("tip.yavalath.row", cells=cells, lose=3))

    thumb.place(mines(position)[0])
    expect(page.locator("[data-warning]")).to_be_in_viewport(ratio=1)
    assert axe_violations(page) == []
    thumb.press('[data-action="take-back"]')
    expect(page.locator('[data-action="redo"]')).to_be_in_viewport()
    assert shown(page)[0] == moves

    play_well(thumb, engine)
    while shown(page)[1].winner != 0:
        thumb.press('[data-action="home"]')
        thumb.press('[data-action="start"][data-value="yavalath"]')
        page.wait_for_selector('main[data-rules="yavalath"][data-moves=""]')
        play_well(thumb, engine)
    expect(status).to_contain_text(words("play.you_won", colour=words("colour.white")))
    expect(page.locator('[data-action="rematch"]')).to_be_in_viewport()
    thumb.press('[data-action="play-rated"]')
    expect(page.locator(".bars.near")).to_contain_text(words("coach.rated"))
    expect(page.locator('[data-action="hint"], [data-action="undo"]')).to_have_count(0)


@pytest.mark.parametrize("language", LANGUAGES)
def test_from_a_pasted_lost_game_to_a_solved_card(open_app, language):
    page, words = open_app(phone=True, language=language), words_for(language)
    thumb, (sentence, ending, *names) = Thumb(page), LOGS[language]
    lines = (sentence.format(names[n % 2], move.upper()) for n, move in enumerate(LOST.split()))
    paste(page, "\n".join([*lines, ending]))
    expect(page.locator("[data-log-preview]")).to_have_attribute(
        "data-moves", " ".join(LOST.split())
    )
    thumb.press('[data-action="keep-log"]')
    thumb.press(f'dialog button:has-text("{words("ending.resign", name=names[0])}")')
    thumb.press('[data-action="review"]')
    thumb.press('[data-action="me"][data-seat="0"]')
    page.wait_for_selector("[data-decisive-move]", state="attached", timeout=REVIEW_MS)
    moments = page.locator(".players > li", has_text=names[0]).locator("[data-key-move]").count()

    thumb.press('[data-action="home"]')
    expect(page.locator("[data-cards]")).to_have_attribute("data-cards", str(moments))
    thumb.press('[data-cards] [data-action="cards"]')
    page.wait_for_selector(".card-drill")
    profile = Tab(storage=FakeStorage(page.evaluate("({...localStorage})")))
    card = profile.act("cards").state.screen
    first, second = map(card.game.cell_name, card.game.cells_of(card.answer[0]))
    thumb.touch_cell(first)
    page.wait_for_selector('.board-fit:not([aria-disabled="true"])')
    thumb.touch_cell(first)
    page.wait_for_selector(".board-surface .selection", state="attached")
    thumb.touch_cell(second)
    thumb.press('.board-confirm:not([aria-disabled="true"])')
    expect(page.locator(".status.good")).to_contain_text(words("card.right"))
    reload(page)
    expect(page.locator(".about-card")).to_contain_text(words("card.returns", n=2))

    thumb.press('[data-action="home"]')
    thumb.press('[data-action="progress"]')
    expect(page.locator("[data-costliest]")).to_be_visible()
    expect(page.locator(".progress")).to_contain_text(words("coach.rating.none"))
