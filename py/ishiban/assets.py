"""The data under `static/`. The page unpacks it beside `py/`, just as it lies in the checkout."""

from collections.abc import Callable
from pathlib import Path

_INSTALLED = Path(__file__).parent / "static"
"""A wheel carries here what `ishiban render` reads."""

STATIC = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[2] / "static"

sources: dict[str, Callable[[], bytes]] = {}
"""On the page, how to get the files that the first move does not need, by their `site_name`."""


def site_name(path: str) -> str:
    return path.replace("/", "-")


def read_bytes(path: str) -> bytes:
    source = sources.get(site_name(path))
    return source() if source else (STATIC / path).read_bytes()


def is_on_hand(path: str) -> bool:
    return site_name(path) in sources or (STATIC / path).exists()
