"""Lends the kernel's circuits to training, a batch at a time.

It reads the kernel's C fields, so it must be compiled: `model` does that.
"""

from __future__ import annotations

from typing import Any

import cython

if not cython.compiled:
    from ishiban.engine.kernels.edgecut.circuit import Circuit
    from ishiban.engine.kernels.edgecut.learned import Learned

    Ints = Any
    Floats = Any
    Moves = list[int]
    Shares = list[float]
else:
    from cython.cimports.ishiban.engine.kernels.edgecut.circuit import Circuit
    from cython.cimports.ishiban.engine.kernels.edgecut.learned import Learned

    Ints = cython.typedef(cython.int[::1])
    Floats = cython.typedef(cython.float[::1])
    Moves = cython.typedef(cython.int[2400])
    Shares = cython.typedef(cython.float[2400])

Seen = list[tuple[Any, bytes, int, Any]]
"""For each position: a judge for its board, the stones, the side on turn and the moves' shares."""


def list_links(
    seen: Seen, tails: Ints, heads: Ints, numbers: Ints, waiting: Ints, keys: Ints, table: Ints
) -> tuple[int, int]:
    """List the links of each mover's circuit (0, 2, …) and each other's; count them and the keys.

    Spots are numbered through the batch. Each link has the number of its key among the distinct
    `keys`. The hash `table` must hold 2²⁰ zeros.
    """
    judge: Learned
    colour: cython.int
    link: cython.int
    side: cython.int
    mixer: cython.ulonglong = 0x9E3779B1
    count: cython.int = 0
    distinct: cython.int = 0
    place: cython.int
    for place, (judge, stones, side, _) in enumerate(seen):
        circuit: Circuit = judge.circuit
        circuit.board.load(stones)
        for colour in range(2):
            circuit.wire(colour)
            for link in range(circuit.first_link[colour], circuit.links):
                key: cython.int = judge.links.mirrored(judge.links.key(colour, link))
                slot: cython.int = key * mixer >> 12 & 0xFFFFF
                while table[slot] and keys[table[slot] - 1] != key:
                    slot = (slot + 1) & 0xFFFFF
                if not table[slot]:
                    keys[distinct] = key
                    distinct += 1
                    table[slot] = distinct
                tails[count] = 1296 * place + circuit.tails[link]
                heads[count] = 1296 * place + circuit.heads[link]
                numbers[count], waiting[count] = table[slot] - 1, 2 * place + (colour != side)
                count += 1
    return count, distinct


def read(
    seen: Seen,
    conductances: Floats,
    interest: Floats,
    seed: cython.int,
    voltages: Floats,
    gaps: Floats,
    slots: Ints,
    spots: Ints,
    features: Floats,
    targets: Floats,
) -> int:
    """Solve the circuits, describe each position's candidates, and count those.

    A position has 60 slots: 48 for the shortlist, 4 for other moves that the search liked, 5 drawn
    from the next 80, and 3 from the rest. A candidate has its slot, 12 spots and then their owners,
    76 features, and two targets: its share of the policy, and how many moves it stands for.
    """
    judge: Learned
    moves: Moves
    shares: Shares
    if not cython.compiled:
        moves, shares = [0] * 2400, [0.0] * 2400
    index: cython.int
    item: cython.int
    side: cython.int
    link: cython.int = 0
    found: cython.int = 0
    place: cython.int
    for place, (judge, stones, side, policy) in enumerate(seen):
        circuit: Circuit = judge.circuit
        circuit.board.load(stones)
        for index in range(2):
            link = _wire(circuit, index, conductances, link)
            circuit.solve(index)
        for index in range(1296):
            voltages[1296 * place + index] = circuit.voltages[index]
        count: cython.int = circuit.board.list_moves(moves)
        if judge.tactics.win_in_one(side) >= 0:
            continue
        if judge.tactics.win_in_one(1 - side) >= 0:
            count = judge.tactics.safe_moves(side, moves, 2400)
        for index in range(7):
            judge.interest[index] = interest[index]
        judge.guess(side, moves, count)
        listed: cython.int = min(count, judge.shortlist)
        near: cython.int = min(count, listed + 80)
        judge.pick_best(moves, count, near)
        judge.pick_best(moves, near, listed)
        judge.count_gaps(side, count)
        for index in range(10):
            gaps[10 * place + index] = judge.summary[index]
        for index in range(count):
            shares[moves[index]] = 0.0
        for index, share in policy:
            shares[index] = share
        liked: cython.int = listed
        for index in range(listed, count):
            if shares[moves[index]] and liked < listed + 4:
                moves[liked], moves[index] = moves[index], moves[liked]
                liked += 1
        near = max(near, liked)
        drawn: cython.int = min(near - liked, 5) + min(count - near, 3) if policy else 0
        for index in range(liked + drawn):
            slot: cython.int = index if index < listed else 48 + index - listed
            move: cython.int = moves[index]
            targets[2 * found + 1] = 1.0
            if index >= liked:
                far: cython.bint = index - liked >= min(near - liked, 5)
                among: cython.int = count - near if far else near - liked
                draws: cython.int = min(among, 3 if far else 5)
                step: cython.int = (seed + place + index * among // draws) % among
                move = moves[(near if far else liked) + step]
                targets[2 * found + 1] = among / (1.0 * draws)
            slots[found], targets[2 * found] = 60 * place + slot, shares[move] * (index < liked)
            judge.swaps.face(side, move)
            judge.swaps.describe()
            for item in range(12):
                spot: cython.int = judge.swaps.spots[item]
                spots[24 * found + item] = 1296 * place + spot
                spots[24 * found + 12 + item] = circuit.owners[spot] ^ side
            for item in range(76):
                features[76 * found + item] = judge.swaps.features[item]
            found += 1
    return found


def respond(seen: Seen, conductances: Floats, currents: Floats, voltages: Floats) -> None:
    """Find the voltages that currents fed into the stones would cause, with every edge earthed."""
    judge: Learned
    colour: cython.int
    node: cython.int
    link: cython.int = 0
    start: cython.int = 0
    for judge, stones, _, _ in seen:
        circuit: Circuit = judge.circuit
        circuit.board.load(stones)
        for colour in range(2):
            link = _wire(circuit, colour, conductances, link)
            circuit._assemble(colour)
            end: cython.int = circuit._row_starts[circuit.board.size]
            for node in range(40, end):
                circuit._currents[node] = currents[start + circuit._node_spots[node]]
            circuit._sweep()
            for node in range(40, end):
                voltages[start + circuit._node_spots[node]] = circuit._solution[node]
        start += 1296


@cython.cfunc
def _wire(circuit: Circuit, colour: cython.int, conductances: Floats, at: cython.int) -> cython.int:
    link: cython.int
    circuit.wire(colour)
    for link in range(circuit.first_link[colour], circuit.links):
        circuit.conductances[link] = conductances[at]
        at += 1
    return at
