"""What the library asks of the store."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace

from ishiban.games.refusal import Refusal
from ishiban.records.formats.backup import Backup, write_backup
from ishiban.records.formats.doubts import MOST_GAMES, Doubt
from ishiban.records.formats.saves import Summary, write_save
from ishiban.records.formats.text.exchange import write_match
from ishiban.records.model.match import SECRETS, is_disputed
from ishiban.ui.common.links import record_file
from ishiban.ui.core.effects import Download, Effect, World, carries_out
from ishiban.ui.core.events import Failed, Told
from ishiban.ui.core.keeping import CaughtUp, Ledger, PreferencesRead, Results
from ishiban.ui.core.matches import renamed
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.playing import halted, is_running


@dataclass(frozen=True, slots=True)
class Rename(Effect):
    match_id: str
    name: str
    now: float


@carries_out(Rename)
def _rename(effect: Rename, world: World) -> Results:
    match = world.store.games.load(effect.match_id)
    match = renamed(replace(match, name=effect.name), effect.now)
    world.store.games.save(match)
    yield CaughtUp(match)


@dataclass(frozen=True, slots=True)
class Delete(Effect):
    ids: tuple[str, ...]


@carries_out(Delete)
def _delete(effect: Delete, world: World) -> None:
    world.store.games.delete(*effect.ids)


@dataclass(frozen=True, slots=True)
class Undelete(Effect):
    pass


@carries_out(Undelete)
def _undelete(effect: Undelete, world: World) -> None:
    world.store.games.undelete()


@dataclass(frozen=True, slots=True)
class Export(Effect):
    match_id: str


@carries_out(Export)
def _export(effect: Export, world: World) -> Results:
    try:
        yield record_file(world.store.games.peek(effect.match_id))
    except Refusal:
        entry = world.store.games.entry(effect.match_id)
        yield Download("ishiban-entry.json", "application/json", entry)


@dataclass(frozen=True, slots=True)
class ExportSeveral(Effect):
    """One file of records, which Import reads back whole."""

    ids: tuple[str, ...]
    now: float


@carries_out(ExportSeveral)
def _export_several(effect: ExportSeveral, world: World) -> Results:
    if len(effect.ids) > MOST_GAMES:
        raise Refusal(Doubt.TOO_MANY_GAMES)
    records = []
    for match_id in effect.ids:
        with suppress(Refusal):
            records.append(write_match(world.store.games.peek(match_id)))
    name = time.strftime("ishiban-games-%Y-%m-%d.txt", time.localtime(effect.now))
    if records:
        yield Download(name, "text/plain", "\n".join(records))
    if left := len(effect.ids) - len(records):
        yield Failed(phrase("library.not_exported", n=left))


@dataclass(frozen=True, slots=True)
class BackUp(Effect):
    now: float
    elapsed: float


def needs_keys(game: Summary) -> bool:
    going = not game.position.over or is_disputed(game.remote)
    return going and any(map(game.remote.get, SECRETS))


@carries_out(BackUp)
def _back_up(effect: BackUp, world: World) -> Results:
    """Clocks stand in a backup, as elapsed time is this device's own. Finished games lose keys."""
    games, live = world.store.games, 0
    entries = games.entries()
    for game in games.listing()[0]:
        live += needs_keys(game)
        with suppress(Refusal):
            if any(map(game.remote.get, SECRETS)) and not needs_keys(game):
                remote = {**game.remote, **dict.fromkeys(SECRETS, "")}
                entries[game.id] = write_save(replace(games.peek(game.id), remote=remote))
            elif is_running(game) and not game.remote:
                entries[game.id] = write_save(halted(games.peek(game.id), effect.elapsed))
    backup = Backup(tuple(text for _, text in sorted(entries.items())), *world.store.beside_games())
    name = time.strftime("ishiban-backup-%Y-%m-%d.json", time.localtime(effect.now))
    yield Download(name, "application/json", write_backup(_typed(backup)))
    if live:
        yield Failed(phrase("library.carries_keys", n=live))


@dataclass(frozen=True, slots=True)
class Restore(Effect):
    backup: Backup


@carries_out(Restore)
def _restore(effect: Restore, world: World) -> Results:
    changes = world.store.restore(_typed(effect.backup))
    yield PreferencesRead(*world.store.preferences.read())
    yield Ledger(world.store.ledger.read())
    if world.store.in_hand in changes:
        yield CaughtUp(world.store.games.load(world.store.in_hand))
    yield Told(phrase("library.restored", n=len(changes)))


def _typed(backup: Backup) -> Backup:
    """Move the coach's keys of release 1.1 into the ledger."""
    from ishiban.study.coach.facts import line_of  # the list of games needs none of the coach
    from ishiban.study.coach.migration import migrated, old_keys

    keys = old_keys(backup.progress)
    progress = {key: value for key, value in backup.progress.items() if key not in keys}
    lines = dict.fromkeys((*map(line_of, migrated(keys)), *backup.ledger))
    return replace(backup, progress=progress, ledger=tuple(lines))
