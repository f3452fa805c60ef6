"""Deleted games, for Undo. They are deflated, so that a whole library fits in session storage."""

import json
import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Mapping
from contextlib import suppress

from ishiban.store.shelf import Shelf, Storage

_KEY = "ishiban:deleted"


class Trash:
    """Each deletion is a line: how many games it took, and their entries by id."""

    def __init__(self, session: Storage) -> None:
        self._shelf = Shelf(session)
        text = self._shelf.read(_KEY) or ""
        self._batches = [line for line in text.split("\n") if line.partition(" ")[0].isdecimal()]
        with suppress(ValueError, TypeError):  # Release 1.1 kept a list of ids and entries.
            self._batches = [_packed({name: entry}) for name, entry, *_ in json.loads(text)]

    @property
    def size(self) -> int:
        """How many games the latest deletion took."""
        return int(self._batches[-1].partition(" ")[0]) if self._batches else 0

    def latest(self) -> dict[str, str]:
        with suppress(IndexError, ValueError, zlib.error):
            return dict(json.loads(zlib.decompress(a2b_base64(self._batches[-1].split(" ")[1]))))
        return {}

    def push(self, entries: Mapping[str, str]) -> None:
        self._batches.append(_packed(entries))
        self._keep()

    def pop(self) -> None:
        del self._batches[-1:]
        self._keep()

    def _keep(self) -> None:
        """The oldest deletions give way to the latest."""
        while True:
            self._shelf.write(_KEY, "\n".join(self._batches) or None)
            self._shelf.flush()
            if not (self._shelf.problem and self._shelf.problem.full and self._batches[1:]):
                return
            del self._batches[0]


def _packed(entries: Mapping[str, str]) -> str:
    data = b2a_base64(zlib.compress(json.dumps(entries).encode(), 1), newline=False)
    return f"{len(entries)} {data.decode()}"
