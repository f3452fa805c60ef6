"""A newcomer's first screens in each language, drawn by the page's own views."""

import sys
from pathlib import Path

from ishiban.cli.site import Files
from tools.toolchain import run
from tools.toolchain.cache import Input, cached


def home_templates(made_from: Files) -> bytes:
    """A process of its own draws them, so that nothing which this one has imported can matter."""

    def make(folder: Path) -> None:
        run(sys.executable, "-m", __name__, folder / "home.html")

    inputs: list[Input] = [Path(__file__), *(made_from[name] for name in sorted(made_from))]
    return (cached("home", inputs, make) / "home.html").read_bytes()


if __name__ == "__main__":
    from ishiban.browser.preview import first_screens
    from ishiban.ui.core.settings import LANGUAGES

    templates = (
        f'<template id="{name}-{tag}">{markup}</template>\n'
        for tag in LANGUAGES
        for name, markup in first_screens(tag).items()
    )
    Path(sys.argv[1]).write_bytes("".join(templates).encode())
