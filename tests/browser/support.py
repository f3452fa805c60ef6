"""Helpers for driving the page through its public hooks."""

from playwright.sync_api import expect

from tools.toolchain.node import npm_packages

PATIENCE_MS = 60_000
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker?.state === "installing") await new Promise((go) => (worker.onstatechange = go));
  return worker?.state ?? "redundant";
}"""
LOAD_A_LIBRARY = b"""
import js
from ishiban.browser.libraries import load_library
js.library = await load_library("gifenc")
"""
"""An ending for `main.py`."""

expect.set_options(timeout=PATIENCE_MS // 2)


def wait_for_page(page):
    """Wait until Python has drawn the page, as after a reload."""
    page.wait_for_selector(
        'main:not([data-state="loading"])', state="attached", timeout=PATIENCE_MS
    )
    assert not page.locator("#boot").count(), "the page did not start"


def wait_for_state(page, state):
    expect(page.locator("main")).to_have_attribute("data-state", state, timeout=PATIENCE_MS)


def wait_for_engine(page, status="compiled"):
    page.wait_for_selector(
        f'main[data-engine="{status}"], main[data-engine="failed"]', timeout=PATIENCE_MS
    )
    assert page.locator("main").get_attribute("data-engine") == status


def reload(page):
    page.reload()
    wait_for_page(page)


def new_tab(page, link=""):
    """Open the app in a second tab of the same profile."""
    tab = page.context.new_page()
    tab.goto(page.url.partition("#")[0] + link)
    wait_for_page(tab)
    return tab


def moves_shown(page):
    return (page.locator("main").get_attribute("data-moves") or "").split()


def axe_violations(page):
    """Return one line for each WCAG 2.2 AA violation that axe-core finds on the page."""
    if not page.evaluate("'axe' in window"):
        # The page's policy forbids script tags, but not what the driver evaluates.
        page.evaluate((npm_packages() / "axe-core" / "axe.min.js").read_text("utf-8"))
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    options = {"runOnly": tags, "resultTypes": ["violations"], "preload": False}
    violations = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    return [
        f"{violation['id']}: {node['html'][:160]}: {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]


def show_link(page, fragment):
    """Paste a link into the open tab, and wait until the page has taken it in."""
    page.evaluate("(fragment) => { location.hash = fragment }", fragment)
    page.wait_for_function("() => location.hash === ''")


def type_move(page, text):
    page.fill("[data-move-input]", text)
    page.press("[data-move-input]", "Enter")
