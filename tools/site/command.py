"""Build the site into the archive that `ishiban` serves."""

import argparse

from tools.site.assemble import write_archive


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print(write_archive())
