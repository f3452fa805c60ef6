"""How two copies of one game are joined, whether one came in a backup, from a tab or by link."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum

from ishiban.games.refusal import Refusal
from ishiban.records.model.clock import Clock
from ishiban.records.model.edits import united, without_outdated
from ishiban.records.model.match import SECRETS, Match, Origin
from ishiban.records.model.players import Kind
from ishiban.records.model.record import ROOT, Builder, Record, states_result


class Relation(Enum):
    """How the incoming copy stands to the held one."""

    SAME = "same"
    BEHIND = "behind"
    CONTINUES = "continues"
    DIVERGED = "diverged"


@dataclass(frozen=True, slots=True)
class Reconciled:
    relation: Relation
    match: Match
    """What to keep under the held id: the held object itself, if nothing changes."""


def reconcile(held: Match, incoming: Match) -> Reconciled:
    """Join two copies so that nothing is lost but what was deleted. Diverged ones stay apart."""
    ours, theirs = _up_to_date(held, incoming), _up_to_date(incoming, held)
    if _was_sent(incoming):
        relation, record = _grafted(ours, theirs.record)
    else:
        relation = _compared(ours, theirs)
        record = theirs.record if relation is Relation.CONTINUES else ours.record
    if relation is Relation.DIVERGED:
        return Reconciled(relation, held)
    if ours is not held:
        relation = Relation.CONTINUES
    elif theirs is not incoming and relation is Relation.SAME:
        relation = Relation.BEHIND
    later = incoming if _is_later(incoming, held) else held
    ahead = {Relation.BEHIND: held, Relation.CONTINUES: incoming}.get(relation, later)
    origin = _origin(held, incoming, relation, record)
    secrets = {name: held.remote[name] for name in SECRETS if held.remote.get(name)}
    remote = ahead.remote or held.remote or incoming.remote
    joined = replace(
        _renamed(_in_play(held, incoming, relation, record), held, incoming),
        id=held.id,
        record=record,
        created=held.created,
        updated=held.updated,
        origin=origin,
        remote=remote if remote.get("secret") else {**remote, **secrets},
        rated=(held.rated or incoming.rated) and origin is Origin.PLAYED,
        warn=held.warn,
        revision=held.revision,
        edits=united(held.edits, incoming.edits),
    )
    if record is held.record and joined == held:
        return Reconciled(relation, held)
    revision, updated = max(held.revision, incoming.revision), max(held.updated, incoming.updated)
    return Reconciled(relation, replace(joined, revision=revision, updated=updated))


def reconcile_among(copies: Iterable[Match], incoming: Match) -> Reconciled | None:
    """Join a game to the copy of it that fits best, or return None if it diverges from them all."""
    ranks = list(Relation)
    fits = (reconcile(held, incoming) for held in copies)
    return min(
        (fit for fit in fits if fit.relation is not Relation.DIVERGED),
        key=lambda fit: (ranks.index(fit.relation), fit.match.id != incoming.id),
        default=None,
    )


_FROM_ELSEWHERE = (Origin.LINK, Origin.IMPORT)


def _was_sent(match: Match) -> bool:
    """Say whether a copy may have left out what its sender had beside the moves."""
    return match.origin in _FROM_ELSEWHERE and not (match.remote or match.has(Kind.REMOTE))


def _is_later(match: Match, other: Match) -> bool:
    """The date decides only between saves from before revisions were counted."""
    if match.revision or other.revision:
        return match.revision > other.revision
    return match.updated > other.updated


def _up_to_date(match: Match, other: Match) -> Match:
    record = without_outdated(match.record, match.edits, other.record, other.edits)
    return match if record is match.record else replace(match, record=record)


def _take_backs(match: Match) -> int:
    """Count how often friends' moves were taken back or struck out. Those must not return."""
    counts = (match.remote.get(name) for name in ("backs", "cuts"))
    return sum(count for count in counts if isinstance(count, int))


def _has_undone(match: Match, other: Match) -> bool:
    """Say whether a later copy took back the very moves by which the other is longer."""
    line, longer = match.record.main_line, other.record.main_line
    redone = line + tuple(move for undone in reversed(match.undone) for move in undone.moves)
    return len(longer) > len(line) and redone[: len(longer)] == longer and _is_later(match, other)


def _compared(held: Match, incoming: Match) -> Relation:
    """Compare two whole copies by their lines, comments, marks and headers."""
    ours, theirs = held.record, incoming.record
    if (ours.game, ours.setup) != (theirs.game, theirs.setup):
        return Relation.DIVERGED
    if further := _take_backs(incoming) - _take_backs(held):
        return Relation.CONTINUES if further > 0 else Relation.BEHIND
    if _has_undone(held, incoming) or _has_undone(incoming, held):
        return Relation.CONTINUES if _is_later(incoming, held) else Relation.BEHIND
    ways: dict[tuple[int, int], int] = {}
    mine, other = _facts(ours, ways), _facts(theirs, ways)
    if mine != other:
        if other < mine:
            return Relation.BEHIND
        return Relation.CONTINUES if mine < other else Relation.DIVERGED
    if ours.main_line == theirs.main_line:
        return Relation.SAME
    return Relation.CONTINUES if _is_later(incoming, held) else Relation.BEHIND


