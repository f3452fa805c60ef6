"""What sets a game apart from one that was played here from the start, unaided."""

from collections.abc import Set

from ishiban.records.model.match import Help, Origin
from ishiban.ui.core.words import Words


def provenance(origin: Origin, helped: Set[Help], words: Words) -> list[str]:
    notes = [] if origin is Origin.PLAYED else [words(f"origin.{origin.value}")]
    if kinds := [words(f"helped.{kind.value}") for kind in Help if kind in helped]:
        notes.append(words("helped.by", kinds=words("board.comma").join(kinds)))
    return notes
