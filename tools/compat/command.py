"""Check the built CSS and JavaScript against the oldest browsers."""

import argparse
from pathlib import Path

from ishiban.cli.site import Files
from tools.site.assemble import site_files
from tools.site.web import OLDEST
from tools.toolchain.node import npm_packages, run_node

_HERE = Path(__file__).parent
_PLANTED = {
    "colour.css": b"a { color: light-dark(red, blue) }",
    "nesting.css": b"a { & b { color: red } }",
    "call.js": b"requestIdleCallback(() => Promise.withResolvers());",
    "syntax.js": b"/[a--b]/v;",
    "browsers.js": b"let a;",
}
"""Each must be reported, or the tools have stopped checking."""


def complaints(files: Files) -> list[str]:
    checked = (".css", ".js", ".mjs")
    sources = {name: content.decode() for name, content in files.items() if name.endswith(checked)}
    job = {"files": sources, "oldest": OLDEST, "packages": npm_packages(_HERE)}
    return sorted(set(run_node(_HERE / "check.mjs", job).splitlines()))


def main() -> str | None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    found = complaints({**site_files(), **_PLANTED})
    if unseen := _PLANTED.keys() - {line.partition(":")[0] for line in found}:
        return f"the check passed what it should refuse: {', '.join(sorted(unseen))}"
    return "\n".join(line for line in found if line.partition(":")[0] not in _PLANTED) or None
