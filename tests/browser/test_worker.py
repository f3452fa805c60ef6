"""The engine's worker, when it cannot start and when it dies."""

from playwright.sync_api import expect

from tests.browser.support import moves_shown, wait_for_engine

RETRY = '[data-action="retry-engine"]'
END_WORKER_ONCE_THINKING = """() => {
  const main = document.querySelector("main");
  new MutationObserver((_, observer) => {
    if (main.dataset.state !== "thinking") return;
    observer.disconnect();
    document.querySelector("script[worker]").xworker.terminate();
  }).observe(main, { attributes: true });
}"""


def test_without_its_kernels_the_engine_fails_humans_play_and_retry_works(open_app, host, problems):
    problems.allow("404|MessageEvent")  # the second is PyScript logging its worker's failure
    path = host.path_of(".whl")
    wheel = host.files.pop(path)
    page = open_app("#rules=yavalath")
    wait_for_engine(page, "failed")
    page.click('[data-cell="e5"]')
    page.click('[data-cell="d4"]')
    expect(page.locator("main")).to_have_attribute("data-moves", "e5 d4")

    host.files[path] = wheel
    page.goto(f"{host.url}#rules=yavalath&seats=ai1,human")
    page.click(RETRY)
    page.wait_for_selector('main[data-engine="compiled"][data-state="human"]')
    assert len(moves_shown(page)) == 1


def test_a_worker_that_dies_in_a_search_is_noticed_and_replaced(open_app):
    page = open_app("#rules=edgecut-10&seats=human,ai8")
    wait_for_engine(page)
    page.evaluate(END_WORKER_ONCE_THINKING)
    page.fill("[data-move-input]", "e5-f5")
    page.press("[data-move-input]", "Enter")

    wait_for_engine(page, "failed")
    expect(page.get_by_role("alert").filter(has_text="stopped working")).to_be_visible()
    page.click(RETRY)
    page.wait_for_selector('main[data-engine="compiled"][data-state="human"]')
    assert len(moves_shown(page)) == 2
    assert page.locator("script[worker]").count() == 1
