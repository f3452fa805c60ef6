"""Certificates on disk. Each is xz-compressed: a claim on the first line, then the moves."""

import lzma
import re
from collections.abc import Iterable, Sequence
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
    r"(?P<rules>\S+) (?P<moves>[a-z]\d(,[a-z]\d)*) (?P<colour>white|black)(?P<holds> holds)?"
    r"(?: unless(?P<unless>( [a-z]\d)+))?"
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
    """That a colour wins, or holds, without the pie rule, after White's first move."""

    game: Yavalath
    first_move: int
    winner: int
    unless: tuple[int, ...] = ()
    """The other side's replies, one of each kind under symmetry, that are left open."""
    holds: bool = False
    """No more is claimed than that the colour does not lose."""
    then: tuple[int, ...] = ()
    """Further moves, which lead to the position that the claim is about."""

    @staticmethod
    def read(text: str) -> "Claim":
        """Read a claim such as `yavalath c3 white unless d4 e5`, or raise ValueError."""
        match = _CLAIM.fullmatch(text)
        if match:
            game, colour = board_game(match["rules"]), COLOUR_NAMES.index(match["colour"])
            first, *then = map(game.parse, match["moves"].split(","))
            unless = tuple(map(game.parse, (match["unless"] or "").split()))
            claim = Claim(game, first, colour, unless, bool(match["holds"]), tuple(then))
            if not (unless and claim.on_turn):
                return claim
        raise ValueError(f'"{excerpt(text)}" is not a claim like "yavalath e5 white"')

    def __str__(self) -> str:
        words = [self.game.name, self.opening, COLOUR_NAMES[self.winner], *["holds"] * self.holds]
        unless = ["unless", *map(self.game.format, self.unless)] if self.unless else []
        return " ".join([*words, *unless])

    @property
    def moves(self) -> tuple[int, ...]:
        return self.first_move, *self.then

    @property
    def opening(self) -> str:
        return ",".join(map(self.game.format, self.moves))

    @property
    def on_turn(self) -> bool:
        """Whether the colour that the claim is for moves next."""
        return self.winner == (BLACK if len(self.moves) % 2 else WHITE)

    @property
    def stem(self) -> str:
        """The name of the claim's files, whatever it leaves open."""
        return f"{self.game.name}.{self.opening}.{COLOUR_NAMES[self.winner]}{'-holds' * self.holds}"

    def checked(self, strategy: Strategy) -> Checker:
        """Return the checker that accepted a strategy, or raise BadProofError."""
        game, played = self.game, self.moves
        spared = [cell for reply in self.unless for cell in images(game, reply, played)]
        checker = Checker(game, strategy, self.holds)
        checker.check(self.first_move, self.winner, spared, self.then)
        return checker


def draws(claims: Iterable[Claim]) -> list[str]:
    """Name the positions in which each side has a whole proof that it holds."""
    held = {(f"{c.game.name} {c.opening}", c.winner) for c in claims if c.holds and not c.unless}
    return sorted(place for place, colour in held if colour == WHITE and (place, BLACK) in held)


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
