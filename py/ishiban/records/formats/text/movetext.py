"""Plays the moves, variations and comments of a record into a game tree."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from ishiban.games.game import mover, resignation
from ishiban.games.position import BLACK, RESIGN, WHITE, Position
from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.formats.characters import unfolded
from ishiban.records.formats.doubts import Doubt
from ishiban.records.formats.text.claims import LENGTH, claim, disagreement, names_of
from ishiban.records.formats.text.markup import COMMENT, HEADER
from ishiban.records.formats.text.numbers import Count, Label, Way, arranged, misfit
from ishiban.records.formats.text.prose import is_result
from ishiban.records.formats.text.remarks import check_remarks
from ishiban.records.formats.text.results import RESULT, statement, without_result
from ishiban.records.formats.text.tokens import (
    COLOURS,
    SYMBOLS,
    Token,
    check_limits,
    is_concession,
    token_move,
    tokens,
)
from ishiban.records.model.draft import Draft, Partial
from ishiban.records.model.reasons import BadRecord
from ishiban.records.model.record import ROOT, Record

_Headers = tuple[tuple[str, str], ...]
_NEAR_END = 500
_MOST_TOKENS = 200_000


def read_movetext(
    draft: Draft,
    body: str,
    comments: Iterable[str] = (),
    headers: _Headers = (),
    above: Iterable[str] = (),
    source: str = "",
) -> Record:
    """Return the record of folded movetext, or raise Refusal: Partial if some moves were good.

    `above` holds results that were stated above the moves, and `source` is the text as written.
    """
    check_limits(draft.game, body)
    try:
        walk = _Walk(draft, body, comments, headers)
        below = walk.read()
        stated = [unfolded(text, source) for text in (*above, below) if text]
        return draft.record(walk.ended(stated))
    except Refusal as refusal:
        if len(draft.positions) == 1:
            raise
        raise Partial(refusal, draft.record(without_result(headers))) from None


@dataclass(slots=True)
class _Line:
    """The main line or an open variation."""

    start: int
    node: int
    ways: list[Way]
    """The ways of counting that its numbers agree with."""
    label: Label | None = None
    """The last number that a move had."""
    comments: list[str] = field(default_factory=list)
    """Those that stand before a variation's first move."""


