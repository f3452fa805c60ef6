"""The positions that a search has met, in arrays that can be thinned out and saved."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import cython
import numpy as np

NODE = np.dtype(
    [
        *[("key", "u8"), ("attacker", "u8"), ("defender", "u8"), ("listed", "u8")],
        *[("estimate", "f4"), ("value", "f4"), ("refuted", "f4")],
        *[("visits", "i4"), ("first_edge", "i4")],
        *[("edges", "u1"), ("complete", "u1"), ("move", "u1")],
        *[("turn", "u1"), ("defending", "u1"), ("calm", "u1")],
    ]
)
EDGE = np.dtype([("prior", "f4"), ("value", "f4"), ("visits", "i4"), ("move", "u1")])


@cython.final
@cython.cclass
class Graph:
    """Node 0 stands for none. An edge finds its child by key, so any node may be forgotten."""

    if not cython.compiled:
        nodes: Any
        edges: Any
        _slots: Any

    def __init__(self, capacity_bits: int) -> None:
        self.nodes = np.zeros(1 << capacity_bits, NODE)
        self.edges = np.zeros(12 << capacity_bits, EDGE)
        self._slots = np.zeros(2 << capacity_bits, np.int32)
        self.node_count = 1
        self.edge_count = 0

    def table(self) -> Any:
        """Return the nodes in use, as a NumPy view."""
        return np.asarray(self.nodes).view(NODE)[1 : self.node_count]

    def visits(self, node: cython.int) -> dict[int, int]:
        """Return the visits of a node's moves that are not refuted."""
        first: cython.int = self.nodes[node].first_edge
        edges = np.asarray(self.edges).view(EDGE)[first : first + self.nodes[node].edges]
        return dict(edges[["move", "visits"]].tolist())

    def thin_out(self) -> None:
        """Keep the most visited nodes, in a third of the room. A proof counts as more visits."""
        nodes = self.table()
        worth = np.minimum(nodes["visits"], 4096) * np.where(nodes["value"] > 1, 64, 1)
        least = 2
        while True:
            kept = worth >= least
            few = 3 * np.count_nonzero(kept) <= self.nodes.shape[0]
            if few and 3 * nodes["edges"][kept].sum() <= self.edges.shape[0]:
                break
            least *= 2
        self._adopt(*self._packed(nodes[kept]))

    def save(self, path: Path, method: str) -> None:
        """Replace the file in one step, so that an interruption leaves the last one whole."""
        draft = path.with_suffix(".draft.npz")
        nodes, edges = self._packed(self.table()[self.table()["visits"] > 1])
        np.savez(draft, nodes=nodes, edges=edges, method=method)
        draft.replace(path)

    def restore(self, path: Path, method: str) -> None:
        """Of a search that was saved under another method, only the proofs still hold."""
        with np.load(path) as saved:
            nodes, edges = saved["nodes"], saved["edges"]
            if str(saved["method"]) != method:
                nodes, edges = nodes[nodes["value"] > 1], edges[:0]
        if len(nodes) >= self.nodes.shape[0] or len(edges) > self.edges.shape[0]:
            raise MemoryError(f"{path.name} needs a larger graph")
        self._adopt(nodes, edges)

    def _packed(self, nodes: Any) -> tuple[Any, Any]:
        """Gather the edges of some copied nodes, and point the nodes at them."""
        counts = nodes["edges"].astype(np.int32)
        starts = np.cumsum(counts, dtype=np.int32) - counts
        sources = np.repeat(nodes["first_edge"] - starts, counts)
        sources += np.arange(len(sources), dtype=np.int32)
        nodes["first_edge"] = starts
        return nodes, np.asarray(self.edges).view(EDGE).take(sources)

    def _adopt(self, nodes: Any, edges: Any) -> None:
        self.node_count, self.edge_count = 1 + len(nodes), len(edges)
        self.table()[:] = nodes
        np.asarray(self.edges).view(EDGE)[: len(edges)] = edges
        np.asarray(self._slots).fill(0)
        node: cython.int
        for node in range(1, self.node_count):
            self._slots[self._slot(self.nodes[node].key)] = node

    def _slot(self, key: cython.ulonglong) -> cython.int:
        mask: cython.int = self._slots.shape[0] - 1
        slot: cython.int = key & mask
        while self._slots[slot] and self.nodes[self._slots[slot]].key != key:
            slot = (slot + 1) & mask
        return slot

    def find(self, key: cython.ulonglong) -> cython.int:
        node: cython.int = self._slots[self._slot(key)]
        return node

    def add(self, key: cython.ulonglong) -> cython.int:
        """Give a new position a node without edges."""
        node: cython.int = self.node_count
        self.node_count += 1
        self._slots[self._slot(key)] = node
        self.nodes[node].key = key
        self.nodes[node].first_edge = self.edge_count
        self.nodes[node].edges = self.nodes[node].listed = 0
        self.nodes[node].refuted = 0
        self.nodes[node].visits = 1
        return node

    def reopen(self, node: cython.int) -> cython.void:
        """Move a node's edges to the end of the array, where more can follow them."""
        first: cython.int = self.nodes[node].first_edge
        index: cython.int
        for index in range(self.nodes[node].edges):
            self.edges[self.edge_count + index] = self.edges[first + index]
        self.nodes[node].first_edge = self.edge_count
        self.edge_count += self.nodes[node].edges

    def full(self) -> cython.bint:
        """Say whether one more descent might find no room."""
        spare_nodes: cython.int = self.nodes.shape[0] - self.node_count
        spare_edges: cython.int = self.edges.shape[0] - self.edge_count
        return spare_nodes < 2 or spare_edges < 4096
