"""One tab's view of the storage that all tabs share."""

from ishiban.records.formats.backup import Backup
from ishiban.store.games import Games
from ishiban.store.preferences import PROGRESS, SETTINGS, Preferences
from ishiban.store.shelf import Shelf, Storage

_LATEST = "ishiban:latest"


class Store:
    """`session` outlasts a reload but not the tab, and takes no room from `storage`."""

    def __init__(self, storage: Storage, session: Storage) -> None:
        self.shelf = Shelf(storage)
        self.games = Games(self.shelf, Shelf(session))
        self.preferences = Preferences(self.shelf)
        self.in_hand = ""

    @property
    def latest(self) -> str:
        return self.shelf.read(_LATEST) or ""

    def hold(self, match_id: str) -> None:
        self.in_hand = match_id
        if self.latest != match_id:
            self.shelf.write(_LATEST, match_id)

    def backup(self) -> Backup:
        entries = tuple(text for _, text in sorted(self.games.entries().items()))
        return Backup(entries, *map(self.preferences.stored, (SETTINGS, PROGRESS)))
