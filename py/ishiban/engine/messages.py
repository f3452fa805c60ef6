"""What is asked of the engine and what it answers. Both cross to the worker as JSON."""

import json
from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Request:
    """Search the position after `moves`. With no level and no limit, search until stopped."""

    number: int
    rules: str
    setup: str = ""
    moves: tuple[int, ...] = ()
    level: int | None = None
    """None is full strength. The tighter of a level's limits and those below holds."""
    nodes: int | None = None
    seconds: float | None = None
    seed: int = 0
    book: bool = True
    lines: int = 1
    """How many of the best moves to report. More than one also keeps a lone move searched."""
    within: int | None = None
    """Search exactly, in place of estimating: does any seat force a win in this many plies?"""
    attacker: int | None = None
    """With `within`, ask about this seat alone, which is quicker."""
    rating: int = 0
    """Play at this point of `engine.scale`, or at its nearer end. 0 leaves it to `level`."""
    brief: bool = False
    """End once the position is proven, however many `lines` are wanted."""
    practical: bool = False
    """Leave the book's proofs out of the chances, and only list its moves."""

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @staticmethod
    def from_json(text: str) -> "Request":
        fields = json.loads(text)
        return Request(**{**fields, "moves": tuple(fields["moves"])})


@dataclass(frozen=True, slots=True)
class Proof:
    """What holds against every defence. With no winner and no loser, it is a draw."""

    winner: int | None
    losers: tuple[int, ...]
    """The seats that cannot avoid losing. With three seats there may be one, and no winner."""
    plies: int
    """The game ends within this many plies of the position searched. A quicker way may exist."""
    book: bool = False
    """It rests on the opening book, so `plies` is no more than a loose bound."""


@dataclass(frozen=True, slots=True)
class Line:
    moves: tuple[int, ...]
    chances: tuple[float, ...]
    """Each seat's expected share of the point if the line's first move is played."""
    visits: int = 0
    proof: Proof | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    """A search reports as it goes; its last answer is `final`."""

    number: int
    final: bool
    move: int | None
    """The move to play, which at a low level need not head `lines`. None if the game is over."""
    lines: tuple[Line, ...] = ()
    """Best first, and no line gives the mover a higher chance than the one before."""
    chances: tuple[float, ...] = ()
    proof: Proof | None = None
    nodes: int = 0
    progress: float = 0.0
    """The share of the budget that is spent."""
    cleared: int = 0
    """With `within`: no win exists in this many plies. Less than was asked, with no proof, means
    that the search was stopped first."""
    book: tuple[int, ...] = ()
    """In a final answer: the opening book's moves here, whether or not one is played."""

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @staticmethod
    def from_json(text: str) -> "Answer":
        fields = json.loads(text)
        lines = tuple(
            Line(
                tuple(line["moves"]), tuple(line["chances"]), line["visits"], _proof(line["proof"])
            )
            for line in fields["lines"]
        )
        chances, proof = tuple(fields["chances"]), _proof(fields["proof"])
        fields["book"] = tuple(fields["book"])
        return Answer(**{**fields, "lines": lines, "chances": chances, "proof": proof})


def _proof(fields: dict[str, Any] | None) -> Proof | None:
    return None if fields is None else Proof(**{**fields, "losers": tuple(fields["losers"])})
