"""A game in progress, in move names."""

from collections.abc import Iterable
from typing import TypeVar

from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name, play, read_move
from ishiban.games.position import Position
from ishiban.games.refusal import Refusal, excerpt
from ishiban.games.setup import read_setup
from ishiban.records.formats.text.pgn import write_record
from ishiban.records.formats.text.tokens import read_moves
from ishiban.records.model.record import ROOT, Record

_T = TypeVar("_T")


def checked(name: str, value: object, kind: type[_T]) -> _T:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise ValueError(f"{name} must be of type {kind.__name__}, not {excerpt(repr(value))}")
    return value


class Board:
    """A game under one rules name. Bad input raises ValueError and changes nothing."""

    def __init__(self, rules: str, moves: Iterable[str] = (), setup: str = "") -> None:
        self.game = game = game_named(checked("the rules name", rules, str))
        self.setup = checked("the set-up", setup, str)
        self.headers: dict[str, str] = {}
        self.codes: list[int] = []
        """The moves so far, as the game numbers them."""
        self._positions = [read_setup(game, setup) if setup else game.start]
        if not isinstance(moves, Iterable):
            raise ValueError(f"the moves must be a list of names, not {excerpt(repr(moves))}")
        for move in moves.split() if isinstance(moves, str) else moves:
            self.play(move)

    def play(self, move: str) -> None:
        """Make one move, or `resign` for the seat on turn."""
        code = self._code(checked("a move", move, str))
        try:
            self._positions.append(play(self.game, self.position, code))
        except Refusal as refusal:
            raise ValueError(f"{move_name(self.game, code)} cannot be played: {refusal}") from None
        self.codes.append(code)

    def undo(self) -> str:
        """Take back the last move, and return its name."""
        if not self.codes:
            raise ValueError("there is no move to undo")
        self._positions.pop()
        return move_name(self.game, self.codes.pop())

    def copy(self) -> "Board":
        other = Board(self.rules, setup=self.setup)
        other.codes, other._positions = self.codes[:], self._positions[:]
        other.headers = dict(self.headers)
        return other

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Board":
        """Positions are immutable, so a search that clones a board at every node replays none."""
        return self.copy()

    @property
    def rules(self) -> str:
        return self.game.name

    @property
    def position(self) -> Position:
        return self._positions[-1]

    @property
    def moves(self) -> list[str]:
        return [move_name(self.game, code) for code in self.codes]

    @property
    def legal_moves(self) -> list[str]:
        return [move_name(self.game, code) for code in self.game.legal_moves(self.position)]

    @property
    def to_move(self) -> int | None:
        return self.position.seat

    @property
    def winner(self) -> int | None:
        return self.position.winner

    @property
    def is_over(self) -> bool:
        return self.position.over

    @property
    def scores(self) -> tuple[float, ...] | None:
        """Each seat's share of the one point, or None while play goes on."""
        return self.position.scores()

    def record(self) -> Record:
        played = Record.new(self.game, self._positions[0]).extended(ROOT, self.codes)[0]
        return Record(self.game, played.nodes, tuple(self.headers.items()))

    def __str__(self) -> str:
        return write_record(self.record())

    def __repr__(self) -> str:
        setup = f", setup={self.setup!r}" if self.setup else ""
        return f"Board({self.rules!r}, {self.moves}{setup})"

    def __reduce__(self) -> tuple[object, ...]:
        return Board, (self.rules, self.moves, self.setup), {"headers": self.headers}

    def _repr_svg_(self) -> str:
        # Drawing loads the page's views, which a program that only plays never needs.
        from ishiban.ui.board.export import standalone_svg
        from ishiban.ui.core.scene import Scene
        from ishiban.ui.core.settings import Settings
        from ishiban.ui.core.words import words_for

        scene = Scene(self.game, self.position, tuple(self.codes))
        return standalone_svg(scene, Settings(coordinates=True), words_for("en"), width=480)

    def _code(self, move: str) -> int:
        """A move's own name is read quickly, and anything else as the page's move box reads it."""
        try:
            return read_move(self.game, move)
        except Refusal:
            codes = read_moves(self.game, move)
        if len(codes) != 1:
            raise ValueError(f'"{excerpt(move)}" is {len(codes)} moves, not one')
        return codes[0]
