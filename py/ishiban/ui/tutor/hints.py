"""A hint in two steps: where to look, and then the move with its reason."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ishiban.engine.messages import Answer
from ishiban.games.game import Game
from ishiban.study.review.reasons import Hint, Motive, Way, hint_of, hint_request
from ishiban.ui.core.advice import Advice
from ishiban.ui.core.jobs import Job, Priority
from ishiban.ui.core.matches import in_hand
from ishiban.ui.core.narration import move_named
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.playing import request_for
from ishiban.ui.core.scene import Mark, MarkKind
from ishiban.ui.core.state import Part, State
from ishiban.ui.tutor.api import NEXT_HINT, Advised, spot_of

_TEASERS = {
    **dict.fromkeys((Motive.WINS, Motive.FORCES, Motive.BOOK), "win"),
    **dict.fromkeys((Motive.BLOCKS, Motive.ONLY, Motive.DELAYS), "danger"),
    Motive.SWAPS: "swap",
}
_WANTED = Advice()


@dataclass(frozen=True, slots=True)
class Hinting(Part):
    hint: Hint | None = None
    """The one that `Advised` speaks of."""

    def jobs(self, state: State) -> Iterator[Job]:
        if state.screen.plays and state[Advised].of(in_hand(state)) == _WANTED:
            asked = request_for(in_hand(state))
            yield Job(hint_request(asked.rules, asked.setup, asked.moves), Priority.ASKED)

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        """The cells that are lit are named too, for those who cannot see them."""
        if not answer.final or answer.move is None:
            return state
        match = in_hand(state)
        hint = hint_of(match.record.game, match.position, answer)
        teaser = phrase(f"hint.look.{_TEASERS.get(hint.motive, 'plain')}")
        names = ", ".join(map(match.record.game.cell_name, hint.look))
        state = state.keeping(replace(self, hint=hint))
        state = state.keeping(Advised(spot_of(match), Advice((teaser,), hint.look)))
        return state.saying(teaser, phrase("hint.cells", cells=names))


@NEXT_HINT.provide
def _next_hint(state: State) -> State:
    match, hint = in_hand(state), state[Hinting].hint
    shown = state[Advised].of(match)
    if hint is None or shown is None or shown.stops:
        return state.keeping(Hinting()).keeping(Advised(spot_of(match), _WANTED))
    advice = _revealed(match.record.game, hint)
    return state.keeping(Advised(spot_of(match), advice)).saying(*advice.said)


def _revealed(game: Game, hint: Hint) -> Advice:
    motive, cells, crux = hint.motive.value, hint.cells, hint.crux
    if crux and crux.way is Way.TRAP:
        motive, cells = "traps", crux.cells[:1]
    move, names = move_named(game, hint.move), ", ".join(map(game.cell_name, cells))
    why = phrase(f"hint.why.{motive}", move=move, n=hint.count, cells=names)
    return Advice((why,), crux.cells if crux else hint.cells, (Mark(MarkKind.BEST, hint.move),))
