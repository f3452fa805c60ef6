"""One rules name's files: a tree and proofs for Yavalath, and the first moves for Edgecut."""

from pathlib import Path

from ishiban.games.catalogue import game_named
from ishiban.games.game import Game
from ishiban.games.yavalath import Yavalath
from ishiban.study.openings.data import distinct, entry_line, opening_key, twins
from ishiban.study.openings.values import Entry, Value
from tools.openings.proofs import ROOM, packed_proofs, read_proofs
from tools.openings.searches import Searches
from tools.openings.tree import Plan, Tree
from tools.solve.certificates import CERTIFICATES

_FIRST_MOVE_NODES = {6: 20_000, 8: 4000, 10: 2000}
_LARGE_BOARD_NODES = 100
_MAIN_MOVES = 5


def compose(
    name: str, work: Path, plan: Plan | None = None, certificates: Path = CERTIFICATES
) -> dict[str, bytes]:
    """Return each file's content by its name."""
    game, files = game_named(name), {}
    searches = Searches(game, work / f"{name}.jsonl")
    if isinstance(game, Yavalath):
        claims, winning = read_proofs(game, certificates, work)
        tree = Tree(game, claims, winning, searches, plan or Plan())
        tree.grow()
        entries = tree.entries
        if name in ROOM:
            files[f"{name}.bin"] = packed_proofs(game, winning)
    else:
        entries = {opening_key(game, game.start)[0]: _first_moves(game, searches)}
    text = "".join(f"{entry_line(game, key, entries[key])}\n" for key in sorted(entries))
    return {f"{name}.txt": text.encode("ascii"), **files}


def _first_moves(game: Game, searches: Searches) -> Entry:
    """Each first move gets a search of its own, so that the values can be compared."""
    nodes = _FIRST_MOVE_NODES.get(len(game.rows), _LARGE_BOARD_NODES)
    moves, values = distinct(game, game.start, game.legal_moves(game.start)), dict[int, Value]()
    for move in moves:
        value = searches.entry((move,), nodes, 1).value.opposite
        values |= dict.fromkeys(twins(game, game.start, move), value)
    moves.sort(key=lambda move: -values[move].worth)
    return Entry(values, tuple(moves[:_MAIN_MOVES]))
