"""Development tools. Run each from the root of the checkout, as `python -m tools.NAME`."""

import sys
from pathlib import Path

# The tools build and measure this checkout, whatever else is installed.
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "py"))
