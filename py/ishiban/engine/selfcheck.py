"""One known search of each game. iOS 16.4 and 16.5 miscompute some wasm SIMD, and say nothing."""

from ishiban.engine.messages import Request
from ishiban.engine.service import Engine

KNOWN = {
    "yavalath": (
        Request(0, "yavalath", moves=(0, 60), nodes=200, book=False, lines=3),
        [(21, 183), (39, 17), (13, 0)],
    ),
    "edgecut": (
        Request(0, "edgecut-8", nodes=60, book=False, lines=3),
        [(50, 20), (60, 19), (64, 16)],
    ),
}
"""A request, and each line's first move and visits. A new network changes these."""


def check(engine: Engine, family: str) -> None:
    """Raise ArithmeticError if this device's search differs from every other's."""
    if family in KNOWN:
        request, expected = KNOWN[family]
        found = [(line.moves[0], line.visits) for line in engine.solve(request).lines]
        if found != expected:
            raise ArithmeticError(f"this device miscomputes {family}: {found}, not {expected}")
