"""Styles and JavaScript libraries, lowered to what the oldest supported browsers understand."""

from collections.abc import Sequence
from pathlib import Path

from ishiban.cli.site import Files
from tools.toolchain import ROOT
from tools.toolchain.cache import Input, cached
from tools.toolchain.node import MANIFESTS, npm_packages, run_node

OLDEST = {"safari": "16.4", "ios_saf": "16.4", "chrome": "112", "firefox": "121", "samsung": "23"}
"""By their names in Browserslist. Pyodide's own floor, but Firefox has `:has()` only from 121."""

_STATIC = ROOT / "static"
_SCRIPT = Path(__file__).with_name("web.mjs")


def style_sheet() -> bytes:
    """All of `static/css` as one sheet: `app.css`, and then the others by name."""
    sheets = sorted(_STATIC.glob("css/**/*.css"), key=lambda path: (path.name != "app.css", path))
    return _made("styles", sheets)["style.css"]


def libraries() -> Files:
    """Each module in `static/js/libraries`, with what it imports from npm, as `lib-NAME.js`."""
    return _made("libraries", sorted(_STATIC.glob("js/libraries/*.js")))


def _made(kind: str, sources: Sequence[Path]) -> Files:
    job = {kind: sources, "oldest": OLDEST}

    def make(folder: Path) -> None:
        run_node(_SCRIPT, {**job, "packages": npm_packages(), "folder": folder})

    inputs: list[Input] = [_SCRIPT, str(OLDEST), *MANIFESTS, *sources]
    return {path.name: path.read_bytes() for path in sorted(cached(kind, inputs, make).iterdir())}
