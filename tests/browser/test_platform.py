"""What only some devices do, brought about in Chromium."""

from playwright.sync_api import expect

from tests.browser.support import wait_for_engine

KEEP_AUDIO = """window.AudioContext = class extends AudioContext {
  constructor() { super(); window.audio = this; }
}"""


def test_a_tap_resumes_sound_that_the_system_suspended(open_app):
    page = open_app("#rules=yavalath")
    page.evaluate(f"() => {{ {KEEP_AUDIO} }}")
    page.click('[data-cell="e5"]')
    page.wait_for_function("() => window.audio?.state === 'running'")
    page.evaluate("audio.suspend()")
    page.click("[data-move-input]")
    page.wait_for_function("() => audio.state === 'running'")


def test_a_worker_that_computes_other_numbers_is_not_trusted(open_app, host, problems):
    problems.allow("miscomputes")
    host.files[host.path_of("side5.bin")] = host.files[host.path_of("side6.bin")]
    page = open_app("#rules=yavalath&seats=ai8,human")
    wait_for_engine(page, "failed")
    expect(page.locator("main")).to_have_attribute("data-moves", "")
