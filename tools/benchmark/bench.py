"""What the measurements share: a browser, the site, and the shape of a result."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Page, Playwright

from ishiban.cli.site import Files
from tools.chromium import launch_options
from tools.local_host import LocalHost


@dataclass(frozen=True)
class Row:
    measure: str
    figures: Sequence[str]
    """One for each release that was measured, and this checkout's last."""
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        old, new = ["", *self.figures][-2:]
        return f"| {self.measure} | {old} | {new} | {self.target} | {verdict} |"


@dataclass(frozen=True, eq=False)
class Release:
    site: Files
    checkout: Path


@dataclass(frozen=True)
class Bench:
    playwright: Playwright
    old: Release | None
    new: Release
    rounds: int

    @property
    def releases(self) -> list[Release]:
        return [self.old, self.new] if self.old else [self.new]

    @contextmanager
    def visit(self, files: Files, cores: int = 2) -> Iterator[tuple[Page, LocalHost]]:
        """A blank page in a new profile that has a disk cache, as a player's has, and a host."""
        host = LocalHost(files)
        with (
            tempfile.TemporaryDirectory() as profile,
            self.playwright.chromium.launch_persistent_context(
                profile, viewport={"width": 1280, "height": 900}, **launch_options(self.playwright)
            ) as context,
        ):
            context.set_default_timeout(90_000)
            context.add_init_script(
                f"Object.defineProperty(navigator, 'hardwareConcurrency', {{value: {cores}}})"
            )
            try:
                yield context.pages[0], host
            finally:
                host.stop()


def wait_until_settled(page: Page) -> None:
    """Wait for the engine and the offline copy, which start after the board is drawn."""
    page.wait_for_selector('main[data-engine="compiled"]')
    page.wait_for_selector("[data-offline-ready]", state="attached")


def renderers(page: Page) -> list[psutil.Process]:
    """The browser's processes for pages. A page's worker runs in its page's process."""
    browser = page.context.browser
    assert browser is not None
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [psutil.Process(process["id"]) for process in processes if process["type"] == "renderer"]


def ratios(tops: Sequence[float], bottoms: Sequence[float]) -> tuple[float, str]:
    """The median of each round's ratio, and the same in words with its range."""
    each = sorted(top / bottom for top, bottom in zip(tops, bottoms, strict=True))
    spread = f" ({each[0]:.2f}–{each[-1]:.2f})" if len(each) > 1 else ""
    return median(each), f"{median(each):.2f}×{spread}"


def compared(
    measure: str, rounds: Sequence[Sequence[float]], unit: str, target: float | None = None
) -> Row:
    """Make a row of each release's figures, with this checkout's as a share of the other's."""
    figures = [f"{median(each):,.0f} {unit}" for each in rounds]
    if len(rounds) == 1:
        return Row(measure, figures)
    ratio, words = ratios(rounds[1], rounds[0])
    figures[1] += f"; {words}"
    return (
        Row(measure, figures, f"≤ {target}×", ratio <= target) if target else Row(measure, figures)
    )
