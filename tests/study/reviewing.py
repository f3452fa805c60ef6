"""Reviews by the real engine, on a small budget."""

from functools import cache

from ishiban.engine.service import Engine
from ishiban.games.catalogue import game_named
from ishiban.games.game import read_move
from ishiban.games.setup import read_setup
from ishiban.records.model.record import ROOT, Record
from ishiban.study.review.inquiry import Inquiry
from tests.support import vectors

NODES = 300
DRIVEN = "a1 b3 a2 c3 a4 a3"
"""Black's c3 makes a3 a losing cell, and White's a4 drives Black onto it."""


@cache
def engine():
    return Engine(pool=50_000)


def record_of(rules, moves, setup=""):
    game = game_named(rules)
    record = Record.new(game, read_setup(game, setup) if setup else None)
    return record.extended(ROOT, [read_move(game, move) for move in moves.split()])[0]


def reviewed(record, nodes=NODES):
    *_, inquiry = Inquiry.of(record, nodes=nodes).steps(engine().solve)
    return inquiry


def locked_game():
    """An Edgecut game in which a quiet swap would have won from ply 78 on; and that swap."""
    case = vectors("edgecut_tactics")["cases"][0]
    return case["rules"], case["game"].split(), case["wins"]
