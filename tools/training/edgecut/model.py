"""The evaluation of `kernels/edgecut/learned.py` in PyTorch. The kernel solves the circuits."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from ishiban.engine.edgecut import new_board
from ishiban.engine.kernels.edgecut.learned import SHAPES, Learned
from ishiban.engine.kernels.edgecut.tactics import Tactics
from ishiban.games.edgecut import Edgecut
from tools.toolchain.compiler import build_native
from tools.training.edgecut.samples import Sample, samples_of
from tools.training.subject import Record

_LINK_MIDDLE, _LINK_LAST, _SWAP_FIRST, _SWAP_LAST, _INTEREST, _CONTEXT = range(4, 10)
_FIRST, _SECOND, _THIRD, _HEADS, _POOLING, _VERDICT = range(10, 16)
_SIZES = [(inputs + 1) * outputs for inputs, outputs, _ in SHAPES]
_SPOTS, _MOST_LINKS, _LISTED, _SLOTS = 1296, 5000, 48, 60
_VALUE_WEIGHT, _GUESS_WEIGHT = 12.0, 0.15
_TINY, _NEVER = 1e-6, -1e4


@cache
def _probe() -> Any:
    build_native(Path(__file__).with_name("probe.py"))
    return import_module("tools.training.edgecut.probe")


@cache
def _judge(game: Edgecut) -> Learned:
    return Learned(Tactics(new_board(game)), [0.0] * sum(_SIZES))


class _Solved(torch.autograd.Function):  # type: ignore[misc]
    """Voltages as a function of conductances. The matrix is symmetric, so one more solve, with
    the gradient fed in as currents, gives the gradient for every link."""

    @staticmethod
    def forward(context: Any, conductances: Tensor, voltages: Tensor, *wiring: Any) -> Tensor:
        context.kept = conductances.detach(), voltages, *wiring
        return voltages.clone()

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        conductances, voltages, seen, tails, heads = context.kept
        echo = torch.zeros_like(voltages)
        _probe().respond(seen, conductances.numpy(), gradient.contiguous().numpy(), echo.numpy())
        return -_drops(voltages, tails, heads) * _drops(echo, tails, heads), None, None, None, None


class Judged(NamedTuple):
    """The first four have a column for each of a position's slots."""

    scores: Tensor
    guesses: Tensor
    policy: Tensor
    stands_for: Tensor
    odds: Tensor