def _facts(record: Record, ways: dict[tuple[int, int], int]) -> set[object]:
    """Return a record's contents. `ways` numbers each way to a position."""
    facts: set[object] = {header for header in record.headers if not states_result(header)}
    waiting = [(ROOT, ROOT)]
    for at, way in waiting:
        node = record.nodes[at]
        facts.add(way)
        if node.comment or node.marks:
            facts.update((way, note) for note in (node.comment, *node.marks) if note)
        for child in node.children:
            waiting.append((child, ways.setdefault((way, record.nodes[child].move), len(ways) + 1)))
    return facts


def _grafted(held: Match, theirs: Record) -> tuple[Relation, Record]:
    """Add to the held record all that a sent one has, unless they contradict each other."""
    ours = held.record
    if (ours.game, ours.setup) != (theirs.game, theirs.setup):
        return Relation.DIVERGED, ours
    ways: dict[tuple[int, int], int] = {}
    mine, other = (_facts(replace(record, headers=()), ways) for record in (ours, theirs))
    line, sent = ours.main_line, theirs.main_line
    in_step = line[: len(sent)] == sent[: len(line)]
    # Another main line rewrites a game, but a study's lines are all alike.
    if not in_step and not (held.study and (other <= mine or mine < other)):
        return Relation.DIVERGED, ours
    if held.has(Kind.REMOTE) and len(sent) > len(line):
        return Relation.DIVERGED, ours  # only the friend's own messages may move for the friend
    if other <= mine:
        same = other == mine if held.study else len(sent) == len(line)
        return Relation.SAME if same else Relation.BEHIND, ours
    try:
        record = _united(ours, theirs)
    except Refusal:
        record = None
    return (Relation.CONTINUES, record) if record else (Relation.DIVERGED, ours)


def _united(ours: Record, theirs: Record) -> Record | None:
    """Return both trees as one, in which our nodes keep their numbers; None if notes clash."""
    builder = Builder(ours)
    waiting = [(ROOT, ROOT)]
    for at, there in waiting:
        mine, other = builder.nodes[at], theirs[there]
        if other.comment and other.comment != mine.comment:
            if mine.comment:
                return None
            builder.set_comment(at, other.comment)
        if new := [mark for mark in other.marks if mark not in mine.marks]:
            if {mark.spot for mark in new} & {mark.spot for mark in mine.marks}:
                return None
            builder.set_marks(at, (*mine.marks, *new))
        waiting += [(builder.add(at, theirs[child].move), child) for child in other.children]
    record = builder.record().within_limits(ours)
    keys, ends_alike = dict(record.headers), record.main_line == theirs.main_line
    more = (
        it for it in theirs.headers if it[0] not in keys and (ends_alike or not states_result(it))
    )
    return replace(record, headers=(*record.headers, *more))


def _in_play(held: Match, incoming: Match, relation: Relation, record: Record) -> Match:
    """Return the copy whose seats, clock, pause and redo stand."""
    gained = len(record.main_line) - len(held.record.main_line)
    whole = not _was_sent(incoming)
    if whole or (_was_played_on(incoming) and incoming.record.main_line == record.main_line):
        later = relation is Relation.SAME and _is_later(incoming, held)
        return incoming if later or relation is Relation.CONTINUES else held
    if not gained:
        return held
    return replace(held, clock=_caught_up(held.clock, incoming.clock, gained), undone=())


def _was_played_on(match: Match) -> bool:
    """Say whether a game that once came by link has since been in a library."""
    clock = match.clock
    ticked = clock is not None and (clock.spent or clock.used or clock.since is not None)
    return bool(ticked or match.paused or match.undone)


def _caught_up(ours: Clock | None, theirs: Clock | None, moves: int) -> Clock | None:
    """Return the clock after moves made elsewhere. A link tells the time left, not each move's."""
    if ours is None:
        return None
    alike = theirs and (theirs.start, theirs.increment) == (ours.start, ours.increment)
    left = theirs.left if theirs and alike else ours.left
    return Clock(ours.start, ours.increment, left, ours.spent and ours.spent + (0.0,) * moves)


def _renamed(match: Match, held: Match, incoming: Match) -> Match:
    """Give a match the later names. A link takes none away, and does not rename friends."""
    sent = _was_sent(incoming)
    # Version 1 of saves did not note when a game was renamed.
    tied = incoming.named == held.named
    later = not sent and _is_later(incoming, held) if tied else incoming.named > held.named

    def chosen(ours: str, theirs: str) -> str:
        if later:
            return theirs or (ours if sent or tied else "")
        return ours or (theirs if tied else "")

    told = held if sent and held.has(Kind.REMOTE) else incoming
    players = (
        # A record of an unfinished game seats no computer, but makes up a name for it.
        replace(player, name=chosen(ours.name, theirs.name))
        if theirs.level or not (sent and ours.level)
        else replace(player, name=ours.name)
        for player, ours, theirs in zip(match.players, held.players, told.players, strict=True)
    )
    name, named = chosen(held.name, incoming.name), max(held.named, incoming.named)
    return replace(match.seated(players), name=name, named=named)


def _origin(held: Match, incoming: Match, relation: Relation, record: Record) -> Origin:
    gained = record.main_line != held.record.main_line
    if _was_sent(incoming):
        return incoming.origin if gained and held.has(Kind.COMPUTER) else held.origin
    # A backup from the device where the game was played vouches for the moves that it has.
    vouches = (
        relation is not Relation.BEHIND and held.origin in _FROM_ELSEWHERE and record.main_line
    )
    return incoming.origin if gained or vouches else held.origin
