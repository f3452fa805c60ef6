"""The search's memory: a fixed pool of nodes, found by position, and of the edges between them."""

from __future__ import annotations

import cython

if not cython.compiled:  # compiled, these come from tree.pxd
    SEATS = 7
    """The bits of a status that hold the seats proven lost."""
    SETTLED = 8
    """The bit of a status that says that the other seats share the point."""
    PARTIAL, DRY, COMPLETE = 0, 1, 2
    """A node's list of moves: the kernel has more, it offers no more, or no other matters."""

MAX_NODES = 120_000
_EDGES_A_NODE = 5.5
_SPARE_SHARE = 8
"""Pruning keeps at most one part in this many, and works in as much room beyond the pool."""
_MARGIN = cython.declare(cython.int, 5000)
"""Edges enough for one node's longest list, twice."""
_SLOT_MASK = cython.declare(cython.int, 262143)


class Tree:
    """Node 0 means none. Values come three to a node or edge, one for each seat.

    An edge holds a copy of its child's value and status, so the child can be forgotten.
    """

    def __init__(self, nodes: int = MAX_NODES) -> None:
        if not 8000 <= nodes <= MAX_NODES:
            raise ValueError(f"a pool has from 8000 to {MAX_NODES} nodes")
        edges = int(nodes * _EDGES_A_NODE)
        self.node_limit = nodes
        self.edge_limit = edges
        if not cython.compiled:
            nodes += nodes // _SPARE_SHARE
            edges += edges // _SPARE_SHARE
            self.slots = [0] * (_SLOT_MASK + 1)
            self.key = [0] * nodes
            self.first = [0] * nodes
            self.visits = [0] * nodes
            self.count = [0] * nodes
            self.tried = [0] * nodes
            """No edge from this one on has been visited or proven."""
            self.plies = [0] * nodes
            self.omitted_plies = [0] * nodes
            """The longest loss among the moves that a complete list leaves out."""
            self.status = [0] * nodes
            self.listing = [0] * nodes
            self.estimate = [0.0] * 3 * nodes
            self.value = [0.0] * 3 * nodes
            self.move = [0] * edges
            self.edge_plies = [0] * edges
            self.edge_status = [0] * edges
            self.prior = [0.0] * edges
            self.edge_visits = [0] * edges
            self.child = [0] * edges
            self.edge_value = [0.0] * 3 * edges
        self.nodes = 1
        self.edges = 0

    @cython.exceptval(check=False)
    def clear(self) -> cython.void:
        node: cython.int
        slot: cython.int
        for node in range(1, self.nodes):
            slot = self.key[node] & _SLOT_MASK
            while self.slots[slot]:
                self.slots[slot] = 0
                slot = (slot + 1) & _SLOT_MASK
        self.nodes = 1
        self.edges = 0

    @cython.exceptval(check=False)
    def is_full(self) -> cython.bint:
        return self.nodes >= self.node_limit or self.edges + _MARGIN > self.edge_limit

    @cython.exceptval(check=False)
    def find(self, key: cython.ulonglong) -> cython.int:
        slot: cython.int = key & _SLOT_MASK
        while self.slots[slot] and self.key[self.slots[slot]] != key:
            slot = (slot + 1) & _SLOT_MASK
        return self.slots[slot]

    @cython.exceptval(check=False)
    def add_node(self, key: cython.ulonglong) -> cython.int:
        seat: cython.int
        node: cython.int = self.nodes
        self.nodes += 1
        self.key[node] = key
        self.first[node] = self.edges
        self.visits[node] = self.count[node] = self.tried[node] = 0
        self.plies[node] = self.omitted_plies[node] = self.status[node] = 0
        self.listing[node] = PARTIAL
        for seat in range(3):
            self.estimate[3 * node + seat] = self.value[3 * node + seat] = 0
        self._index(node)
        return node

    @cython.exceptval(check=False)
    def reopen(self, node: cython.int) -> cython.void:
        """Move a node's edges to the end of the pool, where more can follow them."""
        index: cython.int
        if self.first[node] + self.count[node] == self.edges:
            return
        for index in range(self.count[node]):
            self._copy_edge(self.first[node] + index, self.edges + index)
        self.first[node] = self.edges
        self.edges += self.count[node]

    @cython.exceptval(check=False)
    def add_edge(self, node: cython.int, move: cython.int, prior: cython.float) -> cython.void:
        """Give one more move to the node that was last added or reopened."""
        edge: cython.int = self.edges
        self.edges += 1
        self.count[node] += 1
        self.move[edge] = move
        self.prior[edge] = prior
        self.edge_visits[edge] = self.child[edge] = 0
        self.edge_plies[edge] = self.edge_status[edge] = 0
        self.edge_value[3 * edge] = self.edge_value[3 * edge + 1] = 0
        self.edge_value[3 * edge + 2] = 0

    @cython.exceptval(check=False)
    def prune(self, root: cython.int) -> cython.int:
        """Forget all but the well-visited nodes below the root, and return the root's new number.

        They are copied breadth first into the spare room, and from there to the pool's start.
        A node that has been copied holds its new number, negated, in `first`.
        """
        edge: cython.int
        index: cython.int
        child: cython.int
        spare: cython.int = self.node_limit
        node_room: cython.int = self.node_limit // _SPARE_SHARE
        edge_room: cython.int = self.edge_limit // _SPARE_SHARE
        least: cython.int = 2 + 16 * (self.visits[root] // node_room)
        nodes: cython.int = 2
        edges: cython.int = 0
        promised: cython.int = self.count[root]
        node: cython.int = 1
        self.clear()
        self._copy_node(root, spare + 1)
        while node < nodes:
            for index in range(self.count[spare + node]):
                edge = self.edge_limit + edges + index
                self._copy_edge(self.first[spare + node] + index, edge)
                child = self.child[edge]
                self.child[edge] = 0
                if not child or self.edge_visits[edge] < least:
                    continue
                fits: cython.bint = nodes < node_room and promised + self.count[child] <= edge_room
                if self.first[child] >= 0 and fits:
                    self._copy_node(child, spare + nodes)
                    self.first[child] = -nodes
                    promised += self.count[child]
                    nodes += 1
                self.child[edge] = max(0, -self.first[child])
            self.first[spare + node] = edges
            edges += self.count[spare + node]
            node += 1
        for node in range(1, nodes):
            self._copy_node(spare + node, node)
            self._index(node)
        for edge in range(edges):
            self._copy_edge(self.edge_limit + edge, edge)
        self.nodes = nodes
        self.edges = edges
        return 1

    @cython.exceptval(check=False)
    def _index(self, node: cython.int) -> cython.void:
        slot: cython.int = self.key[node] & _SLOT_MASK
        while self.slots[slot]:
            slot = (slot + 1) & _SLOT_MASK
        self.slots[slot] = node

    @cython.exceptval(check=False)
    def _copy_node(self, source: cython.int, target: cython.int) -> cython.void:
        seat: cython.int
        self.key[target] = self.key[source]
        self.first[target] = self.first[source]
        self.visits[target] = self.visits[source]
        self.count[target] = self.count[source]
        self.tried[target] = self.tried[source]
        self.plies[target] = self.plies[source]
        self.omitted_plies[target] = self.omitted_plies[source]
        self.status[target] = self.status[source]
        self.listing[target] = self.listing[source]
        for seat in range(3):
            self.estimate[3 * target + seat] = self.estimate[3 * source + seat]
            self.value[3 * target + seat] = self.value[3 * source + seat]

    @cython.exceptval(check=False)
    def _copy_edge(self, source: cython.int, target: cython.int) -> cython.void:
        seat: cython.int
        self.move[target] = self.move[source]
        self.edge_plies[target] = self.edge_plies[source]
        self.edge_status[target] = self.edge_status[source]
        self.prior[target] = self.prior[source]
        self.edge_visits[target] = self.edge_visits[source]
        self.child[target] = self.child[source]
        for seat in range(3):
            self.edge_value[3 * target + seat] = self.edge_value[3 * source + seat]
