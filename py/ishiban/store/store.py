"""One tab's view of the storage that all tabs share."""

from ishiban.records.formats.backup import Backup, merge_games
from ishiban.records.formats.document import Json
from ishiban.store.games import Games
from ishiban.store.ledger import Pages
from ishiban.store.preferences import PROGRESS, SETTINGS, Preferences
from ishiban.store.shelf import Shelf, Storage
from ishiban.store.trash import Trash

_LATEST = "ishiban:latest"


class Store:
    """`session` outlasts a reload but not the tab, and takes no room from `storage`."""

    def __init__(self, storage: Storage, session: Storage) -> None:
        self.shelf = Shelf(storage)
        self.games = Games(self.shelf, Trash(session))
        self.preferences = Preferences(self.shelf)
        self.ledger = Pages(self.shelf)
        self.in_hand = ""

    @property
    def latest(self) -> str:
        return self.shelf.read(_LATEST) or ""

    def hold(self, match_id: str) -> None:
        self.in_hand = match_id
        if self.latest != match_id:
            self.shelf.write(_LATEST, match_id)

    def beside_games(self) -> tuple[Json, Json, tuple[str, ...]]:
        """Return the settings, the progress and the ledger, for a backup."""
        settings, progress = map(self.preferences.stored, (SETTINGS, PROGRESS))
        return settings, progress, self.ledger.read()

    def restore(self, backup: Backup) -> dict[str, str]:
        """Store all that is new in a backup and return its games, or else raise Refusal."""
        self.ledger.read()
        changes = merge_games(self.games.entries(), backup.games)
        rest = self.preferences.merged(backup.settings, backup.progress)
        self.games.put_all(changes, rest | self.ledger.page_of(backup.ledger))
        return changes