class Model:
    def __init__(self, stored: bytes | None, seed: int) -> None:
        """With new weights every output is zero, so the value is nearly the baseline's."""
        noise, layers = np.random.default_rng(seed), []
        for inputs, outputs, _ in SHAPES:
            layers.append(
                noise.normal(0, (outputs > 8) / (inputs + 1) ** 0.5, (inputs + 1, outputs))
            )
        flat = np.frombuffer(stored, "<f2") if stored else np.concatenate(layers, axis=None)
        if len(flat) != sum(_SIZES):
            raise ValueError(f"{len(flat)} weights do not fit the network")
        self.parameters: list[Tensor] = [
            part.view(layer.shape).clone().requires_grad_()
            for part, layer in zip(torch.tensor(flat).float().split(_SIZES), layers, strict=True)
        ]

    def export(self) -> bytes:
        layers = [layer.detach().numpy() for layer in self.parameters]
        return bytes(np.concatenate(layers, axis=None).astype("<f2").tobytes())

    def samples(self, record: Record) -> list[Sample]:
        return samples_of(record)

    def losses(self, batch: Sequence[Sample]) -> dict[str, Tensor]:
        """The cheap guess that picks the shortlist learns the policy too."""
        scores, guesses, policy, stands_for, odds = self.judge(batch)
        open_ = stands_for[:, 0]
        chances = torch.tensor([sample.chance for sample in batch])
        value = binary_cross_entropy_with_logits(odds, chances, open_, reduction="sum")
        counts = stands_for.log().clamp(min=_NEVER)

        def surprise(logits: Tensor) -> Tensor:
            return -(policy * (logits + counts).log_softmax(1)).sum() / policy.sum().clamp(min=1)

        return {
            "policy": surprise(scores),
            "guess": _GUESS_WEIGHT * surprise(2 * guesses.log()),
            "value": _VALUE_WEIGHT * value / open_.sum().clamp(min=1),
        }

    def judge(self, batch: Sequence[Sample]) -> Judged:
        size = len(batch)
        seen = [(_judge(s.game), s.stones, s.side, s.policy) for s in batch]
        conductances, diagonal, tails, heads, circuits = self._wire(seen)
        interest = self.parameters[_INTEREST][0].exp()
        voltages, gaps = torch.empty(size * _SPOTS), torch.zeros(size * 10)
        slots, spots = (torch.empty(size * _SLOTS * n, dtype=torch.int32) for n in (1, 24))
        stones, targets = (torch.empty(size * _SLOTS * n) for n in (76, 2))
        count = _probe().read(
            seen,
            conductances.detach().numpy(),
            interest.detach().numpy(),
            len(tails),
            *(array.numpy() for array in (voltages, gaps, slots, spots, stones, targets)),
        )
        slots, stones = slots[:count].long(), stones.view(-1, 76)[:count]
        spots, owners = spots.view(-1, 2, 12)[:count].permute(1, 2, 0).long().contiguous()
        places = slots // _SLOTS

        def spread(values: Tensor) -> Tensor:
            empty = torch.zeros(size * _SLOTS, *values.shape[1:])
            return empty.index_copy(0, slots, values).unflatten(0, (size, _SLOTS))

        voltages = _Solved.apply(conductances, voltages, seen, tails, heads)
        drops = _drops(voltages, tails, heads)
        currents = conductances * drops
        powers = currents * drops
        totals = torch.full([2 * size], _TINY).index_add(0, circuits, powers)
        colours = (2 * places + owners.clamp(max=1)).ravel()
        shares = (1 / totals).gather(0, colours).view(12, -1)

        def around(by_link: Tensor, near: int = 12) -> Tensor:
            sums = torch.zeros(size * _SPOTS).index_add_(0, tails, by_link)
            sums = sums.index_add_(0, heads, by_link).gather(0, spots[:near].ravel())
            return sums.view(near, -1) * shares[:near]

        heat, diagonal_heat = around(powers, 2), around(powers * diagonal)
        flow, straight_heat = around(currents.abs()) / 2, (heat - diagonal_heat[:2]).abs()
        guesses = interest[:6] @ torch.cat([diagonal_heat[:2], straight_heat, flow[:2] ** 2])
        guesses = guesses * (1 + (interest[6] - 1) * stones[:, 64])

        totals = totals.view(size, 2)
        heat = spread(heat.sum(0))[:, :_LISTED]
        peak = heat.amax(1).clamp(min=1e-4)
        balance = (totals[:, 0] / totals[:, 1]).log()
        lead = 2 * balance / (1 + balance.abs() / 2)
        measures = [lead, lead.abs(), peak.log() / 2 + 1, peak.sqrt(), totals.log().mean(1)]
        context = torch.cat([gaps.view(size, 10), torch.stack(measures, 1)], 1)
        features = _describe_moves(
            voltages.gather(0, spots.ravel()).view(12, -1),
            diagonal_heat,
            straight_heat,
            flow,
            owners,
            (2 * peak.rsqrt()).gather(0, places),
            totals.rsqrt().index_select(0, places).T,
        )
        hidden = self._run(_FIRST, features.T) + self._run(_CONTEXT, context).index_select(
            0, places
        )
        hidden = hidden + self._run(_SWAP_LAST, self._run(_SWAP_FIRST, stones).relu_())
        hidden = self._run(_THIRD, self._run(_SECOND, hidden.relu_()).relu_()).relu_()
        scores, urgencies, worths, gains = spread(self._run(_HEADS, hidden)).unbind(2)
        policy, stands_for = spread(targets.view(-1, 2)[:count]).unbind(2)

        hidden = spread(hidden)[:, :_LISTED]
        weights = torch.stack([scores.detach(), urgencies], 1) + _NEVER * (stands_for == 0)[:, None]
        weights = weights[..., :_LISTED].softmax(2)
        summary = torch.cat([context, (weights @ hidden).flatten(1), hidden.max(1).values], 1)
        offset, gain = self._run(_VERDICT, self._run(_POOLING, summary).relu_()).unbind(1)
        local = heat * (worths[:, :_LISTED] + weights[:, 1] * gains[:, :_LISTED])
        odds = offset + local.sum(1) + (2 + gain) * balance
        return Judged(scores, spread(guesses) + _TINY, policy, stands_for, odds)

    def _wire(self, seen: list[Any]) -> tuple[Tensor, ...]:
        """Return each link's conductance, whether it is diagonal, its two spots and its circuit."""
        *links, keys = np.empty((5, len(seen) * _MOST_LINKS), np.int32)
        count, distinct = _probe().list_links(seen, *links, keys, np.zeros(1 << 20, np.int32))
        tails, heads, numbers, circuits = (torch.from_numpy(part[:count]).long() for part in links)
        order = np.argsort(keys[:distinct])
        keys, ranks = keys[order], np.empty_like(order)
        ranks[order] = np.arange(distinct)
        bits = np.unpackbits(keys.astype("<i4").view(np.uint8).reshape(-1, 4), 1, 27, "little")
        kinds = torch.from_numpy(bits).float().split(np.bincount(keys >> 27, minlength=4).tolist())
        hidden = torch.cat([self._run(kind, part) for kind, part in enumerate(kinds)])
        change = self._run(_LINK_LAST, self._run(_LINK_MIDDLE, hidden.relu_()).relu_())
        diagonal = torch.from_numpy(keys >> 28).float()
        known = (3.5 * change * (9 + change**2).rsqrt()).exp() * (8 - 7 * diagonal[:, None])
        numbers = torch.from_numpy(ranks).gather(0, numbers)
        conductances = known.ravel().gather(0, 2 * numbers + (circuits & 1))
        return conductances, diagonal.gather(0, numbers), tails, heads, circuits

    def _run(self, layer: int, features: Tensor) -> Tensor:
        return torch.addmm(self.parameters[layer][-1], features, self.parameters[layer][:-1])


