"""Playing on the real page, against the compiled opponent."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import (
    moves_shown,
    new_tab,
    reload,
    show_link,
    type_move,
    wait_for_engine,
    wait_for_state,
)


def wait_for_moves(page, count):
    page.wait_for_function(
        "(n) => document.querySelector('main').dataset.moves.split(' ').length >= n", arg=count
    )
    return moves_shown(page)


def test_a_newcomer_plays_reloads_and_shares(open_app, host):
    page = open_app()
    wait_for_state(page, "idle")
    page.get_by_role("button", name="Play Yavalath").click()
    page.click('[data-cell="e5"]')
    moves = wait_for_moves(page, 2)
    wait_for_engine(page)
    expect(page.locator("[data-speech] p")).to_have_text(
        [
            "Put a stone on any cell: 4 in a row wins, but 3 in a row loses.",
            "White played e5. Black to play.",
            f"Black played {moves[1]}. White to play.",
        ]
    )
    page.click('[data-cell="e5"]')
    expect(page.get_by_role("alert")).to_contain_text("e5")

    reload(page)
    assert moves_shown(page) == moves
    page.click('[data-action="share"]')
    expect(page.locator(".share")).to_contain_text("on your device alone")
    friend = open_app(page.input_value("[data-share-url]"))
    assert moves_shown(friend) == moves
    assert friend.url == host.url

    page.click('[data-action="undo"]')
    assert moves_shown(page) == []
    wait_for_state(page, "human")


def test_the_computer_plays_every_kind_of_game_to_its_end(open_app):
    page = open_app()
    for link in (
        "rules=edgecut-6-ring&seats=ai2,ai5",
        "rules=yavalath-swap&seats=ai1,ai6&moves=e5,swap,a1,e6,a3,e8",
        "rules=yavalath-3p&seats=ai4,ai4,ai4&moves=e1,a1,i1,e2,a3,i3,b4,a5,i5,c4,g1,g7,e4,c7",
    ):
        show_link(page, link)
        wait_for_state(page, "over")
        expect(page.locator(".headline")).to_contain_text("wins")


def test_a_search_that_is_undone_or_left_never_lands(open_app):
    page = open_app("#rules=yavalath-five&seats=human,ai8")
    wait_for_engine(page)
    type_move(page, "f6")
    wait_for_state(page, "thinking")
    page.click('[data-action="undo"]')
    type_move(page, "a1")
    show_link(page, "rules=yavalath-five&moves=a1")
    page.wait_for_timeout(3000)
    assert moves_shown(page) == ["a1"]
    show_link(page, "rules=yavalath-swap&moves=e5&seats=human,ai8")
    wait_for_state(page, "human")
    assert len(moves_shown(page)) == 2


def test_the_swap_survives_undo_redo_and_reload(open_app):
    page = open_app("#rules=yavalath-swap&moves=e5")
    swap = page.get_by_role("button", name="Swap sides", exact=True)
    swap.click()
    expect(page.locator(".bar.on-turn div")).to_have_text("Player 1Black")
    page.click('[data-action="undo"]')
    expect(swap).to_be_visible()
    page.click('[data-action="redo"]')
    reload(page)
    type_move(page, "Ａ１、e6 a3 e8 a5 e7")
    expect(swap).to_have_count(0)
    expect(page.locator(".status")).to_contain_text("White winsWhite made 4 in a row.")
    expect(page.locator(".bar.won div")).to_have_text("Player 2White")


def test_the_language_changes_in_mid_game_and_is_remembered(open_app):
    page = open_app("#rules=edgecut-8&moves=a1-a2", language="ja")
    expect(page.locator(".headline")).to_have_text("白番です")
    type_move(page, "a1-c3")
    page.get_by_role("button", name="English").click()
    expect(page.locator(".headline")).to_have_text("White to play")
    assert page.input_value("[data-move-input]") == "a1-c3"
    assert new_tab(page).locator("html").get_attribute("lang") == "en"


def test_enter_that_confirms_japanese_input_does_not_play(open_app):
    page = open_app("#rules=yavalath")
    prevented = page.locator("[data-move-input]").evaluate(
        """(box) => !box.dispatchEvent(new KeyboardEvent(
            'keydown', {key: 'Enter', keyCode: 229, bubbles: true, cancelable: true}))"""
    )
    assert prevented


def test_stepping_leaves_the_history_alone_and_back_leaves_the_game(open_app):
    page = open_app()
    page.click('[data-action="new"][data-value="edgecut"]')
    page.get_by_label("Board size").select_option("26×26")
    page.click('dialog [data-action="start"]')
    type_move(page, "m13-n13")
    wait_for_moves(page, 2)
    entries = page.evaluate("history.length")
    page.locator(".moves [aria-current]").focus()
    for key in ["ArrowLeft", "ArrowRight"] * 55 + ["ArrowLeft"]:
        page.keyboard.press(key)
    assert moves_shown(page) == ["m13-n13"]
    expect(page.locator(".moves [aria-current]")).to_be_focused()
    assert page.evaluate("history.length") == entries
    page.go_back()
    wait_for_state(page, "idle")
    page.go_forward()
    wait_for_state(page, "human")
    type_move(page, "y25-z25")
    assert wait_for_moves(page, 4)[2] == "y25-z25"


@pytest.mark.parametrize("size", [(390, 844), (844, 340), (320, 568)])
def test_the_board_fits_and_stays_put_on_a_phone(open_app, size):
    width, height = size
    page = open_app(phone=True, language="ja", viewport={"width": width, "height": height})
    for link, moves in (
        ("edgecut-34", "a1-a2 a1-c3 resign"),
        ("yavalath-swap", "e5 e5 swap resign"),
    ):
        show_link(page, f"rules={link}")
        box = page.locator(".board-box").bounding_box()
        for move in moves.split():
            page.locator("[data-move-input]").evaluate(
                "(box, text) => { box.value = text; box.form.requestSubmit() }", move
            )
            page.evaluate("scrollTo(0, 0)")
            assert page.locator(".board-box").bounding_box() == box
        for part in (".status", ".board-box", ".tools", ".bars.far", ".bars.near", ".language"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
