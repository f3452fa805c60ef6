"""A tree search like the engine's, on its kernel, made for long proofs that one side wins.

The attacker is seat 0, and every value is the attacker's chance. A draw counts as a failure, unless
the attacker has only to hold. A node is a position with a free choice, once under symmetry, and its
moves are those of the image with the least hash.
"""

from __future__ import annotations

from zlib import crc32

import cython

from ishiban.engine.yavalath import YavalathOptions, make_kernel, make_rows
from ishiban.games.yavalath import Yavalath
from tools.solve.line import cell_colours

if not cython.compiled:
    from math import sqrt

    from ishiban.engine.kernels.yavalath.rules import YavalathRules
    from tools.solve.graph import Graph
    from tools.solve.line import Line

    popcount = int.bit_count

PROVEN, FAILED = 2.0, -1.0
_PROVEN: float = cython.declare(cython.float, PROVEN)
_FAILED: float = cython.declare(cython.float, FAILED)
_MOST_VISITS = cython.declare(cython.int, 2_000_000_000)
_SHORTLIST = cython.declare(cython.int, 4)
_ATTACKER_URGE = cython.declare(cython.float, 1.2)
_DEFENDER_URGE = cython.declare(cython.float, 0.6)
_CAUTION = cython.declare(cython.float, 0.1)
_REGRET = cython.declare(cython.float, 10)
"""With the urges to explore and the caution, as in the engine's kernels."""
_CALM_WORTH = cython.declare(cython.float, 0.8)
_STRIDE = cython.declare(cython.float, 0.02)
"""One descent along an edge may add this share to its visits."""


