"""The shortest forced win, the longest defence, and the line that they make together."""

from collections.abc import Generator, Iterator, Sequence

from ishiban.engine.kernels.search.kernel import Kernel
from ishiban.engine.kernels.search.prover import Prover
from ishiban.engine.messages import Answer, Line, Proof, Request

STEP = 400
"""The work between two looks at the clock: about this many microseconds."""


class Deepening:
    """Search one ply deeper at a time. The fields say what is known whenever it is stopped."""

    def __init__(self, prover: Prover, kernel: Kernel, attackers: Sequence[int]) -> None:
        prover.reset(kernel)
        self._prover = prover
        self._kernel = kernel
        self._attackers = attackers
        self.cleared = 0
        self.proof: Proof | None = None
        self.line: list[int] = []
        """Best play if there is a proof; before that, the defence that is known to last longest."""

    def search(self, deepest: int) -> Iterator[None]:
        best: dict[int, list[int]] = {}
        for plies in range(1, deepest + 1):
            for attacker in self._attackers:
                wins, move = yield from self._ask([], attacker, plies)
                if move is not None:
                    self.line = best[attacker] = [move]
                if wins:
                    losers = tuple(seat for seat in range(self._kernel.seats) if seat != attacker)
                    self.proof = Proof(attacker, losers, plies)
                    self.line = best.get(attacker) or self._kernel.legal_moves()[:1]
                    return
            self.cleared = plies

    def complete_line(self) -> Iterator[None]:
        """Extend a proof's line: the winner keeps to the bound, and the others hold out to it."""
        if self.proof is None or self.proof.winner is None:
            return
        winner = self.proof.winner
        for left in range(self.proof.plies - len(self.line), 0, -1):
            seat, legal = self._kernel.after(self.line)
            _, move = yield from self._ask(self.line, winner, left - (seat != winner))
            self.line.append(legal[0] if move is None else move)

    def _ask(
        self, prefix: list[int], attacker: int, plies: int
    ) -> Generator[None, None, tuple[bool, int | None]]:
        self._prover.ask(prefix, attacker, plies)
        while (result := self._prover.run(STEP)) is None:
            yield
        return result


class Exact:
    """The work on a request with `within`."""

    def __init__(self, request: Request, prover: Prover, kernel: Kernel, nodes: int | None) -> None:
        live = [seat for seat in range(kernel.seats) if not kernel.out >> seat & 1]
        attackers = live if request.attacker is None else [request.attacker]
        self._request = request
        self._prover = prover
        self._kernel = kernel
        self._limit = nodes
        self._deepening = Deepening(prover, kernel, attackers)

    def steps(self) -> Iterator[None]:
        for _ in self._deepening.search(self._request.within or 0):
            if self._limit is not None and self._prover.nodes >= self._limit:
                return
            yield
        yield from self._deepening.complete_line()

    def answer(self, final: bool) -> Answer:
        """Without a proof the move is a defence that holds; failing that, the kernel's guess."""
        known, kernel = self._deepening, self._kernel
        moves, chances = known.line, tuple(kernel.judge()[1]) if final else ()
        if known.proof:
            chances = tuple(float(seat == known.proof.winner) for seat in range(kernel.seats))
        elif final and (not moves or known.cleared < 2):
            moves = [*kernel.judge()[0], *moves, *kernel.legal_moves()][:1]
        return Answer(
            self._request.number,
            final,
            moves[0] if moves else None,
            (Line(tuple(moves), chances, 0, known.proof),) if moves and chances else (),
            chances,
            known.proof,
            self._prover.nodes,
            known.cleared / (self._request.within or 1),
            known.cleared,
        )
