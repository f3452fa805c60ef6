"""Middle-game positions in which, by the engine's judgement, one idea is far the best."""

from collections.abc import Iterator
from typing import NamedTuple

from ishiban.engine.messages import Line, Request
from ishiban.engine.service import Engine
from ishiban.games.edgecut import Edgecut
from ishiban.study.teaching.strategy import ALIKE, NODES, Moves

MARGIN = 0.25
CONFIRMING_NODES = 10 * NODES
_GLANCES = (40, 0.17), (300, 0.22)
"""The nodes of the short searches that pick candidates, and the margins that they must show."""
_LEAST_CHANCE = 0.45
_LINES, _SIEVE_NODES, _RIVALS = 40, 60, 3
"""So many likely moves get a short search each, and the best few a full one."""
_PLIES_APART = 6


class Idea(NamedTuple):
    """Chances are those of the player on turn."""

    answers: Moves
    line: Moves
    chance: float
    """That of the lesser answer."""
    rival: Moves
    """The best line that begins with another move."""
    rival_chance: float


class Judge:
    def __init__(self, engine: Engine, game: Edgecut) -> None:
        self._engine, self._game = engine, game

    def ideas_in(self, moves: Moves, first: int) -> Iterator[tuple[Moves, Idea]]:
        """Yield a game's problems. An idea that both players overlook for a while counts once."""
        seen, ready = set[int](), first
        for ply in range(len(moves)):
            if ply < ready:
                continue
            for nodes, margin in _GLANCES:
                idea, _ = self._stood_out(moves[:ply], nodes, margin, _RIVALS)
                cells = {*self._game.cells_of(idea[0].moves[0])} if idea else seen
                if not idea or cells & seen:
                    break
            else:
                seen |= cells
                if confirmed := self.confirmed(moves[:ply]):
                    ready = ply + _PLIES_APART
                    yield moves[:ply], confirmed

    def confirmed(self, moves: Moves) -> Idea | None:
        """The idea must stand out at both depths, and beside its rivals' own searches.

        A search spends little on a move that it thinks poor, and may miss a good one that way.
        """
        seat, rivals, found = len(moves) % 2, dict[int, Line](), set[int]()
        for nodes in NODES, CONFIRMING_NODES:
            idea, others = self._stood_out(moves, nodes, MARGIN, _LINES)
            answers = tuple(line.moves[0] for line in idea)
            if not idea or (found and not found & {*answers}):
                return None
            likely = [line.moves[0] for line in others]
            sifted = [] if found else [self._after(moves, move, _SIEVE_NODES) for move in likely]
            sifted.sort(key=lambda line: -line.chances[seat])
            found = {answers[0]}
            for move in (*likely[:_RIVALS], *(line.moves[0] for line in sifted[:_RIVALS])):
                rivals[move] = rivals.get(move) or self._after(moves, move, NODES)
            standing = [line for move, line in rivals.items() if move not in answers]
            rival = max(others[0], *standing, key=lambda line: line.chances[seat])
            if idea[-1].chances[seat] - rival.chances[seat] < MARGIN:
                return None
        rival_line = rivals[rival.moves[0]].moves
        return Idea(answers, idea[0].moves, idea[-1].chances[seat], rival_line, rival.chances[seat])

    def _after(self, moves: Moves, move: int, nodes: int) -> Line:
        reply = self._lines((*moves, move), nodes, 1)[0]
        return Line((move, *reply.moves), reply.chances)

    def _stood_out(
        self, moves: Moves, nodes: int, margin: float, count: int
    ) -> tuple[list[Line], list[Line]]:
        """Return the lines of the one idea and the others, or nothing.

        An idea is one swap, or two in one 2×2 block. A position whose two best choices involve a
        proof belongs among the exact puzzles.
        """
        lines, seat = self._lines(moves, nodes, count), len(moves) % 2
        best = lines[0].chances[seat]
        idea = [line for line in lines[:2] if line.chances[seat] >= best - ALIKE / 100]
        others = lines[len(idea) :]
        if best < _LEAST_CHANCE or not others or lines[0].proof or others[0].proof:
            return [], []
        cells = {cell for line in idea for cell in self._game.cells_of(line.moves[0])}
        together = set.intersection(*map(self._game.blocks_at, cells))
        clear = idea[-1].chances[seat] - others[0].chances[seat] >= margin
        return (idea, others) if together and clear else ([], [])

    def _lines(self, moves: Moves, nodes: int, count: int) -> list[Line]:
        request = Request(0, self._game.name, moves=moves, nodes=nodes, lines=count, brief=True)
        answer = self._engine.solve(request)
        return list(answer.lines) or [Line((), answer.chances)]
