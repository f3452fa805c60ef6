"""What the engine found, as phrases and labels. A proof and an estimate never read alike."""

from ishiban.engine.messages import Answer, Proof
from ishiban.games.game import Game
from ishiban.games.position import Position
from ishiban.study.review.findings import Finding
from ishiban.ui.core.narration import standing
from ishiban.ui.core.phrase import Colour, Phrase, phrase


def percent(chance: float) -> int:
    """Round an estimate, but never to the certainty that belongs to proofs.

    >>> percent(0.9999), percent(0.5), percent(0.0)
    (99, 50, 1)
    """
    return max(1, min(round(100 * chance), 99))


def proven(position: Position, proof: Proof, swaps: bool = False) -> Phrase:
    """A win by the pie rule's swap names no colour, as the winner is about to change it."""
    if swaps and proof.winner == position.seat:
        return phrase("study.wins_by_swap")
    if proof.winner is not None:
        colour = Colour(position.colours[proof.winner])
        key = "study.wins_by_book" if proof.book else "study.wins_in"
        return phrase(key, colour=colour, n=proof.plies)
    doomed = [seat for seat in proof.losers if seat in position.live]
    if doomed:
        return phrase("study.doomed", colour=Colour(position.colours[doomed[0]]))
    return phrase("study.drawn")


def appraised(game: Game, position: Position, answer: Answer) -> Phrase:
    """Say what a search has proven, or else the chance of the seat on turn, as the board does."""
    if answer.proof is not None:
        return proven(position, answer.proof, answer.move in game.declarations(position))
    return _chance(position, position.seat or 0, answer.chances)


def summed_up(game: Game, position: Position, found: Finding) -> Phrase:
    """Say what a review has proven, or else who leads and by how much."""
    if position.over:
        return standing(position)
    if found.proof is not None:
        swaps = any(move in game.declarations(position) for move in found.line[:1])
        return proven(position, found.proof, swaps)
    return _chance(position, max(position.live, key=found.chances.__getitem__), found.chances)


def _chance(position: Position, seat: int, chances: tuple[float, ...]) -> Phrase:
    colour = Colour(position.colours[seat])
    return phrase("study.chance", colour=colour, percent=percent(chances[seat]))


def settles(proof: Proof | None, seat: int) -> bool:
    """Say whether a proof fixes a seat's result. One that dooms a third seat does not."""
    return proof is not None and (
        proof.winner is not None or seat in proof.losers or not proof.losers
    )


def label(seat: int, chances: tuple[float, ...], proof: Proof | None) -> str:
    """Return a move's worth to its maker, short enough for a cell.

    >>> label(0, (0.62, 0.38), None), label(0, (1, 0), Proof(0, (1,), 7))
    ('62', '★7')
    """
    if proof is None or not settles(proof, seat):
        return str(percent(chances[seat]))
    if proof.winner is not None:
        return f"{'★' if proof.winner == seat else '×'}{'' if proof.book else proof.plies}"
    return "×" if proof.losers else "="
