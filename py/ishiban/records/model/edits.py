"""Who changed each part of a study, and how often, so that a join can tell a deletion from a lack.

A part is a move, a comment, or the place of a mark, and is known by a checksum of the way to it.
"""

from collections.abc import Iterator
from zlib import crc32

from ishiban.records.model.record import ROOT, Record

Edits = tuple[tuple[int, int, int], ...]
"""A part, an editor, and how many times that editor changed that part. The latest come last."""
_KEPT = 1000
"""So many fit in a link. Older deletions are forgotten, and a join may then bring them back."""
_MOVE = object()


def edited(edits: Edits, old: Record, new: Record, editor: int) -> Edits:
    """Note what differs. A move that is played for the first time can take nothing away."""
    counts = {(part, by): count for part, by, count in edits}
    noted, before, after = _by_part(edits), _values(old), _values(new)
    for part in {**before, **after}:
        value = after.get(part)
        if value != before.get(part) and (value is not _MOVE or part in noted):
            counts[part, editor] = counts.pop((part, editor), 0) + 1
    return tuple((*key, count) for key, count in counts.items())[-_KEPT:]


def united(ours: Edits, theirs: Edits) -> Edits:
    counts = {(part, by): count for part, by, count in ours}
    for part, by, count in theirs:
        counts[part, by] = max(count, counts.get((part, by), 0))
    return tuple((*key, count) for key, count in counts.items())[-_KEPT:]


def without_outdated(record: Record, edits: Edits, other: Record, its_edits: Edits) -> Record:
    """Remove what the other copy has deleted or rewritten since it last agreed with this one.

    A part that both have changed stays, and so does a move that still leads to something.
    """
    ours = _by_part(edits)
    outdated = {
        part
        for part, counts in _by_part(its_edits).items()
        if counts != (own := ours.get(part, {})) and all(counts.get(by, 0) >= own[by] for by in own)
    }
    theirs = _values(other) if outdated else {}
    for part, at, value in reversed([*_parts(record)] if outdated else []):
        # A text that no edit accounts for was written elsewhere, and is not known to be older.
        rewritten = part in theirs and theirs[part] != value and part in ours
        if part in outdated and (part not in theirs or rewritten):
            record = _without(record, at, value)
    return record


def _without(record: Record, at: int, value: object) -> Record:
    node = record[at]
    if value is _MOVE:
        return record if node.children or node.comment or node.marks else record.pruned(at)
    if isinstance(value, str):
        return record.commented(at, "")
    return record.marked(at, (mark for mark in node.marks if mark != value))


def _by_part(edits: Edits) -> dict[int, dict[int, int]]:
    parts: dict[int, dict[int, int]] = {}
    for part, by, count in edits:
        parts.setdefault(part, {})[by] = count
    return parts


def _values(record: Record) -> dict[int, object]:
    return {part: value for part, _, value in _parts(record)}


def _parts(record: Record) -> Iterator[tuple[int, int, object]]:
    """Yield each part with its node and its content, a move before all that depends on it."""
    waiting = [(ROOT, 0)]
    for at, way in waiting:
        node = record[at]
        if at != ROOT:
            yield way, at, _MOVE
        if node.comment:
            yield crc32(b"comment", way), at, node.comment
        for mark in node.marks:
            yield crc32(" ".join([mark.shape.value, *map(str, mark.cells)]).encode(), way), at, mark
        waiting += [(child, crc32(b"%d " % record[child].move, way)) for child in node.children]
