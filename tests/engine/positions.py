"""Positions for the engine's tests, and a prover on the plain rules to hold it to."""

import random
from functools import cache

from ishiban.engine.messages import Request
from ishiban.games.catalogue import RULES_NAMES, game_named
from ishiban.games.game import play, read_move

YAVALATH_NAMES = [name for name in RULES_NAMES if name.startswith("yavalath")]


def request(rules, moves="", **fields):
    texts = moves.split() if isinstance(moves, str) else moves
    codes = tuple(read_move(game_named(rules), text) for text in texts)
    return Request(1, rules, moves=codes, **{"book": False, **fields})


def rules_of(case):
    """Return the rules name of a case of the vectors."""
    if "size" in case:
        return f"edgecut-{case['size']}"
    board = "" if case["variant"] == "standard" else f"-{case['variant']}"
    mode = "-3p" if case["players"] == 3 else "-swap" if case["swap"] else ""
    return f"yavalath{board}{mode}"


def replayed(game, moves, position=None):
    position = position or game.start
    for move in moves:
        position = play(game, position, move)
    return position


def crowded(game, empties, seed):
    """Return the moves to a position with few empty cells, and mostly with no win on the board."""
    dice = random.Random(seed)
    while True:
        moves, position = [], game.start
        while not position.over and position.stones.count(0) > empties:
            legal = game.legal_moves(position)
            for move in dice.sample(legal, len(legal)):
                after = play(game, position, move)
                if not after.verdict:
                    break
            colour = position.colours[position.seat]
            rival = position.colours[position.seat_after(position.seat)]
            blocks = set(game.winning_cells(position.stones, rival)) & set(legal)
            for block in blocks - set(game.losing_cells(position.stones, colour)):
                move, after = block, play(game, position, block)
            moves.append(move)
            position = after
        if not position.over:
            return tuple(moves), position


@cache
def forces_win(game, position, seat, plies):
    if position.over or not plies:
        return position.winner == seat
    wins = (
        forces_win(game, play(game, position, move), seat, plies - 1)
        for move in game.legal_moves(position)
    )
    return any(wins) if position.seat == seat else all(wins)


@cache
def doomed(game, position, seat):
    """Say whether a seat ends with nothing whatever anyone plays, unless someone forces a win."""
    if position.over:
        return position.scores()[seat] == 0
    if position.seat != seat and forces_win(game, position, position.seat, 99):
        return True
    return all(doomed(game, play(game, position, m), seat) for m in game.legal_moves(position))
