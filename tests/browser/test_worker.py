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


TWO_CORES = """Object.defineProperties(navigator, {
  hardwareConcurrency: { value: 2 },
  deviceMemory: { value: 8 },
})"""
POOL_ALONE = b"""
import js
from ishiban.browser import engine_schedule
from ishiban.browser.engine_client import EnginePool
from ishiban.engine.messages import Request

engine_schedule.IDLE_SECONDS = 1
jobs = [(n, Request(7, "yavalath-five", moves=(n % 2,), nodes=2000)) for n in range(4)]
endless, finals = (9, Request(7, "edgecut-10", lines=2)), {}

def answered(number, answer):
    if answer.final:
        finals[number] = answer
    if len(finals) == len(jobs):
        js.alike = finals[0] == finals[2] != finals[1] == finals[3] and answer.number == 7

pool = EnginePool(answered, lambda status: None)
pool.start()
pool.want([endless, *jobs])
js.document.getElementById("app").replaceChildren()
"""


def test_a_second_worker_takes_the_jobs_that_wait_and_then_ends(open_app, host):
    host.files[host.path_of("main.py")] = POOL_ALONE
    page = open_app(wait=False, script=TWO_CORES)
    page.wait_for_function("() => 'alike' in window")
    assert page.evaluate("alike")
    expect(page.locator("script[worker]")).to_have_count(1)
    fetched = {name.rpartition("/")[2] for name in host.requested}
    assert any("side6" in name for name in fetched) and not any("side4" in name for name in fetched)
