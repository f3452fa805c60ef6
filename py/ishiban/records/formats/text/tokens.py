"""The one tokeniser of moves, for records, plain links and the move box. It takes folded text."""

import re
from collections.abc import Iterator
from functools import cache

from ishiban.games.game import Game, read_move
from ishiban.games.position import BLACK, RED, WHITE
from ishiban.games.refusal import BadMove, Refusal, excerpt
from ishiban.records.formats.characters import fold
from ishiban.records.formats.doubts import Doubt
from ishiban.records.formats.text.markup import COMMENT, HEADER, MARKS, OPEN_COMMENT
from ishiban.records.model import limits
from ishiban.records.model.reasons import OverLimit

Token = re.Match[str]
"""Its `lastgroup` is its kind: the name of a group in `_pattern`."""

WORDS = {
    "swap sides": "swap",
    "swap": "swap",
    "スワップ": "swap",
    "すわっぷ": "swap",
    **{f"resign-{colour}": f"resign-{colour}" for colour in ("white", "black", "red")},
    "resigned": "resign",
    "resigns": "resign",
    "resign": "resign",
    "投了": "resign",
    "timeout": "timeout",
    "timed out": "timeout",
    "時間切れ": "timeout",
}
COLOURS = {"white": WHITE, "black": BLACK, "red": RED, "白": WHITE, "黒": BLACK, "赤": RED}

CELL = "[a-z]{1,2}[0-9]{1,2}"
WORD = "|".join(WORDS)
COLOUR = "|".join(COLOURS)
SYMBOLS = "●○◯⚪⚫🔴▲△☗☖"
"""Each stands for one player throughout a record, though which one varies with the writer."""
_DIGITS = "[0-9]{1,5}"
_AFTER_NUMBER = r"(?:[ ]?[.:)](?![0-9])|手目?(?!(?!投了|スワップ|時間切れ)[^\Wa-z白黒赤]))"
NUMBER = rf"\({_DIGITS}\)|(?:第|move[ ]?)?{_DIGITS}{_AFTER_NUMBER}"
MOVE_LINE = (
    rf"(?:moves ?:|棋譜 ?:|手順 ?:)?[^\w(]*+(?P<label>{NUMBER}|{_DIGITS})?\W*+(?:(?:{COLOUR})\W*+)?"
    rf"(?:{CELL}(?:\W?{CELL})?+(?![0-9])|(?:{WORD})(?![^\W_]))"
    rf"(?(label)|(?=\W*+(?:$|{CELL}|[0-9]|{WORD}|{COLOUR}|\w+ (?:wins|won)|draw|まで)))"
)
"""The start of a line of moves. Unless it is numbered, one that goes on in words is not that."""
_SEPARATORS = rf"""-\s,;:./|<>=+*_#!?"'`\[\]±∓⩲⩱∞□⨀{SYMBOLS}"""


@cache
def _pattern(cells_a_move: int) -> re.Pattern[str]:
    end = rf"(?: (?![a-z0-9]) | (?={CELL}|swap|resign) )"
    if cells_a_move == 2:
        move = rf"{CELL} (?: [ ]*+ [-<>=]++ \s*+ | [ ]*+ (?!{CELL}-[a-z]) ) {CELL} {end}"
    else:
        # Two cells and a dash are a move of another game, but a longer chain is a list.
        move = rf"(?! (?<!-) {CELL} - {CELL} (?![-\w]) ) {CELL} {end}"
    words = WORD.replace(" ", "[ ]")
    word = rf"(?: {words} ) (?: (?![^\W_]) | (?={CELL}) )"
    return re.compile(
        rf"""
          [{_SEPARATORS}]++ | \$[0-9]{{1,3}} | (?: moves | 棋譜 | 手順 ) [ ]?:
        | (?P<cells> {move} )
        | (?P<word> {word} )
        | (?P<number> {NUMBER} )
        | (?P<digits> {_DIGITS} ) (?= [{_SEPARATORS}]*+ (?: {CELL} | {words} | {COLOUR} ))
        | (?P<colour> {COLOUR} ) (?= [ :,{SYMBOLS}]*+ (?: {CELL} | {word} ) )
        | (?P<open> \( ) | (?P<close> \) )
        | (?P<header> {HEADER} ) | (?P<comment> {COMMENT} ) | (?P<open_comment> {OPEN_COMMENT} )
        | (?P<other> [^\s,;(){MARKS}]++ )
        """,
        re.VERBOSE,
    )


def tokens(game: Game, body: str) -> Iterator[Token]:
    pattern = _pattern(len(game.cells_of(0)))
    return (token for token in pattern.finditer(body) if token.lastgroup)


def token_move(game: Game, token: Token) -> int:
    """Return the move that a token names, or raise Refusal."""
    if token.lastgroup == "word":
        return read_move(game, WORDS[token[0]])
    if token.lastgroup == "cells":
        return read_move(game, "-".join(re.findall(CELL, token[0])))
    raise Refusal(BadMove.UNREADABLE_MOVE, text=excerpt(token[0]))


def is_move(token: Token) -> bool:
    return token.lastgroup in ("cells", "word")


def is_concession(token: Token) -> bool:
    return token.lastgroup == "word" and WORDS[token[0]] != "swap"


def check_limits(game: Game, body: str) -> None:
    """Refuse too many moves or too deep a variation, before any move is played."""
    moves = depth = 0
    for token in tokens(game, body):
        kind = token.lastgroup
        if is_move(token) and (moves := moves + 1) > limits.MOVES:
            raise Refusal(OverLimit.TOO_MANY_MOVES)
        if kind == "open" and (depth := depth + 1) > limits.DEPTH:
            raise Refusal(OverLimit.VARIATIONS_TOO_DEEP)
        if kind == "close":
            depth -= 1


def _check_numbers(game: Game, body: str) -> None:
    """Typed moves may start at any number, but the numbers must then run on."""
    last = None
    for token in tokens(game, body):
        if token.lastgroup == "number":
            number = int(re.findall("[0-9]+", token[0])[0])
            if last is not None and number > last + 1:
                raise Refusal(Doubt.NUMBER_MISSING, number=last + 1)
            if last is not None and number < last + (not body.startswith("..", token.end())):
                raise Refusal(Doubt.NUMBER_WRONG, number=number)
            last = number


def read_moves(game: Game, text: str) -> list[int]:
    """Read the moves typed in the move box, none if it is blank, or raise Refusal.

    >>> from ishiban.games.catalogue import game_named
    >>> read_moves(game_named("yavalath-swap"), "１．Ｅ５　スワップ、ａ１")
    [30, 61, 0]
    """
    limits.check_size(text, limits.RECORD_BYTES, OverLimit.RECORD_TOO_LARGE)
    body = fold(text)
    check_limits(game, body)
    moves = [token_move(game, token) for token in tokens(game, body) if token.lastgroup != "number"]
    _check_numbers(game, body)
    if not moves and body.strip():
        raise Refusal(BadMove.UNREADABLE_MOVE, text=excerpt(text))
    return moves