def _drops(voltages: Tensor, tails: Tensor, heads: Tensor) -> Tensor:
    return voltages.gather(0, tails) - voltages.gather(0, heads)


def _describe_moves(
    voltages: Tensor,
    diagonal_heat: Tensor,
    straight_heat: Tensor,
    flow: Tensor,
    owners: Tensor,
    unit: Tensor,
    scales: Tensor,
) -> Tensor:
    """Arrays have a row for each spot or feature, and a column for each candidate."""
    warmth, flow = unit * (diagonal_heat + _TINY).sqrt(), flow * (unit / 2)
    spots, stones = [], []
    for end, landing in enumerate((slice(5, 8), slice(0, 3))):
        friends, scale = (owners[2:] == end).float(), unit * scales[end]
        rises = friends * (voltages[2:] - voltages[end])
        spots += [_tamed(rises.abs() * scale), friends * warmth[2:], friends * flow[2:]]
        near, strangers = voltages[2:][landing], 9 - 9 * friends[landing]
        joined = ((near - strangers).amax(0) - (near + strangers).amin(0)).relu()
        span = rises.amax(0).relu() + (-rises.amin(0)).relu()
        stones += [warmth[end], unit * (straight_heat[end] + _TINY).sqrt(), flow[end]]
        stones += [(2 * voltages[end] - 1).abs(), _tamed(span * scale)]
        stones += [_tamed(joined * scale), 2 * joined]
    return torch.cat([*spots, torch.stack(stones)])


def _tamed(sizes: Tensor) -> Tensor:
    return 4 - 16 / (4 + sizes)
