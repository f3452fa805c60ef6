"""The positions that a search has met, each once under symmetry, in arrays that can be saved."""

from __future__ import annotations

import random
from pathlib import Path
from typing import Any

import cython
import numpy as np

from ishiban.games.hexagon import hexagon

if not cython.compiled:
    from tools.solve.board import lowest

    Hashes = list[int]
else:
    Hashes = cython.typedef(cython.ulonglong[12])

NODE = np.dtype(
    [
        *[("mover", "u8"), ("other", "u8"), ("key", "u8"), ("remaining", "f4"), ("size", "f4")],
        *[("work", "i4"), ("first_edge", "i4"), ("edges", "u1"), ("attacking", "u1")],
    ]
)
EDGE = np.dtype([("child", "i4"), ("guess", "f4"), ("move", "u1")])


@cython.final
@cython.cclass
class Graph:
    """Node 0 stands for none. An edge has a `guess` at its proof's size until it has a `child`."""

    if not cython.compiled:
        nodes: Any
        edges: Any
        _slots: Any
        _codes: list[list[list[int]]]

    def __init__(self, side: int, capacity_bits: int) -> None:
        self.nodes = np.zeros(1 << capacity_bits, NODE)
        self.edges = np.zeros(14 << capacity_bits, EDGE)
        self._slots = np.zeros(2 << capacity_bits, np.int32)
        self.clear()
        chance = random.Random(0)
        for player in range(2):
            codes = [chance.getrandbits(64) for _ in range(64)]
            for turn, images in enumerate(hexagon(side).symmetries()):
                for cell, image in enumerate(images):
                    self._codes[player][cell][turn] = codes[image]

    def clear(self) -> None:
        np.asarray(self._slots).fill(0)
        self.node_count = 1
        self.edge_count = 0

    def table(self) -> Any:
        """Return the nodes in use, as a NumPy view."""
        return np.asarray(self.nodes).view(NODE)[: self.node_count]

    def save(self, path: Path) -> None:
        """Replace the file in one step, so that an interruption leaves the last one whole."""
        draft = path.with_suffix(".draft.npz")
        edges = np.asarray(self.edges).view(EDGE)[: self.edge_count]
        np.savez(draft, nodes=self.table(), edges=edges)
        draft.replace(path)

    def restore(self, path: Path) -> None:
        self.clear()
        with np.load(path) as saved:
            nodes, edges = saved["nodes"], saved["edges"]
        if len(nodes) > self.nodes.shape[0] or len(edges) > self.edges.shape[0]:
            raise MemoryError(f"{path.name} needs a larger graph")
        np.asarray(self.nodes).view(NODE)[: len(nodes)] = nodes
        np.asarray(self.edges).view(EDGE)[: len(edges)] = edges
        self.node_count, self.edge_count = len(nodes), len(edges)
        node: cython.int
        for node in range(1, self.node_count):
            self._slots[self._slot(self.nodes[node].key)] = node

    def _key(
        self, mover: cython.ulonglong, other: cython.ulonglong, attacking: cython.bint
    ) -> cython.ulonglong:
        hashes: Hashes = cython.declare(Hashes)
        player: cython.int
        turn: cython.int
        for turn in range(12):
            hashes[turn] = attacking
        for player in range(2):
            stones: cython.ulonglong = other if player else mover
            while stones:
                cell: cython.int = lowest(stones)
                stones &= stones - 1
                for turn in range(12):
                    hashes[turn] ^= self._codes[player][cell][turn]
        key: cython.ulonglong = hashes[0]
        for turn in range(12):
            key = min(key, hashes[turn])
        return key

    def _slot(self, key: cython.ulonglong) -> cython.int:
        mask: cython.int = self._slots.shape[0] - 1
        slot: cython.int = key & mask
        while self._slots[slot] and self.nodes[self._slots[slot]].key != key:
            slot = (slot + 1) & mask
        return slot

    def find(
        self, mover: cython.ulonglong, other: cython.ulonglong, attacking: cython.bint
    ) -> cython.int:
        node: cython.int = self._slots[self._slot(self._key(mover, other, attacking))]
        return node

    def add(
        self, mover: cython.ulonglong, other: cython.ulonglong, attacking: cython.bint
    ) -> cython.int:
        """Return the position's node. A new one has no `work` done."""
        key: cython.ulonglong = self._key(mover, other, attacking)
        slot: cython.int = self._slot(key)
        node: cython.int = self._slots[slot]
        if not node:
            node = self._slots[slot] = self.node_count
            self.node_count += 1
            self.nodes[node].mover = mover
            self.nodes[node].other = other
            self.nodes[node].attacking = attacking
            self.nodes[node].key = key
            self.nodes[node].work = 0
        return node

    def full(self) -> cython.bint:
        spare_nodes: cython.int = self.nodes.shape[0] - self.node_count
        spare_edges: cython.int = self.edges.shape[0] - self.edge_count
        return spare_nodes < 2 or spare_edges < 64
