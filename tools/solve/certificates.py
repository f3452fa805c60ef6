"""Certificates on disk. The name of one is its claim: `yavalath.e5.white.xz`."""

import lzma
from dataclasses import dataclass
from pathlib import Path

from ishiban.games.catalogue import game_named
from ishiban.games.position import COLOUR_NAMES
from ishiban.games.yavalath import Yavalath
from tools.solve.checker import BadProofError, Checker, Strategy

CERTIFICATES = Path(__file__).with_name("certificates")
BOARDS = ("yavalath", "yavalath-compact")
WINNERS = ("white", "black")


def board_game(rules: str) -> Yavalath:
    game = game_named(rules)
    if rules not in BOARDS or not isinstance(game, Yavalath):
        raise ValueError(f"{rules} is not one of {', '.join(BOARDS)}")
    return game


def first_moves(game: Yavalath) -> list[int]:
    """Return the first moves that are distinct under symmetry."""
    return sorted({min(images) for images in zip(*game.board.symmetries(), strict=True)})


@dataclass(frozen=True, slots=True)
class Claim:
    """That a colour wins, without the pie rule, after White's first move."""

    game: Yavalath
    first_move: int
    winner: int

    @staticmethod
    def read(name: str) -> "Claim":
        """Read a name such as `yavalath.e5.white`, or raise ValueError."""
        fields = name.split(".")
        if len(fields) != 3 or fields[2] not in WINNERS or fields[1] == "swap":
            raise ValueError(f"{name} is not a claim like yavalath.e5.white")
        game = board_game(fields[0])
        return Claim(game, game.parse(fields[1]), COLOUR_NAMES.index(fields[2]))

    def __str__(self) -> str:
        return f"{self.game.name}.{self.game.format(self.first_move)}.{COLOUR_NAMES[self.winner]}"


def write_certificate(claim: Claim, strategy: Strategy, folder: Path) -> Path:
    """Record a strategy's answers to the checker."""
    moves = bytearray()

    def recorded(winner: int, loser: int) -> int:
        moves.append(strategy(winner, loser))
        return moves[-1]

    Checker(claim.game, recorded).check(claim.first_move, claim.winner)
    # The context of a move is the whole of the one before, and its offset means nothing.
    options = {"id": lzma.FILTER_LZMA2, "preset": 9 | lzma.PRESET_EXTREME, "lc": 4, "pb": 0}
    path = folder / f"{claim}.xz"
    path.write_bytes(lzma.compress(moves, filters=[options]))
    return path


def check_certificate(path: Path) -> tuple[Claim, Checker]:
    """Return a certificate's claim and the checker that accepted it, or raise BadProofError."""
    claim = Claim.read(path.stem)
    try:
        moves = iter(lzma.decompress(path.read_bytes()))
    except lzma.LZMAError as error:
        raise BadProofError(f"the file is damaged: {error}") from error
    checker = Checker(claim.game, lambda _winner, _loser: next(moves, -1))
    checker.check(claim.first_move, claim.winner)
    if next(moves, None) is not None:
        raise BadProofError("moves are left over")
    return claim, checker
