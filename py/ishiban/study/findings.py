"""What the searches of a game's positions show once each is read in the light of the others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ishiban.engine.messages import Answer, Line, Proof
from ishiban.games.game import Game, play
from ishiban.games.position import CONCESSIONS, Position

_LONGEST_GUESS = 10
"""An estimated line is cut to this many moves. A proven one is kept whole."""
_WELL_SEARCHED = 0.05
"""The share of a search that a second choice needs before its estimate is believed."""


@dataclass(frozen=True, slots=True)
class Finding:
    """All that is known of one position."""

    chances: tuple[float, ...]
    proof: Proof | None = None
    line: tuple[int, ...] = ()
    """Best play from here."""
    by_book: bool = False
    """The proof rests on the opening book, so its length is no more than a loose bound."""

    def lost(self, seat: int) -> bool:
        return self.proof is not None and seat in self.proof.losers

    def won(self, seat: int) -> bool:
        return self.proof is not None and self.proof.winner == seat


def findings_of(
    game: Game,
    positions: Sequence[Position],
    moves: Sequence[int],
    answers: Sequence[Answer | None],
) -> tuple[Finding | None, ...]:
    """Return a finding for each position that is over or has an answer with two lines.

    A search sees only so far, but the game went on: what is known after a move is carried back
    to the position before it, and a proof is carried on for as long as play keeps to it.
    """
    found: list[Finding | None] = [None] * (len(positions) + 1)
    for ply in reversed(range(len(positions))):
        position, answer, after = positions[ply], answers[ply], found[ply + 1]
        if position.seat is None:
            found[ply] = _ended(position)
        elif answer is not None:
            played = after and moves[ply] not in CONCESSIONS.values()
            known = _before(moves[ply], after) if after and played else None
            found[ply] = here = _weighed(position, position.seat, answer, known)
            booked = ply and moves[ply - 1] in book_wins(game, positions[ply - 1], answers[ply - 1])
            if booked and after and after.lost(position.seat) and not here.proof:
                found[ply] = _lost_to_book(game, position, after, known.line if known else ())
    for ply, move in enumerate(moves):
        before, after, seat = found[ply], found[ply + 1], positions[ply].seat
        if before and after and seat is not None:
            found[ply + 1] = _carried_on(before, seat, move, after)
    return tuple(found[:-1])


def book_wins(game: Game, position: Position, answer: Answer | None) -> list[int]:
    """Return the book's moves, except those that may yet be swapped, as the rest are proven."""
    moves = answer.book if answer else ()
    return [move for move in moves if not game.declarations(play(game, position, move))]


def _lost_to_book(game: Game, position: Position, after: Finding, line: tuple[int, ...]) -> Finding:
    """The book is used only where the game bore it out. It lists one win where there may be many,
    so leaving it is no mistake.
    """
    assert after.proof is not None
    proof = replace(after.proof, plies=len(game.legal_moves(position)))
    return Finding(after.chances, proof, line, by_book=True)


def _ended(position: Position) -> Finding:
    scores = position.scores() or ()
    losers = tuple(seat for seat, score in enumerate(scores) if not score)
    return Finding(scores, Proof(position.winner, losers, 0))


def _before(move: int, after: Finding) -> Finding:
    """Return what a move is worth, given the position that it led to."""
    if after.proof is None:
        return Finding(after.chances, None, (move, *after.line[: _LONGEST_GUESS - 1]))
    proof = replace(after.proof, plies=after.proof.plies + 1)
    return replace(after, proof=proof, line=(move, *after.line))


def _option(line: Line) -> Finding:
    return Finding(line.chances, line.proof, line.moves[: None if line.proof else _LONGEST_GUESS])


def _weighed(position: Position, seat: int, answer: Answer, played: Finding | None) -> Finding:
    """Choose between the engine's moves and the one that was played."""
    options = _options(seat, answer, played)
    best = max(options, key=lambda option: _merit(option, seat))
    if best.won(seat) or len(answer.lines) == 1:
        return best if best.proof else replace(best, proof=answer.proof)
    if answer.proof is not None:
        return replace(best, proof=answer.proof)
    # The engine ranks lost moves last, so those that it left out are no better than these.
    if not all(option.lost(seat) for option in options):
        return replace(best, proof=None)
    assert best.proof is not None
    if len(position.live) == 2:
        return best
    return replace(best, proof=Proof(None, tuple(sorted((*position.out, seat))), best.proof.plies))


def _options(seat: int, answer: Answer, played: Finding | None) -> list[Finding]:
    """List the moves worth comparing, the played one first so that it wins a tie."""
    if played is None:
        return [_option(answer.lines[0])]
    options = [played]
    for rank, line in enumerate(answer.lines):
        option = _option(line)
        if line.moves[0] == played.line[0]:
            if option.proof and (not played.proof or option.proof.plies < played.proof.plies):
                options[0] = option
        elif (
            rank == 0
            or option.proof
            or options[0].lost(seat)
            or line.visits >= _WELL_SEARCHED * answer.nodes
        ):
            options.append(option)
        else:
            # Too little is known to prefer it, but it shows that not every move is lost.
            options.append(replace(option, chances=options[0].chances))
    return options


def _merit(option: Finding, seat: int) -> tuple[int, float]:
    """Rank the quickest win first, then the best chance, and last the quickest loss."""
    if option.proof and option.won(seat):
        return 2, -option.proof.plies
    if option.proof and option.lost(seat):
        return 0, option.proof.plies
    return 1, option.chances[seat]


def _carried_on(before: Finding, seat: int, move: int, after: Finding) -> Finding:
    """A proven win outlasts any move of a loser, and the winner's own proven move."""
    proof = before.proof
    if proof is None or proof.winner is None or move in CONCESSIONS.values():
        return after
    followed = before.line[:1] == (move,)
    if (after.proof and after.proof.winner is not None) or not (followed or before.lost(seat)):
        return after
    line = before.line[1:] if followed else ()
    return Finding(before.chances, replace(proof, plies=proof.plies - 1), line)
