"""The stored ledger: lines of text that are only ever added to.

Each tab writes pages of its own, so no tab can overwrite another's, and a new line costs one page.
"""

import os
from collections.abc import Iterable

from ishiban.store.shelf import Shelf

PAGES = "ishiban:ledger:"
_PAGE_SIZE = 4096


class Pages:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._lines: dict[str, None] = {}
        self._page = _new_key()

    def read(self, key: str | None = None) -> tuple[str, ...]:
        """Return every line, after looking at one page or else at them all."""
        keys = [key] if key else [PAGES + name for name in self._shelf.names(PAGES)]
        found = _lines_in(self._shelf.read(each) or "" for each in keys)
        self._lines = self._lines | found if key else found
        return tuple(self._lines)

    def add(self, lines: Iterable[str]) -> None:
        if new := self._unknown(lines):
            held = self._shelf.read(self._page) or ""
            if len(held) > _PAGE_SIZE:
                self._page, held = _new_key(), ""
            self._shelf.write(self._page, held + "".join(f"{line}\n" for line in new))
            self._lines |= dict.fromkeys(new)

    def page_of(self, lines: Iterable[str]) -> dict[str, str]:
        """Return the entry to store for lines from elsewhere, if any of them is new."""
        new = self._unknown(lines)
        return {_new_key(): "\n".join(new)} if new else {}

    def _unknown(self, lines: Iterable[str]) -> list[str]:
        return [line for line in _lines_in(lines) if line not in self._lines]


def _lines_in(texts: Iterable[str]) -> dict[str, None]:
    return dict.fromkeys(line for text in texts for line in text.split("\n") if line)


def _new_key() -> str:
    return PAGES + os.urandom(6).hex()
