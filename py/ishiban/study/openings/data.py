"""The opening guide's data under `static/openings/`, which `python -m tools openings` writes.

A file has a line a position, once under symmetry, in three parts between tabs: its key, its main
moves, and a character for each move code. A `.bin` file is compressed, and has a line for each
position of the proofs: its key, a tab and the winning move. See docs/dev/content.md.
"""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from ishiban.assets import read_bytes
from ishiban.games.catalogue import names_of
from ishiban.games.game import Game
from ishiban.games.position import Position
from ishiban.study.openings.repertoire import Turn, repertoire_of
from ishiban.study.openings.values import DRAW, ESTIMATES, LOSS, OPEN, WIN, Entry, Value

_FIRST_SIGN, _UNKNOWN = ord("#"), " "
VALUES = {"!": WIN, '"': LOSS, "~": DRAW, _UNKNOWN: OPEN} | {
    chr(_FIRST_SIGN + index): Value(percent=n) for index, n in enumerate(ESTIMATES)
}
_LETTERS = {value: letter for letter, value in VALUES.items()}


def board_of(rules: str) -> str:
    """Return a rules name without the pie rule."""
    return rules.removesuffix("-swap")


def pie_name(game: Game) -> str | None:
    """Return the rules name of a game's board with the pie rule, if it can have one."""
    name = f"{board_of(game.name)}-swap"
    return name if name in names_of(game.family) else None


def files_of(game: Game) -> tuple[str, ...]:
    """Return the paths of a board's tree and of its proofs, as far as it has them."""
    name, repertoire = board_of(game.name), repertoire_of(game.family)
    count = (name in repertoire.guided) + (name in repertoire.proven)
    return (f"openings/{name}.txt", f"openings/{name}.bin")[:count]


def entry_line(game: Game, key: str, entry: Entry) -> str:
    letters = "".join(_LETTERS[entry.values.get(move, OPEN)] for move in range(game.move_codes))
    return f"{key}\t{' '.join(map(game.format, entry.main))}\t{letters.rstrip()}"


def spelled(cells: Iterable[int]) -> str:
    return bytes([_FIRST_SIGN + cell for cell in sorted(cells)]).decode()


def proven_moves(game: Game, position: Position) -> set[int]:
    """Return the winning move that a certificate has here, and its twins."""
    key, turns = opening_key(game, position)
    found = _looked_up(files_of(game)[1:], key)
    return {turn.index(ord(found[0]) - _FIRST_SIGN) for turn in turns if found}


@lru_cache(maxsize=16)
def stored_entry(game: Game, position: Position) -> Entry | None:
    """Return the entry for a position as it lies on the board, leaving the pie rule aside."""
    if position.over:
        return None
    key, (turn, *_) = opening_key(game, position)
    found = _looked_up(files_of(game)[:1], key)
    if not found:
        return None
    main, letters = found
    known = ((move, letters[image : image + 1] or _UNKNOWN) for move, image in enumerate(turn))
    values = {move: VALUES[letter] for move, letter in known if letter != _UNKNOWN}
    return Entry(values, tuple(turn.index(game.parse(move)) for move in main.split()))


def first_move_value(game: Game, move: int) -> Value:
    """Return what a first move is worth to its maker without the pie rule: a reason to swap."""
    stored = stored_entry(game, game.start)
    return stored.values.get(move, OPEN) if stored else OPEN


@lru_cache(maxsize=16)
def opening_key(game: Game, position: Position) -> tuple[str, Sequence[Turn]]:
    return repertoire_of(game.family).key(game, position)


def twins(game: Game, position: Position, move: int) -> set[int]:
    """Return a move and those that the position's symmetry makes the same."""
    turns = opening_key(game, position)[1]
    if move >= len(turns[0]):
        return {move}
    return {turn.index(turns[0][move]) for turn in turns}


def joined(
    game: Game, position: Position, known: dict[int, Value], found: Entry
) -> dict[int, Value]:
    """Add what a search found of each move and its twins. Only a proof displaces an estimate."""
    values = dict(known)
    for move, value in found.values.items():
        for twin in twins(game, position, move):
            if twin not in values or (value.is_proven and not values[twin].is_proven):
                values[twin] = value
    return values


def distinct(game: Game, position: Position, moves: Iterable[int]) -> list[int]:
    """Keep the first of each set of twins."""
    turns, kept = opening_key(game, position)[1], dict[int, int]()
    for move in moves:
        kept.setdefault(min(turn[move] for turn in turns) if move < len(turns[0]) else move, move)
    return list(kept.values())


def _looked_up(paths: tuple[str, ...], key: str) -> list[str]:
    """Return the parts that follow a key on its line, if a file has it."""
    for text in map(_text, paths):
        if (start := text.find(f"\n{key}\t")) >= 0:
            return text[start + 1 : text.index("\n", start + 1)].split("\t")[1:]
    return []


@cache
def _text(path: str) -> str:
    content = read_bytes(path)
    return f"\n{(zlib.decompress(content) if path.endswith('.bin') else content).decode('ascii')}\n"
