"""The one reader of whatever is pasted, dropped or given to `ishiban replay`."""

from ishiban.games.refusal import Refusal
from ishiban.records import limits
from ishiban.records.backup import is_backup
from ishiban.records.characters import decode
from ishiban.records.links import read_pasted_link
from ishiban.records.markup import split
from ishiban.records.opened import Opened
from ishiban.records.reasons import BadSave, OverLimit, Partial
from ishiban.records.saves import is_save, read_save
from ishiban.records.text import names_rules, read_record
from ishiban.records.tokens import read_moves

__all__ = ["Opened", "Partial", "decode", "read_any", "read_moves"]


def read_any(text: str, rules: str | None = None) -> Opened:
    """Read a record, a link or a saved game, or raise Refusal. `rules` serves one that names none.

    >>> opened = read_any("My first game\\n１．Ｅ５　スワップ、ｄ４\\n1-0", "yavalath-swap")
    >>> opened.record.moves_to(opened.node)
    (30, 61, 21)
    """
    if is_backup(text):
        raise Refusal(BadSave.BACKUP_NOT_GAME)
    limits.check_size(text, limits.RECORD_BYTES, OverLimit.RECORD_TOO_LARGE)
    if is_save(text):
        return Opened.saved(read_save(text))
    parts = split(text)
    # A link that a record quotes in a header or a comment is not the game.
    if not names_rules(parts) and (link := read_pasted_link(parts.rest, rules)):
        return link
    return Opened.of(read_record(parts, rules))
