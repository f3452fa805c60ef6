"""Set up, build and run every test. Arguments go to pytest."""

import sys
from pathlib import Path

from tools.toolchain.environment import become, prepare, try_step

_ON_ALL_CORES = ("--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")

if __name__ == "__main__":
    prepare(for_development=True)
    given = sys.argv[1:]
    chosen = any(
        word in ("-k", "-s", "--pdb") or Path(word.split("::")[0]).exists() for word in given
    )
    if not chosen:
        try_step("tools", "chromium")  # or each process would install one
    become("pytest", *(() if chosen else _ON_ALL_CORES), *given)
