"""The data under `static/`. The page unpacks it beside `py/`, just as it lies in the checkout."""

from pathlib import Path

_INSTALLED = Path(__file__).parent / "static"
"""A wheel carries here what `ishiban render` reads."""

STATIC = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[2] / "static"
