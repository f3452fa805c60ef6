"""Measure the product against its speed targets, beside the last release, in one run."""

import argparse
import sys
import traceback
from collections.abc import Iterator

from playwright.sync_api import sync_playwright

from ishiban.cli.site import with_public_url
from tools.benchmark import (
    adapters,
    clicking,
    history,
    importing,
    listing,
    loading,
    memory,
    remote,
    reviewing,
    search,
)
from tools.benchmark.bench import Bench, Release, Row
from tools.site.assemble import site_files
from tools.site.released import LATEST, NoHistory, released_checkout, released_site
from tools.toolchain import ROOT

PARTS = {
    "load": loading.measure,
    "click": clicking.measure,
    "library": listing.measure,
    "history": history.measure,
    "import": importing.measure,
    "search": search.measure,
    "review": reviewing.measure,
    "memory": memory.measure,
    "remote": remote.measure,
    "adapters": adapters.measure,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--rounds", type=int, default=3, help="of loading and of searching")
    parser.add_argument("--alone", action="store_true", help="leave out the last release")
    options = parser.parse_args()
    new = Release(with_public_url(site_files(), ""), ROOT)
    old = None if options.alone else _latest_release()
    missed = False
    print(f"| Measure | {LATEST} | Now | Target | |\n|---|---|---|---|---|")
    for part in options.only or PARTS:
        for row in _rows(part, old, new, options.rounds):
            print(row, flush=True)
            missed |= row.met is False
    return int(missed)


def _latest_release() -> Release | None:
    try:
        return Release(released_site(), released_checkout())
    except NoHistory as lack:
        print(f"Measuring this checkout alone, as {lack}", file=sys.stderr)
        return None


def _rows(part: str, old: Release | None, new: Release, rounds: int) -> Iterator[Row]:
    """A part that fails says so in a row, and the others go on."""
    try:
        with sync_playwright() as playwright:
            yield from PARTS[part](Bench(playwright, old, new, rounds))
    except Exception as error:
        traceback.print_exception(error)
        yield Row(f"The rest of `{part}`", ["", f"failed: {type(error).__name__}"], met=False)
