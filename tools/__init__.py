"""Development tools. Run each from the root of the checkout, as `python -m tools.NAME`."""

import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Ishiban needs Python 3.11 or later")

# The tools build and measure this checkout, whatever else is installed.
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "py"))
