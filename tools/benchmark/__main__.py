import argparse
import sys

from playwright.sync_api import sync_playwright

from ishiban.cli.site import with_public_url
from tools import benchmark
from tools.benchmark import loading, playing, reviewing, search
from tools.benchmark.bench import Bench
from tools.kernels import build_in_place
from tools.site.assemble import site_files

PARTS = {
    "search": search.measure,
    "load": loading.measure,
    "click": playing.measure_clicks,
    "memory": playing.measure_memory,
    "review": reviewing.measure,
}


def main() -> int:
    parser = argparse.ArgumentParser("python -m tools.benchmark", description=benchmark.__doc__)
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--rounds", type=int, default=5, help="of each side-by-side comparison")
    options = parser.parse_args()
    build_in_place()
    site = with_public_url(site_files(), "")
    missed = False
    print("| Measure | Result | Target | |\n|---|---|---|---|")
    with sync_playwright() as playwright:
        for part in options.only or PARTS:
            for row in PARTS[part](Bench(playwright, site, options.rounds)):
                print(row, flush=True)
                missed |= row.met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
