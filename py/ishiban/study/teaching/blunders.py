"""Whether a teaching game stops at a move. The verdict is the review's, but the reply waits for
it, so two short looks first let most moves pass.
"""

from math import ceil

from ishiban.engine.messages import Request
from ishiban.games.game import resignation
from ishiban.records.model.record import Record
from ishiban.study.review.course import Searched
from ishiban.study.review.grades import HOPELESS, KEY_DROP, Grade, Judgement
from ishiban.study.review.inquiry import judged, usual_search

_LEAST_DROP = 0.22
"""By the usual search. The review's closer ones need only bear out a key moment's drop."""
_LOOKS = ((0.25, 0.08), (1, 0))
"""A share of the review's usual search, and the drop that it may have overlooked."""
_PLAIN_WIN = 3
"""To miss a win in so few plies is a blunder, however good the game still is."""


def groundwork(record: Record, node: int, searched: Searched) -> tuple[Request, ...]:
    """Return the searches that are worth making before the move from a node is known."""
    position, usual = record[node].position, usual_search(record, node)
    if usual not in searched:
        return (usual,)
    # The verdict on a resignation takes just those that no move of the player's changes.
    wanted = judged(record, node, resignation(position, position.seat or 0), searched)
    return wanted if isinstance(wanted, tuple) else ()


def blunder(record: Record, node: int, searched: Searched) -> Judgement | tuple[Request, ...]:
    """Judge the move to a node if it throws away a playable game or a win, or gives in. Otherwise
    return the searches that are wanted next: none, if play may go on.
    """
    parent, move = record[node].parent, record[node].move
    seat, usual = record[parent].position.seat or 0, usual_search(record, parent)
    if usual not in searched:
        return (usual,)
    chance, proof = searched[usual].chances[seat], searched[usual].proof
    plain = proof is not None and proof.winner == seat and proof.plies <= _PLAIN_WIN
    for share, doubt in () if plain or record[node].position.over else _LOOKS:
        look = usual_search(record, node, ceil(share * (usual.nodes or 1)))
        if look not in searched:
            return (look,)
        after = searched[look]
        ends = after.proof is not None and seat in after.proof.losers and after.proof.plies <= 1
        if not (ends or _throws_away(chance, after.chances[seat] - doubt)):
            return ()
    verdict = judged(record, parent, move, searched)
    if isinstance(verdict, tuple):
        return verdict
    if not (verdict.grade and verdict.better):
        return ()
    if verdict.gives_in or (plain and verdict.misses_win):
        return verdict
    return _borne_out(record, node, verdict, searched) if verdict.drop >= KEY_DROP else ()


def _borne_out(
    record: Record, node: int, fault: Judgement, searched: Searched
) -> Judgement | tuple[Request, ...]:
    """A review will know how the game went on, so look beyond the answer to an estimated drop."""
    if fault.after.proof:
        return fault
    beyond = usual_search(*record.extended(node, fault.after.line[:1]))
    if beyond not in searched:
        return (beyond,)
    drop = fault.chances[0] - searched[beyond].chances[fault.seat]
    return fault if drop >= Grade.INACCURACY.value else ()


def _throws_away(before: float, after: float) -> bool:
    """Say whether a drop is large, or leaves a playable game hopeless."""
    return before >= HOPELESS and before - after >= (KEY_DROP if after < HOPELESS else _LEAST_DROP)
