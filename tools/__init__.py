"""Development tools. `python -m tools`, in the root of the checkout, lists them."""

import sys

# Any Python must be able to read this file, and so to get this far.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Ishiban needs Python 3.11 or later, and this is "
        + ".".join(map(str, sys.version_info[:2]))
        + ". Install a newer one (https://www.python.org/downloads/) and run the command with it."
    )

from pathlib import Path

# The tools build and measure this checkout, whatever else is installed.
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "py"))
