"""The data under `static/`. The page unpacks it beside `py/`, just as it lies in the checkout."""

from pathlib import Path

STATIC = Path(__file__).parents[2] / "static"