@cython.final
@cython.cclass
class Search:
    """A calm move threatens no forcing win. With more than `calm` stones out, it fails.

    A search that `holds` proves only that the attacker does not lose. It minds no calm move.
    """

    def __init__(
        self,
        game: Yavalath,
        networks: tuple[bytes, bytes],
        capacity_bits: int,
        calm: int,
        holds: bool = False,
    ) -> None:
        self.graph: Graph = Graph(capacity_bits)
        self.method = f"{calm} {crc32(b''.join(networks))}"
        """What the values and failures in the graph depend on."""
        self.steps = 0
        """The positions reached at the end of a descent."""
        self._game, self._calm, self._holds = game, calm, holds
        rows, options = make_rows(game), YavalathOptions(sharpness=0.8)
        self._line: Line = Line(game, YavalathRules(rows, 2, False))
        self._attack: YavalathRules = make_kernel(game, options, networks[0], rows)
        self._defence: YavalathRules = make_kernel(game, options, networks[1], rows)
        self._thorough: YavalathRules = make_kernel(
            game, YavalathOptions(effort=10_000, sharpness=0.8), None, rows
        )
        self._attack.seat = self._thorough.seat = 0
        self._defence.seat = 1

    def run(self, attacker: int, defender: int, steps: int) -> float:
        """Work on a position with the attacker on turn; return PROVEN, FAILED or a chance."""
        if self.graph.full():
            self.graph.thin_out()
        stones = cell_colours(self._game, attacker, defender)
        self._line.load(stones)
        stop: cython.longlong = self.steps + steps
        self._visit(0, stop)  # which gives a new position its node
        self._line.load(stones)  # as a forced move leaves its own key behind
        return self._visit(_MOST_VISITS, stop)

    def winning_move(self, attacker: int, defender: int) -> int:
        """Return the attacker's move, searching again if that part of a proof was forgotten."""
        line: Line = self._line
        line.load(cell_colours(self._game, attacker, defender))
        node: cython.int = self.graph.find(line.key)
        if node and self.graph.nodes[node].value == _PROVEN:
            move: cython.int = self.graph.nodes[node].move
            return line.sources[line.turn][move]
        count: cython.int = self._evaluate(self._thorough, 2)
        if self._thorough.losers == 2 or (count == 1 and not self._thorough.losers):
            return self._thorough.moves[0]
        while FAILED < (value := self.run(attacker, defender, 10_000)) < PROVEN:
            pass
        if value == FAILED:
            raise LookupError("the search finds no win in this position")
        return self.winning_move(attacker, defender)

    def _evaluate(self, judge: YavalathRules, wanted: cython.int) -> cython.int:
        judge.losers, judge.complete = 0, False
        return judge.evaluate(wanted)

    def _visit(self, known: cython.int, stop: cython.longlong) -> cython.float:
        """Return a position's value, after work up to step `stop` if it has no visits to spare.

        The edge that led here has had `known` of its visits.
        """
        graph: Graph = self.graph
        if self._line.rules.seat < 0:
            self.steps += 1
            out: cython.int = self._line.rules.out
            return _PROVEN if out == 2 or (self._holds and not out) else _FAILED
        turn: cython.int = self._line.turn
        node: cython.int = graph.find(self._line.key)
        if not node:
            return self._expand(turn, known, stop)
        if graph.nodes[node].visits > known or not 0 <= graph.nodes[node].value <= 1:
            self.steps += 1
        else:
            self._deepen(node, turn, stop)
        return self._worth(node)

    def _worth(self, node: cython.int) -> cython.float:
        """A calm move leaves every defence to be refuted, so until proven it is worth less."""
        value: cython.float = self.graph.nodes[node].value
        return value * _CALM_WORTH if self.graph.nodes[node].calm and 0 <= value <= 1 else value

    def _expand(self, turn: cython.int, known: cython.int, stop: cython.longlong) -> cython.float:
        """Judge a new position. One that is forced, or that tactics decide, gets no node."""
        graph: Graph = self.graph
        defending: cython.int = self._line.ply & 1
        judge: YavalathRules = self._defence if defending else self._attack
        count: cython.int = self._evaluate(judge, _SHORTLIST)
        if count == 1 and not judge.losers:
            move: cython.int = judge.moves[0]
            self._line.play(move)
            value: cython.float = self._visit(known, stop)
            self._line.undo(move)
            return value
        self.steps += 1
        if judge.losers:
            return _PROVEN if judge.losers == 2 else _FAILED
        calm: cython.bint = defending == 1 and not self._holds
        calm = calm and not judge.rows.forcing_win(1, 2, 16, 40)
        if calm and judge.rows.cells - judge.rows.empties > self._calm:
            return _FAILED
        node: cython.int = graph.add(self._line.key)
        graph.nodes[node].estimate = graph.nodes[node].value = judge.values[0]
        graph.nodes[node].attacker = self._line.stones[0]
        graph.nodes[node].defender = self._line.stones[1]
        graph.nodes[node].turn, graph.nodes[node].defending = turn, defending
        graph.nodes[node].calm = calm
        self._list(node, turn, judge, count)
        return self._worth(node)

    def _list(
        self, node: cython.int, turn: cython.int, judge: YavalathRules, count: cython.int
    ) -> cython.void:
        """Give a node those of the kernel's moves that it has never had."""
        graph: Graph = self.graph
        one: cython.ulonglong = 1
        index: cython.int
        graph.reopen(node)
        for index in range(count):
            move: cython.int = self._line.images[turn][judge.moves[index]]
            if not graph.nodes[node].listed >> move & 1:
                edge: cython.int = graph.edge_count
                graph.edge_count += 1
                graph.nodes[node].edges += 1
                graph.nodes[node].listed |= one << move
                graph.edges[edge].move = move
                graph.edges[edge].prior = judge.priors[index]
                graph.edges[edge].visits = 0
        graph.nodes[node].complete = judge.complete

    def _deepen(self, node: cython.int, turn: cython.int, stop: cython.longlong) -> cython.void:
        graph: Graph = self.graph
        success: cython.float = _FAILED if self._line.ply & 1 else _PROVEN
        while self.steps < stop and not graph.full():
            edge: cython.int = self._select(node, turn)
            if edge < 0:
                self.steps += 1
                return
            began: cython.longlong = self.steps
            known: cython.int = graph.edges[edge].visits
            quota: cython.int = 1 + cython.cast(cython.int, known * _STRIDE)
            move: cython.int = self._line.sources[turn][graph.edges[edge].move]
            self._line.play(move)
            value: cython.float = self._visit(known, min(stop, began + quota))
            self._line.undo(move)
            graph.nodes[node].visits += self.steps - began
            graph.edges[edge].visits += self.steps - began
            graph.edges[edge].value = value
            if value == success:
                graph.nodes[node].value, graph.nodes[node].move = value, graph.edges[edge].move
                graph.nodes[node].edges = 0
                return
            if not 0 <= value <= 1:
                self._drop(node, edge)
            if not graph.nodes[node].edges and graph.nodes[node].complete:
                graph.nodes[node].value = value
                return
            self._average(node)

    def _select(self, node: cython.int, turn: cython.int) -> cython.int:
        """Return the edge with the best PUCT score, or -1 if tactics now decide the node."""
        graph: Graph = self.graph
        defending: cython.int = self._line.ply & 1
        last: cython.int = graph.nodes[node].first_edge + graph.nodes[node].edges - 1
        while not graph.nodes[node].complete and (
            not graph.nodes[node].edges or graph.edges[last].visits
        ):
            judge: YavalathRules = self._defence if defending else self._attack
            count: cython.int = self._evaluate(judge, 4 * popcount(graph.nodes[node].listed))
            if judge.losers:
                graph.nodes[node].value = _PROVEN if judge.losers == 2 else _FAILED
                graph.nodes[node].move = self._line.images[turn][judge.moves[0]]
                graph.nodes[node].edges = 0
                return -1
            self._list(node, turn, judge, count)
            last = graph.nodes[node].first_edge + graph.nodes[node].edges - 1
        sign: cython.float = -1 if defending else 1
        urge: cython.float = _DEFENDER_URGE if defending else _ATTACKER_URGE
        urge *= sqrt(graph.nodes[node].visits + 1) / max(1.05 - graph.nodes[node].refuted, 0.1)
        best: cython.int = -1
        best_score: cython.float = -1000
        edge: cython.int
        for edge in range(graph.nodes[node].first_edge, last + 1):
            visits: cython.int = graph.edges[edge].visits
            score: cython.float = urge * graph.edges[edge].prior / (1 + visits)
            if visits:
                score += sign * graph.edges[edge].value
            else:
                score += sign * graph.nodes[node].value - _CAUTION
            if score > best_score:
                best, best_score = edge, score
            if not visits:
                break
        return best

    def _drop(self, node: cython.int, edge: cython.int) -> cython.void:
        """Take a refuted move off a node's list."""
        graph: Graph = self.graph
        graph.nodes[node].refuted += graph.edges[edge].prior
        graph.nodes[node].edges -= 1
        later: cython.int
        for later in range(edge, graph.nodes[node].first_edge + graph.nodes[node].edges):
            graph.edges[later] = graph.edges[later + 1]

    def _average(self, node: cython.int) -> cython.void:
        """Weigh the node's own estimate, its moves by their visits, and the refuted by prior."""
        graph: Graph = self.graph
        regret: cython.double = _REGRET * graph.nodes[node].refuted
        total: cython.double = graph.nodes[node].estimate + regret * (self._line.ply & 1)
        weight: cython.double = 1 + regret
        first: cython.int = graph.nodes[node].first_edge
        edge: cython.int
        for edge in range(first, first + graph.nodes[node].edges):
            if not graph.edges[edge].visits:
                break
            total += graph.edges[edge].visits * graph.edges[edge].value
            weight += graph.edges[edge].visits
        graph.nodes[node].value = min(total / weight, 1)
