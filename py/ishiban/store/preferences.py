"""The stored settings and progress. Keys that this release does not know are kept."""

import json
from collections.abc import Mapping
from typing import Any
from zlib import crc32

from ishiban.records.formats.backup import merge_progress
from ishiban.store.shelf import Shelf

SETTINGS = "ishiban:settings"
PROGRESS = "ishiban:progress"


class Preferences:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self.damaged = False
        """Whether an entry had to be set aside."""

    def stored(self, key: str) -> dict[str, Any]:
        text = self._shelf.read(key)
        try:
            value = {} if text is None else json.loads(text)
        except (ValueError, RecursionError):
            value = None
        if isinstance(value, dict):
            return value
        assert text is not None
        self._shelf.write(f"{key}:damaged:{crc32(text.encode(errors='replace')):x}", text)
        self._shelf.write(key, "{}")
        self.damaged = True
        return {}

    def read(self) -> tuple[dict[str, Any], dict[str, int]]:
        progress = {key: n for key, n in self.stored(PROGRESS).items() if type(n) is int}
        return self.stored(SETTINGS), progress

    def merged(self, settings: Mapping[str, Any], progress: Mapping[str, Any]) -> dict[str, str]:
        """Return the entries to store for these changes."""
        entries = {}
        if settings:
            entries[SETTINGS] = json.dumps({**self.stored(SETTINGS), **settings})
        if progress:
            entries[PROGRESS] = json.dumps(merge_progress(self.stored(PROGRESS), dict(progress)))
        return entries
