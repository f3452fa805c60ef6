"""What the searches of a game's positions show once each is read in the light of the others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ishiban.engine.messages import Answer, Line, Proof
from ishiban.games.game import Game
from ishiban.games.position import CONCESSIONS, Position

_LONGEST_GUESS = 10
"""An estimated line is cut to this many moves. A proven one is kept whole."""
_WELL_SEARCHED = 0.05
"""The share of a search that a second choice needs before its estimate is believed."""
_LET_DOWN = 0.1
"""If a move turns out worse than the search hoped by this much, the next is tried too."""


@dataclass(frozen=True, slots=True)
class Finding:
    """All that is known of one position."""

    chances: tuple[float, ...]
    proof: Proof | None = None
    line: tuple[int, ...] = ()
    """Best play from here."""
    unguided: bool = False
    """The proof was carried here from earlier, and `line` is only the search's guess."""
    unchecked: bool = False
    """No search of its own bears out the line's first move, and it is not proven."""
    forced: bool = False
    """There is one legal move, or all but one are proven to lose."""
    seen: tuple[float, ...] = ()
    """The chances by this position's own search, without hindsight."""

    def at_best(self, seat: int) -> float:
        """Return a seat's chance by whichever is kinder: hindsight, or the search by itself."""
        return max(each[seat] for each in (self.chances, () if self.proof else self.seen) if each)

    def overrated(self, seat: int) -> float:
        """Return how much more the search by itself gave a seat than hindsight, short of proof."""
        return self.seen[seat] - self.chances[seat] if self.seen and not self.proof else 0

    def lost(self, seat: int) -> bool:
        return self.proof is not None and seat in self.proof.losers

    def won(self, seat: int) -> bool:
        return self.proof is not None and self.proof.winner == seat


def findings_of(
    game: Game,
    positions: Sequence[Position],
    moves: Sequence[int],
    answers: Mapping[int, Answer],
    tried: Mapping[int, Sequence[Finding]],
) -> tuple[Finding, ...]:
    """`answers` holds, by ply, a search with two lines or more of each position that is not over.

    A search sees only so far, but the game went on: what is known after a move is carried back
    to the position before it, and a proof is carried on for as long as play keeps to it.
    `tried` holds, by ply, the worth of other moves that have had searches of their own.
    """
    found: list[Finding] = []
    for ply, position in reversed(list(enumerate(positions))):
        if position.over:
            found.append(ended(position))
            continue
        moved = found and moves[ply] not in CONCESSIONS.values()
        played = worth_of(moves[ply], found[-1]) if moved else None
        found.append(weighed(game, position, answers[ply], played, tried.get(ply, ())))
    found.reverse()
    for ply, move in enumerate(moves):
        found[ply + 1] = _carried_on(found[ply], positions[ply].seat or 0, move, found[ply + 1])
    return tuple(found)


def ended(position: Position) -> Finding:
    scores = position.scores() or ()
    losers = tuple(seat for seat, score in enumerate(scores) if not score)
    return Finding(scores, Proof(position.winner, losers, 0))


def worth_of(move: int, after: Finding) -> Finding:
    """Return what a move is worth, given the position that it led to."""
    if after.proof is None:
        return Finding(
            after.chances, None, (move, *after.line[: _LONGEST_GUESS - 1]), seen=after.seen
        )
    proof = replace(after.proof, plies=after.proof.plies + 1)
    return Finding(after.chances, proof, (move, *after.line))


def option_of(line: Line) -> Finding:
    return Finding(line.chances, line.proof, line.moves[: None if line.proof else _LONGEST_GUESS])


def weighed(
    game: Game, position: Position, answer: Answer, played: Finding | None, tried: Sequence[Finding]
) -> Finding:
    """Choose between the engine's moves, the one that was played, and those tried since."""
    if played and played.line[0] in answer.book:
        return played  # The book knows better than any search.
    seat = position.seat or 0
    options = _options(seat, answer, played, tried)
    best = max(options, key=lambda option: _merit(option, seat))
    proof = answer.proof
    if best.won(seat) or (best.proof and len(answer.lines) == 1):
        proof = best.proof
    elif proof is None and best.proof and best.lost(seat):
        # The engine ranks lost moves last, so those that it left out are no better than such a one.
        listed = len(answer.lines)
        if option_of(answer.lines[-1]).lost(seat) or listed == len(game.legal_moves(position)):
            doomed = Proof(None, tuple(sorted((*position.out, seat))), best.proof.plies)
            proof = best.proof if len(position.live) == 2 else doomed
        else:  # nothing that was tried is any better than the move played
            best = options[0]
    forced = not proof and all(option_of(line).lost(seat) for line in answer.lines[1:])
    doubted = bool(best.seen) and best.seen[seat] < best.chances[seat] - _LET_DOWN
    unchecked = best.unchecked or (best is played and doubted)
    return replace(best, proof=proof, forced=forced, unchecked=unchecked, seen=answer.chances)


def _options(
    seat: int, answer: Answer, played: Finding | None, tried: Sequence[Finding]
) -> list[Finding]:
    """List the moves worth comparing, the played one first so that it wins a tie."""
    options = {option.line[0]: option for option in (played, *tried) if option}
    hope = answer.chances[seat] - _LET_DOWN
    satisfied = any(not each.lost(seat) and each.chances[seat] >= hope for each in tried)
    let_down = played is not None and played.chances[seat] < hope
    for rank, line in enumerate(answer.lines):
        option, known = option_of(line), options.get(line.moves[0])
        standing = [other for other in options.values() if not other.lost(seat)]
        if known:
            if option.proof and (not known.proof or option.proof.plies < known.proof.plies):
                options[line.moves[0]] = option
        elif option.proof and (option.lost(seat) or not _is_open(option.proof)):
            options[line.moves[0]] = option
        else:
            believed = line.visits >= _WELL_SEARCHED * answer.nodes and played is not None
            believed = believed or (rank == 1 and let_down)
            if rank == 0 or (not satisfied and (believed or not standing)):
                options[line.moves[0]] = replace(option, unchecked=True)
    return list(options.values())


def _is_open(proof: Proof) -> bool:
    """Say whether it only dooms one seat of three."""
    return proof.winner is None and bool(proof.losers)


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
    followed = before.line[:1] == (move,) and not before.unguided
    if (after.proof and after.proof.winner is not None) or not (followed or before.lost(seat)):
        return after
    line = before.line[1:] if followed else ()
    return Finding(
        before.chances,
        replace(proof, plies=proof.plies - 1),
        line or after.line,
        unguided=not line,
        unchecked=after.unchecked and not line,
    )
