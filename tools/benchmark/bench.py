"""What the measurements share: a browser, the site, and the shape of a result."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median

import psutil
from playwright.sync_api import Page, Playwright

from ishiban.cli.site import Files
from tools.chromium import launch_options
from tools.local_host import LocalHost


@dataclass(frozen=True)
class Row:
    measure: str
    figure: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {self.measure} | {self.figure} | {self.target} | {verdict} |"


@dataclass(frozen=True)
class Bench:
    playwright: Playwright
    site: Files
    rounds: int

    @contextmanager
    def visit(self, files: Files) -> Iterator[tuple[Page, LocalHost]]:
        """A blank page in a new profile that has a disk cache, as a player's has, and a host."""
        host = LocalHost(files)
        with (
            tempfile.TemporaryDirectory() as profile,
            self.playwright.chromium.launch_persistent_context(
                profile, viewport={"width": 1280, "height": 900}, **launch_options(self.playwright)
            ) as context,
        ):
            context.set_default_timeout(120_000)
            try:
                yield context.pages[0], host
            finally:
                host.stop()


def wait_until_settled(page: Page) -> None:
    """Wait for the engine and the service worker, which start after the board is drawn."""
    page.wait_for_selector('main[data-engine="compiled"]')
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")


def renderers(page: Page) -> list[psutil.Process]:
    """The browser's processes for pages. A page's worker runs in its page's process."""
    browser = page.context.browser
    assert browser is not None
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [psutil.Process(process["id"]) for process in processes if process["type"] == "renderer"]


def ratios(tops: Sequence[float], bottoms: Sequence[float]) -> tuple[float, str]:
    """The median of each round's ratio, and the same in words with its range."""
    each = sorted(top / bottom for top, bottom in zip(tops, bottoms, strict=True))
    return median(each), f"{median(each):.2f}× ({each[0]:.2f}–{each[-1]:.2f})"
