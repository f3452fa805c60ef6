"""Move numbers as evidence: they put the moves in order, and show where one is missing.

People number every move, or every round of moves. A line of play keeps the ways of counting that
all its numbers so far agree with, and is refused when none is left.
"""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ishiban.games.game import Game
from ishiban.games.position import Position
from ishiban.games.refusal import Refusal
from ishiban.records.formats.doubts import Doubt
from ishiban.records.formats.text.tokens import Token, is_concession, is_move

_DOTS = r"(?: ?\.){2}"
_LABELS = ("number", "digits")


class Label(NamedTuple):
    """A number as it is written."""

    number: int
    later: bool
    """Dots follow it, as they do for a move that does not open its round."""

    @staticmethod
    def of(token: Token) -> "Label":
        digits = re.compile("[0-9]+").search(token.string, token.start())
        assert digits
        return Label(int(digits[0]), bool(re.compile(_DOTS).match(token.string, digits.end())))


class Count(NamedTuple):
    """All that has been counted before a move, from 0."""

    moves: int
    rounds: int
    opens: bool
    """The move is the first of its round."""
    swapped: bool

    @staticmethod
    def at(start: Position) -> "Count":
        return Count(0, 0, start.seat == start.live[0], False)

    def after(self, before: Position, now: Position) -> "Count":
        swapped = self.swapped or now.colours != before.colours
        if now.seat is None or before.seat is None or now.seat == before.seat:
            return self._replace(moves=self.moves + 1)
        opens = now.seat < before.seat
        return Count(self.moves + 1, self.rounds + opens, opens, swapped)


class Way(NamedTuple):
    """One way of counting."""

    per: int
    """The moves to a number, or 0 for a round of those who are still in."""
    first: int = 1
    """The number that it starts from."""
    skipped: int = 0
    """The moves that it leaves out of the count once there has been a swap."""
    each: bool = False
    """Every move of a round repeats the round's number."""

    def fits(self, label: Label, count: Count, coloured: bool) -> bool:
        if self.per:
            past, into = divmod(count.moves - self.skipped * count.swapped, self.per)
            opens = not into
        else:
            past, opens = count.rounds, count.opens
        if label.number != self.first + past:
            return False
        if self.per == 1:
            # So early, `2...` is more likely the rest of a round whose start is missing.
            return not label.later or (not count.opens and count.moves > 2)
        return label.later != opens or (not opens and (coloured or self.each))


def misfit(label: Label, last: Label | None) -> Refusal:
    """Say what is wrong with a number that no way of counting explains."""
    following = last.number + 1 if last else 1
    if label.number > following:
        return Refusal(Doubt.NUMBER_MISSING, number=following)
    repeated = last and label <= last
    return Refusal(Doubt.NUMBER_REPEATED if repeated else Doubt.NUMBER_WRONG, number=label.number)


@dataclass(slots=True)
class _Entry:
    """A number of the main line and all that follows it, up to the next."""

    label: Label
    tokens: list[Token] = field(default_factory=list)
    moves: int = 0


def arranged(game: Game, start: Position, tokens: list[Token]) -> tuple[list[Token], list[Way]]:
    """Return the tokens in the order of their numbers, and the ways in which those may count."""
    head, *entries = _entries(tokens)
    if all(one.label <= other.label for one, other in pairwise(entries)):
        return tokens, _ways(game, start, head, entries)
    # A result ends the game wherever the last line stood, but a move there may have any number.
    tail = _below(entries[-1])
    del entries[-1].tokens[len(entries[-1].tokens) - len(tail) :]
    entries[-1].moves -= any(map(is_move, tail))
    stray = [it for it in tail if is_move(it) and not (is_concession(it) and len(start.live) == 2)]
    stray += [it for entry in entries for it in _below(entry) if it.lastgroup not in _LABELS]
    if head.moves or stray:
        early = next(b for a, b in pairwise(entries) if b.label < a.label)
        raise Refusal(Doubt.NUMBER_UNORDERED, number=early.label.number)
    entries.sort(key=lambda entry: entry.label)
    ways = [way for way in _ways(game, start, head, entries) if not way.each]
    return [token for entry in (head, *entries) for token in entry.tokens] + tail, ways


def _entries(tokens: list[Token]) -> list[_Entry]:
    """Return what stands before the first number, then each number that has a move."""
    entries, depth = [_Entry(Label(0, False))], 0
    for token in tokens:
        depth += (token.lastgroup == "open") - (token.lastgroup == "close")
        if not depth and token.lastgroup in _LABELS:
            entries.append(_Entry(Label.of(token)))
        entries[-1].tokens.append(token)
        entries[-1].moves += not depth and is_move(token)
    kept = entries[:1]
    for entry in entries[1:]:
        if entry.moves:
            kept.append(entry)
        else:
            kept[-1].tokens += entry.tokens
    return kept


def _below(entry: _Entry) -> list[Token]:
    """Return what follows a number but does not stand on its line."""
    first = entry.tokens[0]
    line_end = first.string.find("\n", first.start())
    return [token for token in entry.tokens if 0 <= line_end < token.start()]


def _ways(game: Game, start: Position, head: _Entry, entries: list[_Entry]) -> list[Way]:
    players = len(start.colours)
    labels, sizes = [entry.label for entry in entries], [entry.moves for entry in entries]
    first = 0 if labels and labels[0].number == 0 else 1
    twice = [Label(first + at // players, False) for at in range(2 * players)]
    ways = [Way(0, first, each=labels[: 2 * players] == twice), Way(players, first)]
    # `1. e5 d4 3. c3` and `1. e5 2. c3 f4` count moves, but are also rounds with a part missing.
    in_rounds = len(sizes) > 1 and all(1 < size <= players for size in sizes[:-1])
    cut_short = sizes == [1, players] and not any(map(is_concession, entries[1].tokens))
    if not (in_rounds or cut_short):
        ways.append(Way(1, first))
    skips = (1, 2) if head.moves == 2 else (1,)
    ways += [way._replace(skipped=skip) for way in ways if way.per for skip in skips]
    if start != game.start and 0 in game.start.stones:
        # The numbers may go on from the stones that are set up.
        stones = len(start.stones) - start.stones.count(0)
        ways.append(Way(0, 1 + stones // players))
        ways += [Way(1, 1 + stones)] * all(size == 1 for size in sizes)
    return ways
