"""Plays the moves, variations and comments of a record into a game tree."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ishiban.games.refusal import Refusal, excerpt
from ishiban.records.draft import Draft
from ishiban.records.prose import is_result
from ishiban.records.reasons import BadRecord, Partial
from ishiban.records.record import ROOT, Record
from ishiban.records.tokens import COLOURS, Token, check_limits, token_move, tokens


def read_movetext(
    draft: Draft,
    body: str,
    comments: Iterable[str] = (),
    headers: tuple[tuple[str, str], ...] = (),
) -> Record:
    """Return the record of folded movetext, or raise Refusal: Partial if some moves were good."""
    check_limits(draft.game, body)
    try:
        _Walk(draft, comments).read(body)
    except Refusal as refusal:
        if len(draft.positions) == 1:
            raise
        raise Partial(refusal, draft.record(headers)) from None
    return draft.record(headers)


@dataclass(slots=True)
class _Line:
    """The main line or an open variation."""

    start: int
    node: int
    number: int = -1
    """The last move number that was written without a full stop."""
    comments: list[str] = field(default_factory=list)
    """Those that stand before a variation's first move."""


class _Walk:
    def __init__(self, draft: Draft, comments: Iterable[str]) -> None:
        self._draft = draft
        self._comments = iter(comments)
        self._lines = [_Line(ROOT, ROOT)]
        self._colour: int | None = None
        self._header_below = False

    @property
    def _ply(self) -> int:
        return self._draft.plies[self._lines[-1].node]

    def read(self, body: str) -> None:
        for token in tokens(self._draft.game, body):
            match token.lastgroup:
                case "cells" | "word":
                    self._play(token)
                case "number":
                    pass
                case "digits" if self._is_move_number(int(token[0])):
                    self._lines[-1].number = int(token[0])
                case "colour":
                    self._colour = COLOURS[token[0]]
                case "open":
                    self._open()
                case "close":
                    self._close()
                case "header":
                    self._header_below = self._ply > 0
                case "comment":
                    self._comment(next(self._comments, ""))
                case "open_comment":
                    raise Refusal(BadRecord.OPEN_COMMENT, text=excerpt(next(self._comments, "")))
                case _ if self._is_result(token):
                    for comment in self._comments:
                        self._draft.comment(self._lines[0].node, comment)
                    return
                case _:
                    self._play(token)
        if len(self._lines) > 1:
            raise Refusal(
                BadRecord.OPEN_VARIATION, number=self._draft.plies[self._lines[-1].start] + 1
            )

    def _play(self, token: Token) -> None:
        draft, line = self._draft, self._lines[-1]
        if self._header_below:
            raise Refusal(BadRecord.SECOND_GAME, number=self._ply)
        try:
            move = token_move(draft.game, token)
            self._check_colour()
            line.node = draft.add(line.node, move)
        except Refusal as why:
            reason = BadRecord.BAD_VARIATION_MOVE if len(self._lines) > 1 else BadRecord.BAD_MOVE
            raise Refusal(
                reason, because=why, number=self._ply + 1, text=excerpt(token[0])
            ) from None
        for comment in line.comments:
            draft.comment(line.node, comment)
        line.comments.clear()

    def _check_colour(self) -> None:
        colour, self._colour = self._colour, None
        position = self._draft.positions[self._lines[-1].node]
        if colour and position.seat is not None and colour != position.colours[position.seat]:
            raise Refusal(BadRecord.WRONG_COLOUR)

    def _is_move_number(self, number: int) -> bool:
        """Bare digits may be a cell that lost its letter, so they must count moves or rounds."""
        rounds, into_round = divmod(self._ply, len(self._draft.game.start.colours))
        return number in (self._ply + 1, self._lines[-1].number + 1) or (
            number == rounds + 1 and not into_round
        )

    def _is_result(self, token: Token) -> bool:
        """A result may stand in brackets, which then open no variation."""
        main, *variations = self._lines
        over = self._draft.positions[main.node].over
        return all(line.node == line.start for line in variations) and is_result(
            self._draft.game, token, over
        )

    def _open(self) -> None:
        line = self._lines[-1]
        if line.node == line.start:
            raise Refusal(BadRecord.EARLY_VARIATION)
        parent = self._draft.parents[line.node]
        self._lines.append(_Line(parent, parent))

    def _close(self) -> None:
        if len(self._lines) == 1:
            raise Refusal(BadRecord.STRAY_BRACKET, number=self._ply)
        for comment in self._lines.pop().comments:
            self._comment(comment)

    def _comment(self, text: str) -> None:
        line = self._lines[-1]
        if len(self._lines) > 1 and line.node == line.start:
            line.comments.append(text)
        else:
            self._draft.comment(line.node, text)