class _Walk:
    def __init__(self, draft: Draft, body: str, comments: Iterable[str], headers: _Headers) -> None:
        self._draft, self._headers = draft, headers
        start = draft.positions[ROOT]
        written = list(islice(tokens(draft.game, body), _MOST_TOKENS + 1))
        if len(written) > _MOST_TOKENS:
            raise Refusal(Doubt.TOO_MANY_WORDS)
        marks = [token for token in written if token.lastgroup in ("comment", "open_comment")]
        self._comments = dict(zip((mark.start() for mark in marks), comments, strict=False))
        check_remarks(written, len(start.colours))
        self._tokens, ways = arranged(draft.game, start, written)
        self._numbered = sum(token.lastgroup in ("number", "digits") for token in written) > 1
        self._lines = [_Line(ROOT, ROOT, ways)]
        self._counts = [Count.at(start)]
        self._number: Token | None = None
        self._colour: Token | None = None
        self._symbols: dict[tuple[str, bool], int | None] = {
            ("⚪", False): start.colours.index(WHITE),
            ("⚫", False): start.colours.index(BLACK),
        }
        self._has_symbols = len(set(SYMBOLS) & set(body.replace("◯", "○"))) > 1

    @property
    def _ply(self) -> int:
        return self._draft.plies[self._lines[-1].node]

    @property
    def _position(self) -> Position:
        return self._draft.positions[self._lines[-1].node]

    def read(self) -> str:
        """Play the moves, and return the result that stands below them."""
        for token in self._tokens:
            match token.lastgroup:
                case "cells" | "word" if not self._may_be_result(token):
                    self._play(token)
                case "number":
                    self._number = token
                case "digits" if self._numbered or self._fitting(Label.of(token)):
                    self._number = token
                case "colour":
                    self._colour = token
                case "open":
                    self._open()
                case "close":
                    self._close()
                case "header":
                    pass
                case "comment":
                    self._comment(self._comments.get(token.start(), ""))
                case "open_comment":
                    text = excerpt(self._comments.get(token.start(), ""))
                    raise Refusal(BadRecord.OPEN_COMMENT, text=text)
                case _ if self._is_result(token):
                    return self._result(self._colour or token)
                case _:
                    self._play(token)
        if len(self._lines) > 1:
            raise Refusal(
                BadRecord.OPEN_VARIATION, number=self._draft.plies[self._lines[-1].start] + 1
            )
        return ""

    def ended(self, stated: list[str]) -> _Headers:
        """Hold the stated results against the moves, and return the headers to keep."""
        headers = self._headers
        in_headers = statement(headers)
        if not (text := "\n".join(filter(None, [in_headers, *stated]))):
            return headers
        said = claim(text, self._position, headers)
        if said.concession is not None:
            self._check_number()
            self._add(said.concession)
        if self._position.over or said.concession is not None:
            return headers
        told = [each for each in stated if claim(each, self._position, headers).decisive]
        if not told or claim(in_headers, self._position, headers).decisive:
            return headers
        return (*without_result(headers), (RESULT, told[-1].partition("\n")[0].strip()))

    def _play(self, token: Token) -> None:
        line = self._lines[-1]
        if token.lastgroup in ("cells", "word"):
            self._check_number()
        try:
            self._add(self._by_its_colour(token, token_move(self._draft.game, token)))
        except Refusal as why:
            reason = BadRecord.BAD_VARIATION_MOVE if len(self._lines) > 1 else BadRecord.BAD_MOVE
            raise Refusal(
                reason, because=why, number=self._ply + 1, text=excerpt(token[0])
            ) from None
        for comment in line.comments:
            self._draft.comment(line.node, comment)
        line.comments.clear()

    def _add(self, move: int) -> None:
        line, before = self._lines[-1], self._position
        count = self._counts[line.node]
        line.node = self._draft.add(line.node, move)
        self._counts.append(count.after(before, self._position))

    def _fitting(self, label: Label) -> list[Way]:
        line = self._lines[-1]
        count = self._counts[line.node]
        return [way for way in line.ways if way.fits(label, count, self._colour is not None)]

    def _check_number(self) -> None:
        token, self._number = self._number, None
        if token and not self._position.over:
            line, label = self._lines[-1], Label.of(token)
            if not (ways := self._fitting(label)):
                raise misfit(label, line.label)
            line.ways, line.label = ways, label

    def _by_its_colour(self, token: Token, move: int) -> int:
        """Return the move as the colour written before it makes it, or raise Refusal."""
        written, self._colour = self._colour, None
        position = self._position
        if position.seat is None:
            return move
        if written:
            colour = COLOURS[written[0]]
            if move == RESIGN and colour in position.colours:
                return resignation(position, position.colours.index(colour))
            seat = mover(position, move)
            if seat is None or colour != position.colours[seat]:
                raise Refusal(BadRecord.WRONG_COLOUR)
        elif self._has_symbols and (symbol := _symbol_before(token)):
            # A symbol may follow its player or its colour through a swap.
            key = symbol, self._counts[self._lines[-1].node].swapped
            if move == RESIGN and (seat := self._symbols.get(key)) is not None:
                return resignation(position, seat)
            if self._symbols.setdefault(key, position.seat) != position.seat:
                raise Refusal(BadRecord.WRONG_COLOUR)
        return move

    def _may_be_result(self, token: Token) -> bool:
        """`White resigned` is a result and no move if the game is over, or it is in brackets."""
        if self._number or not is_concession(token) or len(token.string) > token.end() + _NEAR_END:
            return False
        return len(self._lines) > 1 or (self._position.over and bool(self._colour))

    def _is_result(self, token: Token) -> bool:
        """A result may stand in brackets, which then open no variation."""
        main, *variations = self._lines
        position = self._draft.positions[main.node]
        # Words on the line of a concession might tell that it was another player's.
        conceded = position.verdict and position.out and not position.verdict.cells
        alone = not re.search(r"\w", token.string[: token.start()].rpartition("\n")[2])
        names, free = names_of(position, self._headers), position.over and (alone or not conceded)
        return all(line.node == line.start for line in variations) and is_result(
            self._draft.game, self._colour or token, names, free
        )

    def _result(self, first: Token) -> str:
        del self._lines[1:]
        main = self._lines[0]
        for start, comment in self._comments.items():
            if start > first.start():
                self._draft.comment(main.node, comment)
        text = re.sub(f"[{COMMENT}{HEADER}]", "", first.string[first.start() :]).strip()
        label = self._number and Label.of(self._number)
        if label and main.label and label.number > main.label.number + 1:
            self._check_number()
        # A length may leave out the swap and a resignation.
        placed = self._ply - self._counts[main.node].swapped - len(self._position.out)
        length = re.search(LENGTH, text)
        if length and not placed <= int(length[1] or length[2]) <= self._ply + 1:
            raise disagreement(text)
        return text[:-1] if text.count(")") > text.count("(") and text.endswith(")") else text

    def _open(self) -> None:
        line = self._lines[-1]
        if line.node == line.start:
            raise Refusal(BadRecord.EARLY_VARIATION)
        parent = self._draft.parents[line.node]
        before = line.label and Label(line.label.number - 1, False)
        self._lines.append(_Line(parent, parent, line.ways, before))

    def _close(self) -> None:
        if len(self._lines) == 1:
            raise Refusal(BadRecord.STRAY_BRACKET, number=self._ply)
        self._number = None
        for comment in self._lines.pop().comments:
            self._comment(comment)

    def _comment(self, text: str) -> None:
        line = self._lines[-1]
        if len(self._lines) > 1 and line.node == line.start:
            line.comments.append(text)
        else:
            self._draft.comment(line.node, text)


def _symbol_before(token: Token) -> str:
    before = token.string[max(0, token.start() - 3) : token.start()].rstrip(" :")[-1:]
    return before.replace("◯", "○") if before in SYMBOLS else ""
