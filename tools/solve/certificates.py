"""Certificates on disk. Each is xz-compressed: a claim on the first line, then the moves."""

import lzma
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ishiban.games.catalogue import game_named
from ishiban.games.position import BLACK, COLOUR_NAMES, WHITE
from ishiban.games.refusal import excerpt
from ishiban.games.yavalath import Yavalath
from tools.solve.checker import BadProofError, Checker, Strategy

CERTIFICATES = Path(__file__).with_name("certificates")
BOARDS = ("yavalath", "yavalath-compact")

_CLAIM = re.compile(
    r"(?P<rules>\S+) (?P<move>[a-z]\d) "
    r"(?:(?P<black>black)|white(?: unless(?P<unless>( [a-z]\d)+))?)"
)


def board_game(rules: str) -> Yavalath:
    game = game_named(rules)
    if rules not in BOARDS or not isinstance(game, Yavalath):
        raise ValueError(f"{rules} is not one of {', '.join(BOARDS)}")
    return game


def images(game: Yavalath, cell: int, played: Sequence[int] = ()) -> set[int]:
    """Return the cells that are like this one, under the symmetries that keep those played."""
    turns = game.board.symmetries()
    return {turn[cell] for turn in turns if all(turn[other] == other for other in played)}


def distinct_moves(game: Yavalath, played: Sequence[int] = ()) -> list[int]:
    free = set(range(len(game.board.names))) - set(played)
    return sorted({min(images(game, cell, played)) for cell in free})


@dataclass(frozen=True, slots=True)
class Claim:
    """That a colour wins, without the pie rule, after White's first move."""

    game: Yavalath
    first_move: int
    winner: int
    unless: tuple[int, ...] = ()
    """Black's replies, one of each kind under symmetry, that a claim for White leaves open."""

    @staticmethod
    def read(text: str) -> "Claim":
        """Read a claim such as `yavalath c3 white unless d4 e5`, or raise ValueError."""
        match = _CLAIM.fullmatch(text)
        if not match:
            raise ValueError(f'"{excerpt(text)}" is not a claim like "yavalath e5 white"')
        game = board_game(match["rules"])
        unless = tuple(map(game.parse, (match["unless"] or "").split()))
        return Claim(game, game.parse(match["move"]), BLACK if match["black"] else WHITE, unless)

    def __str__(self) -> str:
        game = self.game
        words = [game.name, game.format(self.first_move), COLOUR_NAMES[self.winner]]
        return " ".join([*words, *["unless"] * bool(self.unless), *map(game.format, self.unless)])

    @property
    def stem(self) -> str:
        """The name of the claim's files, whatever it leaves open."""
        return f"{self.game.name}.{self.game.format(self.first_move)}.{COLOUR_NAMES[self.winner]}"

    def checked(self, strategy: Strategy) -> Checker:
        """Return the checker that accepted a strategy, or raise BadProofError."""
        game, played = self.game, [self.first_move]
        spared = [cell for reply in self.unless for cell in images(game, reply, played)]
        checker = Checker(game, strategy)
        checker.check(self.first_move, self.winner, spared)
        return checker


def write_certificate(claim: Claim, strategy: Strategy, folder: Path) -> Path:
    """Record a strategy's answers to the checker."""
    moves = bytearray(f"{claim}\n", "ascii")

    def recorded(winner: int, loser: int) -> int:
        moves.append(strategy(winner, loser))
        return moves[-1]

    claim.checked(recorded)
    # The context of a move is the whole of the one before, and its offset means nothing.
    options = {"id": lzma.FILTER_LZMA2, "preset": 9 | lzma.PRESET_EXTREME, "lc": 4, "pb": 0}
    path = folder / f"{claim.stem}.xz"
    path.write_bytes(lzma.compress(moves, filters=[options]))
    return path


def check_certificate(path: Path) -> tuple[Claim, Checker]:
    """Return a certificate's claim and the checker that accepted it, or raise BadProofError."""
    try:
        heading, _, body = lzma.decompress(path.read_bytes()).partition(b"\n")
        claim = Claim.read(heading.decode("ascii"))
    except (lzma.LZMAError, ValueError) as error:
        raise BadProofError(f"the file is damaged: {error}") from error
    moves = iter(body)
    checker = claim.checked(lambda _winner, _loser: next(moves, -1))
    if next(moves, None) is not None:
        raise BadProofError("moves are left over")
    return claim, checker
