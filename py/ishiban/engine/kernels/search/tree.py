"""The search's memory: a fixed pool of nodes, found by position, and of the edges between them."""

from __future__ import annotations

import cython

if cython.compiled:
    from cython.cimports.libc.stdlib import free, malloc
else:  # compiled, these come from tree.pxd
    SEATS = 7
    """The bits of a status that hold the seats proven lost."""
    SETTLED = 8
    """The bit of a status that says that the other seats share the point."""
    PARTIAL, DRY, COMPLETE = 0, 1, 2
    """A node's list of moves: the kernel has more, it offers no more, or no other matters."""

    class PoolOfLists:
        def __init__(self, nodes: int, edges: int) -> None:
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
        if cython.compiled:
            # Unlike an object, this is not cleared, so a small search leaves most of it unmapped.
            self.pool = cython.cast("Pool *", malloc(cython.sizeof(self.pool[0])))
            if not self.pool:
                raise MemoryError
        else:
            self.slots = [0] * (_SLOT_MASK + 1)
            self.pool = PoolOfLists(nodes + nodes // _SPARE_SHARE, edges + edges // _SPARE_SHARE)
        self.nodes = self.edges = 0
        self.add_node(0)

    def __dealloc__(self) -> None:
        if cython.compiled:
            free(self.pool)

    @cython.exceptval(check=False)
    def clear(self) -> cython.void:
        node: cython.int
        slot: cython.int
        for node in range(1, self.nodes):
            slot = self.pool.key[node] & _SLOT_MASK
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
        while self.slots[slot] and self.pool.key[self.slots[slot]] != key:
            slot = (slot + 1) & _SLOT_MASK
        return self.slots[slot]

    @cython.exceptval(check=False)
    def add_node(self, key: cython.ulonglong) -> cython.int:
        seat: cython.int
        node: cython.int = self.nodes
        self.nodes += 1
        self.pool.key[node] = key
        self.pool.first[node] = self.edges
        self.pool.visits[node] = self.pool.count[node] = self.pool.tried[node] = 0
        self.pool.plies[node] = self.pool.omitted_plies[node] = self.pool.status[node] = 0
        self.pool.listing[node] = PARTIAL
        for seat in range(3):
            self.pool.estimate[3 * node + seat] = self.pool.value[3 * node + seat] = 0
        self._index(node)
        return node

    @cython.exceptval(check=False)
    def reopen(self, node: cython.int) -> cython.void:
        """Move a node's edges to the end of the pool, where more can follow them."""
        index: cython.int
        if self.pool.first[node] + self.pool.count[node] == self.edges:
            return
        for index in range(self.pool.count[node]):
            self._copy_edge(self.pool.first[node] + index, self.edges + index)
        self.pool.first[node] = self.edges
        self.edges += self.pool.count[node]

    @cython.exceptval(check=False)
    def add_edge(self, node: cython.int, move: cython.int, prior: cython.float) -> cython.void:
        """Give one more move to the node that was last added or reopened."""
        edge: cython.int = self.edges
        self.edges += 1
        self.pool.count[node] += 1
        self.pool.move[edge] = move
        self.pool.prior[edge] = prior
        self.pool.edge_visits[edge] = self.pool.child[edge] = 0
        self.pool.edge_plies[edge] = self.pool.edge_status[edge] = 0
        self.pool.edge_value[3 * edge] = self.pool.edge_value[3 * edge + 1] = 0
        self.pool.edge_value[3 * edge + 2] = 0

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
        least: cython.int = 2 + 16 * (self.pool.visits[root] // node_room)
        nodes: cython.int = 2
        edges: cython.int = 0
        promised: cython.int = self.pool.count[root]
        node: cython.int = 1
        self.clear()
        self._copy_node(root, spare + 1)
        while node < nodes:
            for index in range(self.pool.count[spare + node]):
                edge = self.edge_limit + edges + index
                self._copy_edge(self.pool.first[spare + node] + index, edge)
                child = self.pool.child[edge]
                self.pool.child[edge] = 0
                if not child or self.pool.edge_visits[edge] < least:
                    continue
                fits: cython.bint = (
                    nodes < node_room and promised + self.pool.count[child] <= edge_room
                )
                if self.pool.first[child] >= 0 and fits:
                    self._copy_node(child, spare + nodes)
                    self.pool.first[child] = -nodes
                    promised += self.pool.count[child]
                    nodes += 1
                self.pool.child[edge] = max(0, -self.pool.first[child])
            self.pool.first[spare + node] = edges
            edges += self.pool.count[spare + node]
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
        slot: cython.int = self.pool.key[node] & _SLOT_MASK
        while self.slots[slot]:
            slot = (slot + 1) & _SLOT_MASK
        self.slots[slot] = node

    @cython.exceptval(check=False)
    def _copy_node(self, source: cython.int, target: cython.int) -> cython.void:
        seat: cython.int
        self.pool.key[target] = self.pool.key[source]
        self.pool.first[target] = self.pool.first[source]
        self.pool.visits[target] = self.pool.visits[source]
        self.pool.count[target] = self.pool.count[source]
        self.pool.tried[target] = self.pool.tried[source]
        self.pool.plies[target] = self.pool.plies[source]
        self.pool.omitted_plies[target] = self.pool.omitted_plies[source]
        self.pool.status[target] = self.pool.status[source]
        self.pool.listing[target] = self.pool.listing[source]
        for seat in range(3):
            self.pool.estimate[3 * target + seat] = self.pool.estimate[3 * source + seat]
            self.pool.value[3 * target + seat] = self.pool.value[3 * source + seat]

    @cython.exceptval(check=False)
    def _copy_edge(self, source: cython.int, target: cython.int) -> cython.void:
        seat: cython.int
        self.pool.move[target] = self.pool.move[source]
        self.pool.edge_plies[target] = self.pool.edge_plies[source]
        self.pool.edge_status[target] = self.pool.edge_status[source]
        self.pool.prior[target] = self.pool.prior[source]
        self.pool.edge_visits[target] = self.pool.edge_visits[source]
        self.pool.child[target] = self.pool.child[source]
        for seat in range(3):
            self.pool.edge_value[3 * target + seat] = self.pool.edge_value[3 * source + seat]
