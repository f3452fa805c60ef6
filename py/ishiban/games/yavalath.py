"""Yavalath, by Cameron Browne: a long row wins, and a row one stone shorter loses."""

import re
from dataclasses import replace

from ishiban.games.hexagon import hexagon
from ishiban.games.position import BLACK, EMPTY, RED, WHITE, Cause, Position, Verdict
from ishiban.games.refusal import BadMove, BadSetup, Refusal, excerpt

_CELL = re.compile(r"[a-z][0-9]{1,2}")


class Yavalath:
    """A move is the number of a cell; `swap` is the number after the last cell."""

    family = "yavalath"

    def __init__(self, name: str, side: int, win: int, players: int, pie: bool) -> None:
        self.name = name
        self.board = hexagon(side)
        self.win = win
        """The shortest winning row. One stone fewer loses."""
        self.players = players
        self.pie = pie
        self.rows = self.board.rows
        self.swap = len(self.board.names)
        self.move_codes = self.swap + 1
        self.start = Position(bytes(self.swap), 0, (WHITE, BLACK, RED)[:players])

    def longest_row(self, stones: bytes, cell: int, colour: int) -> tuple[int, ...]:
        """Return the longest row that a stone of this colour has, or would have, on a cell."""
        longest: list[int] = []
        for rays in self.board.rays[cell]:
            row = [cell]
            for ray in rays:
                for other in ray:
                    if stones[other] != colour:
                        break
                    row.append(other)
            if len(row) > len(longest):
                longest = row
        return tuple(sorted(longest))

    def winning_cells(self, stones: bytes, colour: int) -> list[int]:
        return [c for c in _empty(stones) if len(self.longest_row(stones, c, colour)) >= self.win]

    def losing_cells(self, stones: bytes, colour: int) -> list[int]:
        lose = self.win - 1
        return [c for c in _empty(stones) if len(self.longest_row(stones, c, colour)) == lose]

    def duties(self, position: Position, seat: int) -> list[int]:
        """Return the cells of which the seat must take one unless it wins; none with two seats."""
        if self.players == 2:
            return []
        return self.winning_cells(position.stones, position.colours[position.seat_after(seat)])

    def can_swap(self, position: Position) -> bool:
        return (
            self.pie
            and position.seat == 1
            and position.colours == self.start.colours
            and position.stones.replace(bytes([EMPTY]), b"") == bytes([WHITE])
        )

    def legal_moves(self, position: Position) -> list[int]:
        if position.seat is None:
            return []
        if blocks := self.duties(position, position.seat):
            wins = self.winning_cells(position.stones, position.colours[position.seat])
            return sorted({*blocks, *wins})
        return _empty(position.stones) + self.declarations(position)

    def declarations(self, position: Position) -> list[int]:
        return [self.swap] if self.can_swap(position) else []

    def apply(self, position: Position, seat: int, move: int) -> Position:
        if move == self.swap:
            if not self.can_swap(position):
                raise Refusal(BadMove.NO_SWAP)
            return Position(position.stones, 0, position.colours[::-1])
        if position.stones[move] != EMPTY:
            raise Refusal(BadMove.OCCUPIED, [move], cell=self.cell_name(move))
        colour = position.colours[seat]
        row = self.longest_row(position.stones, move, colour)
        stones = position.stones[:move] + bytes([colour]) + position.stones[move + 1 :]
        after = Position(stones, position.seat_after(seat), position.colours, position.out)
        if len(row) >= self.win:
            return replace(after, seat=None, winner=seat, verdict=Verdict(Cause.ROW, seat, row))
        blocks = self.duties(position, seat)
        if blocks and move not in blocks:
            names = ", ".join(map(self.cell_name, blocks))
            raise Refusal(BadMove.MUST_BLOCK, blocks, blocks=names)
        if len(row) == self.win - 1:
            after = after.without(seat, Cause.LOSING_ROW, row)
        if not after.over and EMPTY not in stones:
            return replace(after, seat=None, verdict=Verdict(Cause.FULL))
        return after

    def parse(self, text: str) -> int:
        if text == "swap":
            return self.swap
        if text in self.board.by_name:
            return self.board.by_name[text]
        if _CELL.fullmatch(text):
            raise Refusal(BadMove.OFF_BOARD, cell=text)
        raise Refusal(BadMove.UNREADABLE_MOVE, text=excerpt(text))

    def format(self, move: int) -> str:
        return "swap" if move == self.swap else self.cell_name(move)

    def cell_name(self, cell: int) -> str:
        return self.board.names[cell]

    def cells_of(self, move: int) -> tuple[int, ...]:
        return () if move == self.swap else (move,)

    def check_setup(self, position: Position) -> None:
        """Stone counts are left free, so that composed problems can be set up."""
        live = {position.colours[seat] for seat in position.live}
        rows = [
            self.longest_row(position.stones, cell, colour)
            for cell, colour in enumerate(position.stones)
            if colour in live
        ]
        longest = max(rows, key=len, default=())
        if len(longest) >= self.win:
            raise Refusal(BadSetup.SETUP_WON, longest)
        if len(longest) == self.win - 1:
            raise Refusal(BadSetup.SETUP_LOST, longest)
        if EMPTY not in position.stones:
            raise Refusal(BadSetup.SETUP_FULL)


def _empty(stones: bytes) -> list[int]:
    return [cell for cell, colour in enumerate(stones) if colour == EMPTY]
