"""Monte Carlo tree search (PUCT) with proof propagation, for any kernel and number of seats."""

from __future__ import annotations

import cython

if not cython.compiled:
    from math import sqrt

    from .backup import Backup
    from .kernel import Kernel
    from .tree import COMPLETE, DRY, PARTIAL, SEATS, SETTLED, Tree

    Path = list[int]
    MoveMarks = list[int]
else:
    from cython.cimports.ishiban.engine.kernels.search.backup import Backup
    from cython.cimports.ishiban.engine.kernels.search.kernel import Kernel
    from cython.cimports.ishiban.engine.kernels.search.tree import (
        COMPLETE,
        DRY,
        PARTIAL,
        SEATS,
        SETTLED,
        Tree,
    )
    from cython.cimports.libc.math import sqrt

    Path = cython.typedef(cython.int[200])
    MoveMarks = cython.typedef(cython.uchar[2400])

_DEEPEST = cython.declare(cython.int, 200)
_MOST_VISITS: int = cython.declare(cython.int, 2_000_000_000)


@cython.final
@cython.cclass
class Search(Backup):
    """Transpositions share a node. Between calls the kernel stands at the root."""

    root: cython.int
    path: Path
    taken: Path
    listed: MoveMarks

    def __init__(self, tree: Tree, kernel: Kernel, fresh: bool) -> None:
        """Search the kernel's position. Unless `fresh`, the tree was grown with this kernel."""
        super().__init__(tree, kernel)
        if not cython.compiled:
            self.path, self.taken, self.listed = [0] * _DEEPEST, [0] * _DEEPEST, [0] * 2400
        self.root = 0 if fresh else tree.find(kernel.key)
        if not self.root:
            tree.clear()
            self.root = tree.add_node(kernel.key)
        elif tree.is_full():
            self.root = tree.prune(self.root)
        self._open_root()

    def run(self, iterations: cython.int, work: cython.int) -> int:
        """Search up to a limit, or a proof of the root or of all moves; count the iterations."""
        tree: Tree = self.tree
        done: cython.int = 0
        proven: cython.int = tree.pool.status[self.root] & SETTLED
        self.kernel.work = 0
        while done < iterations and self.kernel.work < work and not self._exhausted():
            if tree.is_full():
                self.root = tree.prune(self.root)
            self._iterate()
            done += 1
            if tree.pool.status[self.root] & SETTLED != proven:
                break
        return done

    def exhausted(self) -> bool:
        """Say whether nothing is left to learn about any move."""
        return self._exhausted()

    def hopeful(self) -> int:
        """Count the moves that are not proven lost."""
        edge: cython.int
        tree: Tree = self.tree
        count: cython.int = 0
        for edge in range(
            tree.pool.first[self.root], tree.pool.first[self.root] + tree.pool.count[self.root]
        ):
            count += not tree.pool.edge_status[edge] >> self.kernel.seat & 1
        return count

    def verdict(self) -> tuple[list[float], int, bool, int]:
        """Return the root's values, the seats proven lost, whether that settles it, and plies."""
        status = self.tree.pool.status[self.root]
        values = [self.tree.pool.value[3 * self.root + seat] for seat in range(self.kernel.seats)]
        return values, status & SEATS, bool(status & SETTLED), self.tree.pool.plies[self.root]

    def choices(
        self, untried: int = 2400
    ) -> list[tuple[int, int, float, list[float], int, bool, int]]:
        """Return each move with its visits and prior, and a verdict as for the root.

        Of the moves that nothing is known about, only the first `untried` are given.
        """
        edge: cython.int
        tree: Tree = self.tree
        edges = []
        for edge in range(
            tree.pool.first[self.root], tree.pool.first[self.root] + tree.pool.count[self.root]
        ):
            known = tree.pool.edge_visits[edge] or tree.pool.edge_status[edge]
            if known or untried > 0:
                edges.append(edge)
                untried -= not known
        return [
            (
                tree.pool.move[edge],
                tree.pool.edge_visits[edge],
                tree.pool.prior[edge],
                [tree.pool.edge_value[3 * edge + seat] for seat in range(self.kernel.seats)],
                tree.pool.edge_status[edge] & SEATS,
                bool(tree.pool.edge_status[edge] & SETTLED),
                tree.pool.edge_plies[edge],
            )
            for edge in edges
        ]

    def line(self, move: int, to_the_end: bool) -> list[int]:
        """Return the expected play from a legal move, if wished with the kernel's own tactics."""
        kernel: Kernel = self.kernel
        if move not in kernel.legal_moves():
            raise ValueError(f"{move} is not a legal move")
        moves: list[int] = []
        while move >= 0 and len(moves) < _DEEPEST:
            moves.append(move)
            kernel.play(move)
            if kernel.seat < 0:
                break
            move = self._expected(self.tree.find(kernel.key))
            if move < 0 and to_the_end and self._evaluate(1) and self.decided(kernel.losers):
                move = kernel.moves[0]
        for _ in moves:
            kernel.undo()
        return moves

    @cython.cfunc
    def _expected(self, node: cython.int) -> cython.int:
        """Return the quickest win, else the most visited move, else the slowest loss, else -1."""
        edge: cython.int
        tree: Tree = self.tree
        mover: cython.int = 1 << self.kernel.seat
        best, move = (-1, 0), -1
        for edge in range(tree.pool.first[node], tree.pool.first[node] + tree.pool.tried[node]):
            if tree.pool.edge_status[edge] & SEATS == self.everyone - mover:
                rank = (2, -tree.pool.edge_plies[edge])
            elif tree.pool.edge_status[edge] & mover:
                rank = (0, int(tree.pool.edge_plies[edge]))
            else:
                rank = (1, tree.pool.edge_visits[edge])
            if rank > best:
                best, move = rank, tree.pool.move[edge]
        return move if best[0] or tree.pool.status[node] & mover else -1

    @cython.cfunc
    @cython.exceptval(check=False)
    def _exhausted(self) -> cython.bint:
        edge: cython.int
        tree: Tree = self.tree
        for edge in range(
            tree.pool.first[self.root], tree.pool.first[self.root] + tree.pool.count[self.root]
        ):
            if not tree.pool.edge_status[edge] & SETTLED:
                return tree.pool.visits[self.root] > _MOST_VISITS
        return True

    @cython.cfunc
    @cython.exceptval(check=False)
    def _open_root(self) -> cython.void:
        """List every legal move, and hand what the kernel proves of the root down to its moves."""
        edge: cython.int
        tree: Tree = self.tree
        kernel: Kernel = self.kernel
        root: cython.int = self.root
        mover: cython.int = 1 << kernel.seat
        count: cython.int = self._evaluate(kernel.move_codes)
        decided: cython.bint = self.decided(kernel.losers)
        lost: cython.bint = kernel.losers & mover != 0
        winning: cython.int = kernel.moves[0] if decided and not lost else -1
        self._keep_estimate(root)
        self._append(root, count, not decided)
        listed: cython.int = tree.pool.first[root] + tree.pool.count[root]
        self._append(root, kernel.legal(), False)
        tree.pool.listing[root] = COMPLETE
        tree.pool.omitted_plies[root] = 0
        for edge in range(tree.pool.first[root], tree.pool.first[root] + tree.pool.count[root]):
            if tree.pool.move[edge] == winning or lost:
                self.prove_edge(root, edge, kernel.losers, kernel.plies)
            elif edge >= listed and kernel.complete and not decided:
                self.prove_edge(root, edge, kernel.out | mover, kernel.plies)
            tree.pool.prior[edge] *= 0.85 + 0.003 * kernel.below(101)  # so that games vary
            before: cython.int = kernel.out
            kernel.play(tree.pool.move[edge])
            if kernel.seat < 0 or kernel.out != before:
                self.prove_edge(root, edge, kernel.out | (SETTLED if kernel.seat < 0 else 0), 1)
            kernel.undo()
        tree.pool.status[root] = 0
        self.update(root)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _iterate(self) -> cython.void:
        edge: cython.int
        child: cython.int
        seat: cython.int
        tree: Tree = self.tree
        kernel: Kernel = self.kernel
        node: cython.int = self.root
        depth: cython.int = 0
        while depth < _DEEPEST and not tree.is_full():
            edge = -1 if self._is_due(node) and self._look_closer(node) else self._select(node)
            if edge < 0:
                break
            self.path[depth] = node
            self.taken[depth] = edge
            depth += 1
            kernel.play(tree.pool.move[edge])
            if kernel.seat < 0:
                self.prove_edge(node, edge, kernel.out | SETTLED, 1)
            if tree.pool.edge_status[edge] & SETTLED:
                break
            node = tree.pool.child[edge] or tree.find(kernel.key)
            # Stop at a new estimate, or at a node that other paths have visited more than this.
            enough: cython.int = tree.pool.edge_visits[edge] if node else 0
            node = node or self._expand()
            tree.pool.child[edge] = node
            if tree.pool.status[node] & SETTLED or tree.pool.visits[node] > enough:
                break
        kernel.work += 1 + (depth >> 3)
        while depth:
            depth -= 1
            kernel.undo()
            node, edge = self.path[depth], self.taken[depth]
            child = tree.pool.child[edge]
            if child and not tree.pool.edge_status[edge] & SETTLED:
                for seat in range(3):
                    tree.pool.edge_value[3 * edge + seat] = tree.pool.value[3 * child + seat]
                if tree.pool.status[child] & ~(tree.pool.edge_status[edge] | kernel.out):
                    tree.pool.edge_status[edge] = tree.pool.status[child]
                    tree.pool.edge_plies[edge] = tree.pool.plies[child] + 1
            tree.pool.edge_visits[edge] += 1
            tree.pool.visits[node] += 1
            self.update(node)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _is_due(self, node: cython.int) -> cython.bint:
        every: cython.int = self.kernel.curiosity
        return every > 0 and (self.tree.pool.visits[node] + 1) & (every - 1) == 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _look_closer(self, node: cython.int) -> cython.bint:
        """Rank more moves, and seek a win that may start with any. Say if the node is now won."""
        edge: cython.int
        tree: Tree = self.tree
        kernel: Kernel = self.kernel
        if tree.pool.listing[node] == PARTIAL and tree.pool.count[node] <= kernel.width:
            self._widen(node)
        if tree.pool.status[node] & SETTLED or not kernel.probe(tree.pool.visits[node]):
            return False
        self._append(node, 1, False)
        for edge in range(tree.pool.first[node], tree.pool.first[node] + tree.pool.count[node]):
            if tree.pool.move[edge] == kernel.moves[0]:
                self.prove_edge(node, edge, kernel.losers, kernel.plies)
        self.update(node)
        return True

    @cython.cfunc
    @cython.exceptval(check=False)
    def _select(self, node: cython.int) -> cython.int:
        """Return the edge to follow, or -1 if asking the kernel for more moves settled the node."""
        edge: cython.int
        score: cython.float
        seat: cython.int = self.kernel.seat
        root_of_visits: cython.float = sqrt(self.tree.pool.visits[node] + 1)
        urge: cython.float = self.kernel.exploration * root_of_visits
        untried: cython.float = self.tree.pool.value[3 * node + seat] - self.kernel.caution
        room: cython.float = self.kernel.width + self.kernel.widening * root_of_visits
        shunned: cython.int = 1 << seat
        if self.tree.pool.status[node] & (SETTLED | shunned):
            # The mover's fate is known: what is left to learn concerns other moves or seats.
            shunned = SETTLED if node == self.root else 0
            untried = 0.5
        if 0 < 16 * self.kernel.curiosity <= self.tree.pool.visits[node]:
            room += self.tree.pool.visits[node] // self.kernel.curiosity
            untried += 2 * self._is_due(node)
        if self.kernel.regret:
            urge /= self._prior_left(node, shunned)
        best: cython.int = -1
        best_score: cython.float = -1000
        first: cython.int = self.tree.pool.first[node]
        for edge in range(first, first + self.tree.pool.count[node]):
            if self.tree.pool.edge_status[edge] & shunned:
                continue
            score = (
                self.tree.pool.edge_value[3 * edge + seat]
                if self.tree.pool.edge_visits[edge]
                else untried
            )
            score += urge * self.tree.pool.prior[edge] / (1 + self.tree.pool.edge_visits[edge])
            if score > best_score:
                best, best_score = edge, score
            room -= 1
            if room < 1 or not self.tree.pool.edge_visits[edge]:
                break
        else:
            if self.tree.pool.listing[node] == PARTIAL or (
                self.tree.pool.listing[node] == DRY and best < 0
            ):
                self._widen(node)
                return -1 if self.tree.pool.status[node] & SETTLED else self._select(node)
        if best < 0:  # every move lost, which only a transposition has yet to report
            self.update(node)
        elif best - first >= self.tree.pool.tried[node]:
            self.tree.pool.tried[node] = best - first + 1
        return best

    @cython.cfunc
    @cython.exceptval(check=False)
    def _prior_left(self, node: cython.int, shunned: cython.int) -> cython.float:
        edge: cython.int
        left: cython.float = 1.05
        for edge in range(
            self.tree.pool.first[node], self.tree.pool.first[node] + self.tree.pool.tried[node]
        ):
            if self.tree.pool.edge_status[edge] & shunned:
                left -= self.tree.pool.prior[edge]
        return max(left, 0.1)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _expand(self) -> cython.int:
        tree: Tree = self.tree
        kernel: Kernel = self.kernel
        node: cython.int = tree.add_node(kernel.key)
        self._list(node, kernel.width)
        if tree.pool.status[node] & SETTLED or (tree.pool.count[node] == 1 and kernel.complete):
            return node
        self._keep_estimate(node)
        tree.pool.visits[node] = 1
        return node

    @cython.cfunc
    @cython.exceptval(check=False)
    def _widen(self, node: cython.int) -> cython.void:
        tree: Tree = self.tree
        if tree.pool.listing[node] == PARTIAL:
            self._list(node, min(4 * tree.pool.count[node] + 1, self.kernel.move_codes))
        else:
            self._append(node, self.kernel.legal(), False)
            tree.pool.listing[node] = COMPLETE

    @cython.cfunc
    @cython.exceptval(check=False)
    def _list(self, node: cython.int, wanted: cython.int) -> cython.void:
        """Take the kernel's moves and proofs for a node."""
        tree: Tree = self.tree
        kernel: Kernel = self.kernel
        count: cython.int = self._evaluate(wanted)
        if kernel.complete and not count:
            kernel.losers |= 1 << kernel.seat
        if kernel.losers & ~tree.pool.status[node]:
            self.prove(node, kernel.losers | tree.pool.status[node], kernel.plies)
        if tree.pool.status[node] & SETTLED:
            return
        self._append(node, count, True)
        if kernel.complete:
            tree.pool.listing[node] = COMPLETE
            tree.pool.omitted_plies[node] = kernel.plies
        elif count < wanted or wanted == kernel.move_codes:
            tree.pool.listing[node] = DRY

    @cython.cfunc
    @cython.exceptval(check=False)
    def _evaluate(self, wanted: cython.int) -> cython.int:
        kernel: Kernel = self.kernel
        kernel.losers, kernel.plies, kernel.complete = kernel.out, 0, False
        return kernel.evaluate(wanted)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _keep_estimate(self, node: cython.int) -> cython.void:
        seat: cython.int
        kernel: Kernel = self.kernel
        for seat in range(kernel.seats):
            self.tree.pool.estimate[3 * node + seat] = kernel.values[seat]
            self.tree.pool.value[3 * node + seat] = kernel.values[seat]

    @cython.cfunc
    @cython.exceptval(check=False)
    def _append(self, node: cython.int, count: cython.int, ranked: cython.bint) -> cython.void:
        """Give a node those of the kernel's listed moves that it lacks.

        Moves are first tried in their order, so a `ranked` list replaces the untried ones.
        """
        index: cython.int
        tree: Tree = self.tree
        kernel: Kernel = self.kernel
        if ranked:
            tree.pool.count[node] = tree.pool.tried[node]
        tree.reopen(node)
        known: cython.int = tree.pool.count[node]
        for index in range(known):
            self.listed[tree.pool.move[tree.pool.first[node] + index]] = 1
        for index in range(count):
            if not self.listed[kernel.moves[index]]:
                tree.add_edge(node, kernel.moves[index], kernel.priors[index] if ranked else 0.001)
        for index in range(known):
            self.listed[tree.pool.move[tree.pool.first[node] + index]] = 0
