"""A game from another site, several files and the library's selection, as on a phone."""

from playwright.sync_api import expect

from tests.browser.support import axe_violations, moves_shown, reload
from tests.ui.importing.test_logs import SENTENCES, log_of

HEAD = '[Rules "yavalath"]\n'


def paste(page, text):
    page.evaluate(
        """(text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData('text', text);
            const event = new ClipboardEvent('paste', {clipboardData, bubbles: true});
            document.body.dispatchEvent(event);
        }""",
        text,
    )


def press(page, name):
    """By keyboard, as a quick second tap on what has just appeared does nothing."""
    page.get_by_role("button", name=name, exact=True).press("Enter")


def test_games_are_brought_in_and_found_again(open_app):
    page = open_app(phone=True, script="navigator.standalone = true")
    expect(page.locator(".notice.restore")).to_be_visible()
    main = page.locator("main")

    paste(page, "\n".join(log_of("d4 a1 e4 a3 g4 c7 f4", SENTENCES[1])[::-1]))
    page.get_by_label("Coordinates").select_option("diagonals")
    expect(page.locator(".headline")).to_have_text("7 moves · Ann wins")
    preview, newest = page.locator("[data-log-preview]"), page.locator('[data-log-line="1"]')
    newest.uncheck()
    expect(preview).to_have_attribute("data-moves", "d4 a1 e4 a3 g2 c7")
    newest.press("Space")
    preview.get_by_role("button", name="at A3").press("Enter")
    expect(main).to_have_attribute("data-moves", "d4 a1 e4 a3")
    assert axe_violations(page) == []
    assert page.evaluate("Object.keys(localStorage).filter((k) => k.includes(':game:'))") == []
    press(page, "Save this game")
    expect(main).to_have_attribute("data-moves", "d4 a1 e4 a3 g2 c7 f3")

    paste(page, "https://games.example/table?table=1")
    press(page, "Enter by hand")
    for cell in ("a1", "h2", "a2", "i5"):
        press(page, "Mirror" if cell == "a2" else "Turn")
        page.locator(f'[data-cell="{cell}"]').tap(force=True)
        assert moves_shown(page)[-1] == cell
    reload(page)
    assert (moves_shown(page), axe_violations(page)) == (["a1", "h2", "a2", "i5"], [])
    press(page, "White resigns")
    expect(page.locator('[data-action="turn-board"]')).to_have_count(0)

    press(page, "Library")
    press(page, "Import")
    texts = {"a.txt": "e5", "b.txt": "1. e5 3. d4", "c.txt": "1. c3 2. c4\n\n1. g1 2. g2"}
    fetched = "performance.getEntriesByType('resource').some((it) => /charsets/.test(it.name))"
    assert not page.evaluate(fetched)
    page.get_by_label("Choose files").set_input_files(
        [
            {"name": n, "mimeType": "text/plain", "buffer": (HEAD + t).encode()}
            for n, t in texts.items()
        ]
    )
    expect(page.locator(".report .failed")).to_contain_text("b.txtMove 2 is missing.")
    assert axe_violations(page) == []
    assert page.evaluate(fetched)
    press(page, "Done")

    page.get_by_role("searchbox").press_sequentially("yava player")
    press(page, "Filter")
    page.get_by_label("Result").select_option("2")
    expect(page.locator("h1")).to_contain_text("1 of 5 games")
    press(page, "Filter")
    press(page, "Select")
    press(page, "All")
    assert axe_violations(page) == []
    press(page, "Delete")
    expect(page.locator(".saved li")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator(".saved li")).to_have_count(4)  # the search hides the game with names
