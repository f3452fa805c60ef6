"""Find a Chromium for the tests and the benchmark, or install Playwright's."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import Playwright, sync_playwright

from tools.toolchain import BuildError

_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
    "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
)
# This list takes the place of Playwright's, so its first lines repeat that. The others are the
# parts of the toolbar that are web pages, and cost each new profile a second of CPU time.
_FEATURES_OFF = """
    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay
    MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
    SuppressFullscreenFromUnfocusedView ThirdPartyStoragePartitioning msForceBrowserSignIn
    InitialWebUI PreloadTopChromeWebUI SpareRendererForSitePerProcess WebUIOmniboxAimPopup
    WebUIOmniboxFullPopup WebUIOmniboxPopup WebUIReloadButton
"""


def launch_options(playwright: Playwright) -> dict[str, Any]:
    """Arguments for Playwright's `launch`. The browser can resolve no name but loopback's."""
    rules = "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    # Otherwise a launch may draw the heap profiler, which crashes the first release's Pyodide.
    flags = [f"--host-resolver-rules={rules}", "--enable-benchmarking"]
    flags.append(f"--disable-features={','.join(_FEATURES_OFF.split())}")
    return {"executable_path": _executable(playwright), "args": flags}


def _executable(playwright: Playwright) -> str:
    if chosen := os.environ.get("ISHIBAN_CHROMIUM"):
        return chosen
    own = playwright.chromium.executable_path
    if found := _installed() or shutil.which(own):
        return found
    print("No Chromium was found, so one is being installed.", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"])
    if Path(own).exists():
        return own
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"])
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium", "fonts-noto-cjk"])
    if found := _installed():
        return found
    raise BuildError("Chromium could not be installed: install it, or set ISHIBAN_CHROMIUM")


def _installed() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)


def main() -> None:
    with sync_playwright() as started:
        print(_executable(started))
