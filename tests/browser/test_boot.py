"""Before Python is up, and when it never comes."""

import re

import pytest
from playwright.sync_api import expect

from ishiban.cli.single_file import single_file
from tests.browser.support import (
    LOAD_A_LIBRARY,
    axe_violations,
    moves_shown,
    reload,
    wait_for_engine,
    wait_for_page,
    wait_for_state,
)
from tools.site.web import OLDEST
from tools.toolchain import ROOT

BLOCK_SITE_DATA = """
for (const [owner, name] of [[window, "localStorage"], [window, "sessionStorage"],
    [window, "indexedDB"], [window, "caches"], [navigator, "serviceWorker"]]) {
  Object.defineProperty(owner, name, {
    get() { throw new DOMException("Access is denied", "SecurityError"); },
  });
}"""


def play_and_get_reply(page):
    page.click('[data-cell="e5"]')
    page.wait_for_selector('main[data-state="human"][data-moves^="e5 "][data-engine="compiled"]')


def test_a_board_and_progress_show_before_python_in_the_saved_language(open_app, host):
    page = open_app(
        f"{host.url}licenses.txt",
        wait=False,
        storage={"ishiban:settings": {"language": "ja", "theme": "dark"}},
    )
    page.route("**/python_stdlib.zip", lambda route: None)  # never answered
    page.goto(f"{host.url}#rules=yavalath")
    expect(page.locator('main[data-state="loading"] > svg')).to_be_visible()
    expect(page.get_by_text("読み込み中")).to_be_visible()
    expect(page.get_by_text("Loading")).to_be_hidden()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.wait_for_function("() => document.querySelector('progress').value > 0.5")
    assert page.evaluate("document.querySelector('progress').value") < 0.8
    assert axe_violations(page) == []


def test_a_withheld_runtime_gets_a_message_and_retry(open_app, host, problems):
    problems.allow("404|WebAssembly")
    path = host.path_of(".wasm")
    runtime = host.files.pop(path)
    page = open_app("#rules=yavalath&moves=e5", wait=False)
    wait_for_state(page, "error")
    expect(page.get_by_role("alert")).to_contain_text("could not start")
    assert axe_violations(page) == []

    host.files[path] = runtime
    with page.expect_navigation():
        page.get_by_role("button", name="Retry").click()
    wait_for_page(page)
    assert moves_shown(page) == ["e5"]


def test_a_cut_or_damaged_file_gets_the_message_without_waiting(open_app, host, problems):
    problems.allow(".")
    # With no clock, the message cannot come from the page's patience running out.
    page = open_app(f"{host.url}licenses.txt", wait=False, script="setInterval = () => {}")
    whole = dict(host.files)
    for ending, damage in [
        (".wasm", lambda content: content[:1000]),
        (".wasm", lambda content: bytes(len(content))),
        ("page.pack", lambda content: content[:-1]),
        ("asm.mjs", lambda content: content[:9000]),
        ("pyscript.js", lambda content: content[:9000]),
    ]:
        path = host.path_of(ending)
        host.files = {**whole, path: damage(whole[path])}
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.goto(host.url)
        expect(page.get_by_role("alert")).to_contain_text("could not start")


@pytest.mark.parametrize(
    ("lack", "language", "words"),
    [
        ("WebAssembly.validate = () => false", "en", "too old"),
        ("delete window.WebAssembly", "ja", "ブラウザか端末を更新"),
    ],
)
def test_an_old_browser_is_told_so_and_downloads_no_python(open_app, host, lack, language, words):
    page = open_app(script=lack, language=language, wait=False)
    wait_for_state(page, "error")
    message = page.get_by_role("alert").locator(":visible")
    expect(message).to_contain_text(words)
    for name, version in OLDEST.items():
        expect(message).to_contain_text(re.compile(f"{name[:3]}[a-z ]* {version}", re.I))
    assert not any(name.endswith(".wasm") for name in host.requested)


def test_an_exception_at_start_gets_the_message_too(open_app, host, problems):
    problems.allow("planted")
    host.files[host.path_of("main.py")] = b"raise RuntimeError('planted')"
    page = open_app(wait=False, language="ja")
    expect(page.get_by_role("alert").locator(":visible")).to_contain_text("起動できませんでした")


def test_the_opponent_plays_with_site_data_blocked_and_without_wasm_gc(open_app):
    iphone = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) Version/18.3 Safari/604.1"
    link = "#rules=yavalath&seats=human,ai1"
    play_and_get_reply(open_app(link, script=BLOCK_SITE_DATA, user_agent=iphone))


def test_index_html_opened_from_disk_says_what_to_do(open_app, host, problems, tmp_path):
    problems.allow("CORS|ERR_FAILED|Content Security Policy")
    for name, content in host.files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    page = open_app((tmp_path / "index.html").as_uri(), wait=False)
    expect(page.get_by_role("link", name="ishiban.html")).to_be_visible()
    page.goto((ROOT / "index.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("python3 -m tools.start")


def test_the_single_file_plays_saves_and_shares_no_local_path(open_app, host, tmp_path):
    path = tmp_path / "石盤 (1).html"
    host.files[host.path_of("main.py")] += LOAD_A_LIBRARY
    path.write_bytes(single_file(host.files))
    page = open_app(f"{path.as_uri()}#rules=yavalath&seats=human,ai1")
    play_and_get_reply(page)
    played = moves_shown(page)
    page.wait_for_function("() => window.library?.animation")

    reload(page)
    assert moves_shown(page) == played
    wait_for_engine(page)
    page.click('[data-action="share"]')
    link = page.input_value("[data-share-url]")
    assert "#" in link and "file:" not in link and tmp_path.name not in link

    page.evaluate("location.hash = 'openings=yavalath-compact'")
    expect(page.locator('[data-cell="d4"]')).to_have_attribute("data-verdict", "win")
    page.evaluate("location.hash = 'puzzle=5s2qwn4'")
    expect(page.locator(".headline")).to_contain_text("win in 3")
    assert host.requested == []
