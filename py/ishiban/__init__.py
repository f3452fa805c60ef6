"""Yavalath and Edgecut. The names in `__all__` are public, and every module is internal.

They are loaded on use, so the page, which needs none of them, starts no slower.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ishiban.door.analysing import analyse
    from ishiban.door.board import Board
    from ishiban.door.reading import read
    from ishiban.door.reviewing import review

__all__ = ["Board", "analyse", "read", "review"]
_MODULES = {"Board": "board", "analyse": "analysing", "read": "reading", "review": "reviewing"}


def __getattr__(name: str) -> object:
    if name == "pettingzoo":
        return import_module("ishiban.pettingzoo")
    if name not in _MODULES:
        raise AttributeError(f"module 'ishiban' has no attribute {name!r}")
    globals()[name] = found = getattr(import_module(f"ishiban.door.{_MODULES[name]}"), name)
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
