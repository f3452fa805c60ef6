"""Set-up positions as text, in the manner of FEN.

Rows run from the top, parted by `/`. `w`, `b` and `r` are stones, and a number skips that many
cells that are as at the start of the game. Then come the colour on turn, `swap` if the pie rule
was used, and `-` before each colour that is out. Fields are parted by a space, `_` or `+`.

>>> from ishiban.games.catalogue import game_named
>>> game = game_named("yavalath-compact-3p")
>>> write_setup(game, read_setup(game, "4/5/6/3W3/6/5/rrr1_b_-r"))
'4/5/6/3w3/6/5/rrr1 b -r'
"""

import re
from dataclasses import replace
from itertools import groupby

from ishiban.games.game import Game
from ishiban.games.position import BLACK, RED, WHITE, Position
from ishiban.games.refusal import BadSetup, Refusal, excerpt

_LETTERS = {WHITE: "w", BLACK: "b", RED: "r"}
_ITEM = re.compile(r"[0-9]{1,2}|.")


def checked_setup(game: Game, position: Position) -> Position:
    """Return the position as a game's starting point, or raise Refusal if it cannot be one."""
    if len(position.live) < 2:
        raise Refusal(BadSetup.SETUP_ALONE)
    if position.seat not in position.live:
        raise Refusal(BadSetup.SETUP_TURN)
    game.check_setup(position)
    return replace(position, out=tuple(sorted(position.out)), winner=None, verdict=None)


def write_setup(game: Game, position: Position) -> str:
    if position.seat is None:
        raise Refusal(BadSetup.SETUP_TURN)
    fields = [
        "/".join(_write_row(game, position.stones, row) for row in game.rows),
        _LETTERS[position.colours[position.seat]],
    ]
    if position.colours != game.start.colours:
        fields.append("swap")
    fields += [f"-{_LETTERS[position.colours[seat]]}" for seat in sorted(position.out)]
    return " ".join(fields)


def _write_row(game: Game, stones: bytes, row: range) -> str:
    runs = groupby(row, lambda cell: stones[cell] == game.start.stones[cell])
    return "".join(
        str(len(list(cells))) if as_at_start else "".join(_LETTERS[stones[c]] for c in cells)
        for as_at_start, cells in runs
    )


def read_setup(game: Game, text: str) -> Position:
    """Return the position that a set-up describes, or raise Refusal."""
    board, *fields = re.split(r"[\s_+]+", text.strip().lower())
    stones = _read_stones(game, board)
    colours = game.start.colours
    if "swap" in fields[1:] and game.name.endswith("-swap"):
        fields.remove("swap")
        colours = colours[::-1]
    seats = {_LETTERS[colour]: seat for seat, colour in enumerate(colours)}
    if not fields or fields[0] not in seats:
        raise Refusal(BadSetup.SETUP_TURN)
    for field in fields[1:]:
        if field[:1] != "-" or field[1:] not in seats:
            raise Refusal(BadSetup.SETUP_SYMBOL, text=excerpt(field))
    out = tuple({seats[field[1:]] for field in fields[1:]})
    return checked_setup(game, Position(stones, seats[fields[0]], colours, out))


def _read_stones(game: Game, board: str) -> bytes:
    texts = board.split("/")
    if len(texts) != len(game.rows):
        raise Refusal(BadSetup.SETUP_ROWS, found=len(texts), wanted=len(game.rows))
    colours = {_LETTERS[colour]: colour for colour in game.start.colours}
    stones = bytearray(game.start.stones)
    for number, (text, row) in enumerate(zip(texts, game.rows, strict=True), 1):
        cell = row.start
        for item in _ITEM.findall(text):
            if item.isascii() and item.isdigit():
                cell += int(item)
            elif item in colours:
                if cell < row.stop:
                    stones[cell] = colours[item]
                cell += 1
            else:
                raise Refusal(BadSetup.SETUP_SYMBOL, text=excerpt(item))
            if cell > row.stop:
                break
        if cell != row.stop:
            raise Refusal(BadSetup.SETUP_ROW_LENGTH, row=number, wanted=len(row))
    return bytes(stones)
