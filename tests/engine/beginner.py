"""Yavalath as a newcomer plays it, looking no further than the next move."""

import random

from ishiban.cli.match.playing import Played
from ishiban.games.yavalath import Yavalath


def beginner_move(game: Yavalath, dice: random.Random, played: Played) -> int:
    """Win; else block; else threaten; else play any cell that makes no losing row."""
    position = played.position
    stones, colour = position.stones, position.colours[position.seat]
    rival = position.colours[position.seat_after(position.seat)]
    if urgent := game.winning_cells(stones, colour) or game.winning_cells(stones, rival):
        return dice.choice(urgent)
    cells = [move for move in game.legal_moves(position) if move != game.swap]
    mines = game.losing_cells(stones, colour)
    safe = [cell for cell in cells if cell not in mines]
    return dice.choice([c for c in safe if _threatens(game, stones, c, colour)] or safe or cells)


def _threatens(game: Yavalath, stones: bytes, cell: int, colour: int) -> bool:
    after = stones[:cell] + bytes([colour]) + stones[cell + 1 :]
    gaps = (
        next((other for other in ray if after[other] != colour), cell)
        for rays in game.board.rays[cell]
        for ray in rays
    )
    return any(not after[g] and len(game.longest_row(after, g, colour)) >= game.win for g in gaps)
