"""How values and proofs climb the tree, for any number of seats."""

from __future__ import annotations

import cython

if not cython.compiled:  # compiled, these come from backup.pxd
    from .kernel import Kernel
    from .tree import COMPLETE, SEATS, SETTLED, Tree


class Backup:
    """A node's value is the mean of its own estimate and of its moves' values, weighted by visits.

    A seat is proven lost at a node if it is lost after every move, or if the mover has a win.
    """

    def __init__(self, tree: Tree, kernel: Kernel) -> None:
        if tree is None or kernel is None or kernel.seat < 0:
            raise ValueError("a search needs a tree, and a kernel with an unfinished game")
        self.tree = tree
        self.kernel = kernel
        self.everyone = (1 << kernel.seats) - 1

    @cython.exceptval(check=False)
    def update(self, node: cython.int) -> cython.void:
        """Work out a node's value and proof from its edges. The kernel stands at the node."""
        edge: cython.int
        status: cython.int
        weight: cython.float
        mover: cython.int = 1 << self.kernel.seat
        won: cython.int = SETTLED | (self.everyone - mover)
        ignored: cython.int = mover & ~self.tree.pool.status[node]
        first: cython.float = self.tree.pool.estimate[3 * node]
        second: cython.float = self.tree.pool.estimate[3 * node + 1]
        third: cython.float = self.tree.pool.estimate[3 * node + 2]
        common: cython.int = SETTLED | SEATS  # what is true of every move
        hopeful: cython.int = -1  # the one status of the moves not proven lost; 0 if they differ
        quickest: cython.int = 0
        longest: cython.int = self.tree.pool.omitted_plies[node]
        for edge in range(
            self.tree.pool.first[node], self.tree.pool.first[node] + self.tree.pool.tried[node]
        ):
            status = self.tree.pool.edge_status[edge]
            common &= status
            longest = max(longest, self.tree.pool.edge_plies[edge])
            if status == won and not 0 < quickest <= self.tree.pool.edge_plies[edge]:
                quickest = self.tree.pool.edge_plies[edge]
            if not status & mover:
                hopeful = status if hopeful < 0 or hopeful == status else 0
            weight = self.tree.pool.edge_visits[edge]
            if status & ignored:
                weight = self.kernel.regret * self.tree.pool.prior[edge]
            first += weight * self.tree.pool.edge_value[3 * edge]
            second += weight * self.tree.pool.edge_value[3 * edge + 1]
            third += weight * self.tree.pool.edge_value[3 * edge + 2]
        if quickest:
            self.prove(node, won, quickest)
        elif (
            self.tree.pool.tried[node] == self.tree.pool.count[node]
            and self.tree.pool.listing[node] == COMPLETE
        ):
            status = hopeful if hopeful > 0 and hopeful & SETTLED else common & SEATS
            if status & ~(self.tree.pool.status[node] | self.kernel.out):
                self.prove(node, status | self.kernel.out, longest)
        weight = first + second + third
        if weight > 0 and not self.tree.pool.status[node] & SETTLED:
            self.tree.pool.value[3 * node] = first / weight
            self.tree.pool.value[3 * node + 1] = second / weight
            self.tree.pool.value[3 * node + 2] = third / weight

    @cython.exceptval(check=False)
    def prove(self, node: cython.int, status: cython.int, plies: cython.int) -> cython.void:
        seat: cython.int
        tree: Tree = self.tree
        tree.pool.status[node] = status | (SETTLED if self.decided(status) else 0)
        tree.pool.plies[node] = plies
        for seat in range(3):
            tree.pool.estimate[3 * node + seat] = tree.pool.value[3 * node + seat] = self._share(
                status, seat
            )

    @cython.exceptval(check=False)
    def prove_edge(
        self, node: cython.int, edge: cython.int, status: cython.int, plies: cython.int
    ) -> cython.void:
        seat: cython.int
        tree: Tree = self.tree
        if tree.pool.edge_status[edge] & SETTLED and tree.pool.edge_plies[edge] <= plies:
            return
        tree.pool.edge_status[edge] = status | (SETTLED if self.decided(status) else 0)
        tree.pool.edge_plies[edge] = plies
        tree.pool.tried[node] = max(tree.pool.tried[node], edge - tree.pool.first[node] + 1)
        for seat in range(3):
            tree.pool.edge_value[3 * edge + seat] = self._share(status, seat)

    @cython.exceptval(check=False)
    def decided(self, losers: cython.int) -> cython.bint:
        left: cython.int = self.everyone & ~losers
        return left & (left - 1) == 0

    @cython.exceptval(check=False)
    def _share(self, losers: cython.int, seat: cython.int) -> cython.float:
        left: cython.int = self.everyone & ~losers
        return 1.0 / ((left & 1) + (left >> 1 & 1) + (left >> 2)) if left >> seat & 1 else 0.0
