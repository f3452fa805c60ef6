"""A proof-number search whose numbers are estimates of the work that a proof still needs.

A node is a position without a threat on the board: forced blocks belong to the edges. Its
`remaining` is the least of its children's where the attacker moves, and their sum where the
defender does. Zero is a proof. Infinity means only that this search has given up.
"""

from __future__ import annotations

from typing import Any

import cython

if not cython.compiled:
    from math import exp, pow

    from tools.solve.board import Board, lowest, popcount
    from tools.solve.estimate import Estimator
    from tools.solve.forcing import Forcing
    from tools.solve.graph import Graph

HOPELESS = cython.declare(cython.double, float("inf"))
_WIDTH = cython.declare(cython.int, 6)
"""The attacks that a node keeps, once the attacker has three stones."""
_FORCING_NODES = cython.declare(cython.int, 60)
_STRIDE = cython.declare(cython.double, 0.05)
"""A visit to a child adds this share to its work."""
_IMPATIENCE = cython.declare(cython.double, 0.8)
_CONTAGION = cython.declare(cython.double, 0.7)


@cython.final
@cython.cclass
class Search:
    """With more than `calm` stones on the board, an attack must threaten a forcing win."""

    def __init__(self, side: int, weights: list[Any], capacity_bits: int, calm: int) -> None:
        self.calm = calm
        self.graph = Graph(side, capacity_bits)
        self._board = Board(side)
        self._forcing = Forcing(self._board)
        self.estimator = Estimator(self._board, weights)
        self._expansions = 0

    def run(self, mover: int, other: int, attacking: bool, expansions: int) -> float:
        """Work on a position without threats, and return how much work seems to remain."""
        if self.graph.full():
            raise MemoryError("the search graph is full")
        root: cython.int = self.graph.add(mover, other, attacking)
        self._deepen(root, self._expansions + expansions)
        return float(self.graph.nodes[root].remaining)

    def winning_move(self, mover: int, other: int) -> int:
        """Return the attacker's move in a position without threats that is part of a proof."""
        board: Board = self._board
        graph: Graph = self.graph
        board.load(mover, other)
        node: cython.int = graph.find(mover, other, True)
        if not node or graph.nodes[node].remaining or not graph.nodes[node].edges:
            if not self._forcing.wins(2, 1 << 30):
                raise LookupError("the position is not proven")
            return self._forcing.first
        # The node may be another image of the position, so its edges' moves are of no use here.
        best: cython.int = -1
        least: cython.double = HOPELESS
        moves: cython.ulonglong = board.empty(2) & ~board.mines[0]
        while moves:
            move: cython.int = lowest(moves)
            moves &= moves - 1
            ply: cython.int = board.play(2, move)
            node = graph.find(board.stones[ply - 2], board.stones[ply - 1], ply & 1 == 0)
            if node and not graph.nodes[node].remaining and graph.nodes[node].size < least:
                best, least = move, graph.nodes[node].size
        return best

    def _deepen(self, node: cython.int, stop: cython.longlong) -> cython.void:
        """Work below a node until it is decided or the count of expansions reaches `stop`."""
        graph: Graph = self.graph
        began: cython.longlong = self._expansions
        if not graph.nodes[node].work:
            self._expand(node)
        while graph.nodes[node].edges:
            edge: cython.int = self._choose(node)
            if edge < 0 or self._expansions >= stop or graph.full():
                break
            child: cython.int = self._child(node, edge)
            quota: cython.int = 1 + cython.cast(cython.int, graph.nodes[child].work * _STRIDE)
            self._deepen(child, min(stop, self._expansions + quota))
        graph.nodes[node].work += self._expansions - began

    def _choose(self, node: cython.int) -> cython.int:
        """Update a node's numbers, and return the edge to work on, or -1 if it is decided."""
        if self.graph.nodes[node].attacking:
            return self._easiest_attack(node)
        return self._hardest_defence(node)

    def _easiest_attack(self, node: cython.int) -> cython.int:
        graph: Graph = self.graph
        first: cython.int = graph.nodes[node].first_edge
        chosen: cython.int = -1
        best: cython.double = HOPELESS
        surprise: cython.double = HOPELESS
        remaining: cython.double = HOPELESS
        size: cython.double = HOPELESS
        edge: cython.int
        for edge in range(first, first + graph.nodes[node].edges):
            child: cython.int = graph.edges[edge].child
            left: cython.double = graph.edges[edge].guess
            whole: cython.double
            score: cython.double
            if child:
                surprise = min(surprise, graph.nodes[child].remaining / left)
                left, whole = graph.nodes[child].remaining, graph.nodes[child].size
                # Work that has brought no proof counts against a move, so that others get a turn.
                score = left * pow(1 + graph.nodes[child].work, _IMPATIENCE)
            else:
                # If the likelier moves were all harder than guessed, so is this one.
                if 1 < surprise < HOPELESS:
                    left *= pow(surprise, _CONTAGION)
                score = whole = left
            if left < remaining or (left == remaining and whole < size):
                remaining, size = left, whole
            if score < best:
                best, chosen = score, edge
        graph.nodes[node].remaining = remaining
        graph.nodes[node].size = size
        return chosen if remaining else -1

    def _hardest_defence(self, node: cython.int) -> cython.int:
        graph: Graph = self.graph
        first: cython.int = graph.nodes[node].first_edge
        chosen: cython.int = -1
        hardest: cython.double = 0
        remaining: cython.double = 0
        size: cython.double = 1
        edge: cython.int
        for edge in range(first, first + graph.nodes[node].edges):
            child: cython.int = graph.edges[edge].child
            left: cython.double = graph.nodes[child].remaining if child else graph.edges[edge].guess
            remaining += left
            size += graph.nodes[child].size if child else left
            if left > hardest:
                hardest, chosen = left, edge
        graph.nodes[node].remaining = remaining
        graph.nodes[node].size = size
        return chosen if remaining < HOPELESS else -1

    def _child(self, node: cython.int, edge: cython.int) -> cython.int:
        graph: Graph = self.graph
        board: Board = self._board
        child: cython.int = graph.edges[edge].child
        if not child:
            board.load(graph.nodes[node].mover, graph.nodes[node].other)
            ply: cython.int = board.play(2, graph.edges[edge].move)
            attacking: cython.bint = graph.nodes[node].attacking != ply & 1
            child = graph.add(board.stones[ply - 2], board.stones[ply - 1], attacking)
            graph.edges[edge].child = child
            if not graph.nodes[child].work:
                graph.nodes[child].remaining = graph.nodes[child].size = graph.edges[edge].guess
        return child

    def _expand(self, node: cython.int) -> cython.void:
        """List every defence that no forcing line beats, or the most promising attacks."""
        graph: Graph = self.graph
        board: Board = self._board
        attacking: cython.bint = graph.nodes[node].attacking
        self._expansions += 1
        graph.nodes[node].first_edge = graph.edge_count
        graph.nodes[node].edges = 0
        if not attacking and self._is_idle(graph.nodes[node].other, graph.nodes[node].mover):
            self._decide(node, False)
            return
        board.load(graph.nodes[node].mover, graph.nodes[node].other)
        if not board.empty(2):
            self._decide(node, False)
            return
        if self._forcing.wins(2, _FORCING_NODES):
            self._decide(node, attacking)
            return
        early: cython.bint = popcount(board.stones[0]) < 3
        width: cython.int = _WIDTH if attacking and not early else 64
        moves: cython.ulonglong = board.empty(2) & ~board.mines[0]
        while moves:
            move: cython.int = lowest(moves)
            moves &= moves - 1
            ply: cython.int = board.play(2, move)
            attacks_next: cython.bint = attacking != ply & 1
            if board.lost:
                if attacks_next and not attacking:
                    self._decide(node, False)
                    return
            elif attacking or not attacks_next or not self._forcing.wins(ply, _FORCING_NODES):
                guess: cython.double = self.estimator.log_size(ply, attacks_next)
                self._insert(node, move, exp(min(max(guess, 0), 25)), width)
        if not graph.nodes[node].edges:
            self._decide(node, not attacking)
            return
        edge: cython.int
        for edge in range(graph.edge_count, graph.edge_count + graph.nodes[node].edges):
            ply = board.play(2, graph.edges[edge].move)
            attacks_next = attacking != ply & 1
            graph.edges[edge].child = graph.find(
                board.stones[ply - 2], board.stones[ply - 1], attacks_next
            )
        graph.edge_count += graph.nodes[node].edges

    def _is_idle(self, attacker: cython.ulonglong, defender: cython.ulonglong) -> cython.bint:
        """Say if it is too late for calm moves, and the defender could afford to pass."""
        if popcount(attacker | defender) <= self.calm:
            return False
        self._board.load(attacker, defender)
        return not self._forcing.wins(2, _FORCING_NODES)

    def _decide(self, node: cython.int, proven: cython.bint) -> cython.void:
        graph: Graph = self.graph
        graph.nodes[node].edges = 0
        graph.nodes[node].remaining = 0 if proven else HOPELESS
        graph.nodes[node].size = 1 - graph.nodes[node].attacking if proven else HOPELESS

    def _insert(
        self, node: cython.int, move: cython.int, guess: cython.double, width: cython.int
    ) -> cython.void:
        """Keep a node's `width` easiest edges, in order."""
        graph: Graph = self.graph
        first: cython.int = graph.nodes[node].first_edge
        edge: cython.int = first + graph.nodes[node].edges
        while edge > first and graph.edges[edge - 1].guess > guess:
            graph.edges[edge] = graph.edges[edge - 1]
            edge -= 1
        graph.edges[edge].move = move
        graph.edges[edge].guess = guess
        graph.nodes[node].edges = min(graph.nodes[node].edges + 1, width)
