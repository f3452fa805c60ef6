"""Play the compiled opponent in Firefox and WebKitGTK: served, offline and from the single file.

On Debian this needs firefox-esr, webkit2gtk-driver and xvfb, and geckodriver from elsewhere:

    xvfb-run -a python -m tools smoke
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from ishiban.cli.single_file import single_file
from ishiban.cli.site import Files, with_public_url
from ishiban.study.teaching.puzzles import all_puzzles
from tools.local_host import LocalHost
from tools.site.assemble import site_files

PATIENCE_SECONDS = 90


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def webkit() -> WebDriver:
    options = webdriver.WebKitGTKOptions()
    browsers = map(str, Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    options.binary_location = _program("MiniBrowser", *browsers)
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(_program("WebKitWebDriver")))


BROWSERS: dict[str, Callable[[], WebDriver]] = {"firefox": firefox, "webkit": webkit}


def passed_ways(driver: WebDriver, files: Files) -> Iterator[str]:
    """Name each way of opening the app, once both games have been played that way."""
    host = LocalHost(files)
    try:
        begin_as_a_newcomer(driver, host.url)
        play_both_games(driver, host.url)
        _wait_for(driver, "[data-offline-ready]")
        yield "served"
    finally:
        host.stop()
    play_both_games(driver, host.url)
    yield "offline"
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "ishiban.html"
        page.write_bytes(single_file(files))
        play_both_games(driver, page.as_uri())
        yield "single file"


def begin_as_a_newcomer(driver: WebDriver, address: str) -> None:
    """Follow a link whose code comes after the page's, and then tap Play before Python is up."""
    driver.get(f"{address}#puzzle={all_puzzles('yavalath')[0].id}")
    _wait_for(driver, 'main[data-state="human"]')
    driver.get("about:blank")
    driver.get(address)
    driver.execute_script("document.querySelector('[data-action=start]').click()")
    _wait_for(driver, 'main[data-state="human"][data-moves=""]')


def play_both_games(driver: WebDriver, address: str) -> None:
    driver.get("about:blank")
    driver.get(f"{address}#rules=yavalath&seats=human,ai6")
    _wait_for(driver, 'main[data-state="human"][data-engine="compiled"]')
    _click(driver, '[data-cell="e5"]')
    _wait_for(driver, 'main[data-state="human"][data-moves^="e5 "]')

    driver.execute_script("location.hash = 'rules=edgecut-10&seats=human,ai6'")
    _wait_for(driver, 'main[data-state="human"][data-rules="edgecut-10"]')
    driver.find_element(By.CSS_SELECTOR, "[data-move-input]").send_keys("e5-f5", Keys.ENTER)
    _wait_for(driver, 'main[data-state="human"][data-moves^="e5-f5 "]')


def _click(driver: WebDriver, selector: str) -> None:
    """Click by position, as neither driver will click an SVG group."""
    script = "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()"
    box = driver.execute_script(script, selector)
    actions = ActionBuilder(driver)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    actions.pointer_action.move_to_location(x, y).click()  # type: ignore[no-untyped-call]
    actions.perform()


def _wait_for(driver: WebDriver, selector: str) -> None:
    WebDriverWait(driver, PATIENCE_SECONDS).until(
        lambda _: driver.find_elements(By.CSS_SELECTOR, selector), f"never saw {selector}"
    )


def _program(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    sys.exit(f"{names[0]} was not found: see `python -m tools smoke --help`")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--only", choices=BROWSERS)
    only = parser.parse_args().only
    files = with_public_url(site_files(), "")
    for name in [only] if only else BROWSERS:
        with BROWSERS[name]() as driver:
            driver.set_window_size(1280, 900)
            title = f"{name} {driver.capabilities['browserVersion']}"
            try:
                for way in passed_ways(driver, files):
                    print(f"{title}, {way}: passed", flush=True)
            except WebDriverException as error:
                sys.exit(f"{title}: {error.msg}")
