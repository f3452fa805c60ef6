"""The service worker: everything works after one visit, and a release changes only as a whole."""

from playwright.sync_api import expect

from ishiban.cli.site import with_public_url
from tests.browser.support import (
    LOOK_FOR_UPDATE,
    moves_shown,
    new_tab,
    reload,
    wait_for_engine,
    wait_for_page,
)
from tools.site.assemble import app_files, assemble
from tools.site.runtime import runtime_files

UPDATE = '[data-action="update"]'


def next_release():
    """The same site, but its page and its worker each leave a mark."""
    app = app_files()
    for name in ("main.py", "worker.py"):
        app[name] += b"\nimport js\njs.isNextRelease = True\n"
    return with_public_url(assemble(app, runtime_files()), "")


def marks(page):
    wait_for_engine(page)
    return [place.evaluate("self.isNextRelease ?? false") for place in (page, page.workers[-1])]


def test_after_one_visit_both_opponents_play_with_the_server_stopped(open_app, host, problems):
    problems.allow("favicon")  # asked for beside the licences, of a server that has stopped
    page = open_app(offline=True, language="ja")
    page.wait_for_selector("[data-offline-ready]", state="attached")
    wait_for_engine(page)
    devtools = page.context.new_cdp_session(page)
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    assert devtools.send("Page.getAppManifest")["manifest"]["startUrl"] == host.url

    # Another site of the same origin empties the cache. The sign waits until it is full again.
    page.evaluate("async () => Promise.all((await caches.keys()).map((c) => caches.delete(c)))")
    reload(page)
    page.wait_for_selector("[data-offline-ready]", state="attached")

    host.stop()
    devtools.send("Network.clearBrowserCache")
    assert "MIT License" in page.goto(f"{host.url}licenses.txt").text()
    page.goto(f"{host.url}index.html?fbclid=x")
    wait_for_page(page)
    for rules in ("yavalath", "edgecut-10"):
        page.evaluate(f"location.hash = 'rules={rules}&seats=ai1,human'")
        page.wait_for_selector(f'main[data-rules="{rules}"][data-state="human"]')
        assert len(moves_shown(page)) == 1


def test_an_update_comes_whole_after_consent_and_keeps_the_game(open_app, host, problems):
    problems.allow("404|integrity|Failed to fetch")
    page = open_app("#rules=yavalath&moves=e5,d4", offline=True)
    page.wait_for_selector("[data-offline-ready]", state="attached")
    wait_for_engine(page)

    release = next_release()
    host.files = {name: content for name, content in release.items() if "worker.pack" not in name}
    assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    expect(page.locator(UPDATE)).to_have_count(0)

    host.files, host.requested = release, []
    assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
    assert not any(name.endswith(".wasm") for name in host.requested)
    expect(page.locator(UPDATE)).to_be_visible()
    other = new_tab(page)
    assert marks(other) == [False, False]

    with other.expect_navigation():
        other.click(UPDATE)
    wait_for_page(other)
    assert marks(other) == [True, True]
    assert moves_shown(other) == ["e5", "d4"]

    assert marks(page) == [False, False]
    with page.expect_navigation():
        page.click(UPDATE)
    wait_for_page(page)
    assert page.evaluate("self.isNextRelease")
