"""Storage that is shared, full, blocked or damaged, and links that arrive in poor shape."""

import json

from playwright.sync_api import expect

from ishiban.records.formats.backup import read_backup
from ishiban.records.formats.reader import read_any
from ishiban.records.formats.saves import read_summary, write_save
from ishiban.records.model.match import Match
from ishiban.records.model.players import Player
from tests.browser.support import (
    moves_shown,
    new_tab,
    reload,
    show_link,
    type_move,
    wait_for_state,
)

BLOCK_STORAGE = """Object.defineProperty(window, 'localStorage', {
    get() { throw new DOMException('Access is denied', 'SecurityError') } })"""
FILL_STORAGE = """() => {
    for (let size = 1 << 22, n = 0; size; ) {
        try { localStorage.setItem('filler' + n++, 'x'.repeat(size)) } catch { size >>= 1 }
    }
}"""


def saved(moves, match_id="a", updated=1):
    return Match(match_id, read_any(moves, "yavalath").record, (Player(), Player.of(0)), 1, updated)


def stored_lines(page):
    entries = page.evaluate("Object.entries(localStorage)")
    return sorted(json.loads(text)["moves"] for key, text in entries if ":game:" in key)


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).first.click()
    return download.value


def test_two_tabs_catch_up_or_fork_and_a_link_opens_beside_the_game(open_app):
    first = open_app("#rules=yavalath&moves=e5")
    second = new_tab(first)
    type_move(first, "d4")
    expect(second.locator("main")).to_have_attribute("data-moves", "e5 d4")
    type_move(second, "a1")
    expect(first.locator("main")).to_have_attribute("data-moves", "e5 d4 a1")

    # A page hears nothing of its own writes, so this is a change that the tab has missed.
    key = first.evaluate("Object.keys(localStorage).find((key) => key.includes(':game:'))")
    other = write_save(saved("e5 d4 a1 i1", key.rpartition(":")[2]))
    first.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, other])
    type_move(first, "a3")
    expect(first.locator(".toast")).to_contain_text("another tab")
    show_link(first, "rules=yavalath&moves=c3")
    assert stored_lines(first) == ["c3", "e5 d4 a1 a3", "e5 d4 a1 i1"]


def test_full_storage_is_announced_until_there_is_room(open_app):
    page = open_app("#rules=yavalath&moves=e5")
    page.evaluate(FILL_STORAGE)
    type_move(page, "d4 a1 a3 i1 i3 c1 c3 g1 g3 e1 e9")
    type_move(page, "b3")
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    (entry,) = read_backup(downloaded(page, "Export").path().read_text("utf-8")).games
    assert read_summary(entry).moves == 13
    page.evaluate("localStorage.removeItem('filler0')")
    type_move(page, "h3")
    expect(page.get_by_role("alert")).to_be_empty()
    assert [len(line.split()) for line in stored_lines(page)] == [14]


def test_blocked_storage_still_plays_and_lists(open_app):
    page = open_app("#rules=yavalath&moves=e5&seats=human,ai1", script=BLOCK_STORAGE)
    wait_for_state(page, "human")
    expect(page.get_by_role("alert")).to_contain_text("blocks storage")
    page.click('[data-action="library"]')
    expect(page.locator(".saved li")).to_contain_text(["2 moves"])


def test_damaged_and_newer_entries_are_left_alone_and_the_rest_load(open_app):
    storage = {
        "ishiban:game:a": write_save(saved("e5")),
        "ishiban:game:b": write_save(saved("a1", "b", 2))[:90],
        "ishiban:game:c": json.dumps({**json.loads(write_save(saved("a2", "c", 3))), "version": 9}),
        "ishiban:latest": "b",
    }
    page = open_app(storage=storage)
    expect(page.get_by_role("alert")).to_contain_text("damaged")
    type_move(page, "d4")
    assert moves_shown(page) == ["e5", "d4"]
    page.click('[data-action="library"]')
    expect(page.locator(".aside .note")).to_contain_text(["damaged", "newer version"])
    for key in ("ishiban:game:b", "ishiban:game:c"):
        assert page.evaluate("(key) => localStorage.getItem(key)", key) == storage[key]


def test_a_reload_in_mid_search_searches_again(open_app):
    page = open_app("#rules=edgecut-26&moves=m13-n13&seats=human,ai8")
    wait_for_state(page, "thinking")
    reload(page)
    wait_for_state(page, "human")
    assert len(moves_shown(page)) == 2 and len(stored_lines(page)) == 1


def test_a_link_survives_chat_apps_and_a_cut_one_says_so(open_app, host):
    page = open_app("#rules=edgecut-34&moves=a1-a2,q17-r17,ag34-ah34")
    moves = moves_shown(page)
    page.click('[data-action="share"]')
    fragment = page.input_value("[data-share-url]").partition("#")[2]
    for ending in (".", ")", "。", "です", "?fbclid=x"):
        show_link(page, "rules=yavalath")
        show_link(page, fragment + ending)
        assert moves_shown(page) == moves
    show_link(page, "rules=yavalath&moves=e5")
    for cut in (1, 2, 9):
        show_link(page, fragment[:-cut])
        expect(page.get_by_role("alert")).to_contain_text("incomplete")
        assert moves_shown(page) == ["e5"]
    page.goto(f"{host.url}?fbclid=x#{fragment}")
    expect(page.locator("main")).to_have_attribute("data-moves", " ".join(moves))


def test_the_library_renames_deletes_backs_up_and_imports(open_app):
    games = [saved("e5 d4", f"g{n}", n) for n in range(1000)]
    page = open_app(storage={f"ishiban:game:{game.id}": write_save(game) for game in games})
    page.click('[data-action="library"]')
    expect(page.locator("h1")).to_contain_text("1000 games")
    name = '<img src=x onerror="alert(1)"> ../棋譜'
    page.locator('[data-action="renaming"]').first.click()
    page.keyboard.type(name)
    page.keyboard.press("Enter")
    expect(page.locator(".saved b").first).to_have_text(name)
    assert "/" not in downloaded(page, "as a file").suggested_filename
    backup = downloaded(page, "Back up everything").path()

    page.locator('[data-action="delete"]').first.click()
    expect(page.locator("h1")).to_contain_text("999 games")
    page.keyboard.press("Enter")
    expect(page.locator(".saved b").first).to_have_text(name)

    page.evaluate("localStorage.clear()")
    for added in (1000, 0):
        page.get_by_label("Restore a backup").set_input_files(backup)
        expect(page.locator(".toast")).to_contain_text(f"updated: {added}.")
    expect(page.locator("h1")).to_contain_text("1000 games")

    page.click('[data-action="importing"]')
    page.fill("textarea", '[Rules "yavalath"]\n1. e5 2. d4 3. e5')
    page.locator("form").get_by_role("button", name="Import").click()
    page.get_by_role("button", name="Open the first 2 moves").click()
    assert moves_shown(page) == ["e5", "d4"]

    record = list('[Rules "yavalath-swap"]\r\n１．Ｅ５　スワップ'.encode("shift_jis"))
    page.evaluate(
        """(bytes) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], 'game.txt'));
            document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));
        }""",
        record,
    )
    expect(page.locator("main")).to_have_attribute("data-moves", "e5 swap")
