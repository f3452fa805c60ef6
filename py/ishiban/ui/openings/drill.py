"""The drill: the map is hidden, the page plays the other side, and it punishes a slip."""

from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar, Self

from ishiban.engine.messages import Request
from ishiban.games.game import move_name
from ishiban.games.refusal import Reason, Refusal
from ishiban.study.openings import guide
from ishiban.study.openings.data import distinct, stored_entry, twins
from ishiban.study.openings.values import LOSS, OPEN, WIN, Value
from ishiban.ui.coach.api import OPENING_CARD
from ishiban.ui.common.exercise import Coaching, engine_wanted
from ishiban.ui.core.actions import Act
from ishiban.ui.core.matches import BadMoment
from ishiban.ui.core.narration import move_named, standing, verdict
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.routes import OPENINGS
from ishiban.ui.core.scene import Mark, MarkKind, Scene
from ishiban.ui.core.state import State
from ishiban.ui.openings.guide import Guide


class BadDrill(Reason):
    DRILL_OVER = "this drill has ended"


@dataclass(frozen=True, slots=True, kw_only=True)
class Drill(Guide):
    seat: int
    start: int
    """The ply at which it began."""
    seed: int
    slips: int = 0
    hints: int = 0
    hinting: bool = False
    checking: bool = False
    """The last move is the user's, and has yet to be judged."""
    slip: int | None = None
    """The ply at which the user played the bad move that is being refuted."""
    lists: ClassVar[bool] = False

    def back_to(self, ply: int) -> Self:
        line = replace(self, moves=self.moves[:ply], stops=self.stops[: ply + 1], ply=ply)
        return replace(line, hinting=False, checking=False, slip=None, due=None)

    @property
    def ended(self) -> bool:
        """A proven line is played to the end of the game, and any other to the end of the data.

        A refutation is at least one reply, and goes on for as long as the loss is proven.
        """
        here = self.here
        if here.position.over:
            return True
        if self.checking or (self.slip is not None and self.ply == self.slip + 1):
            return False
        if here.searched and here.value == WIN != here.entry.value:
            return True
        if self.slip is not None:
            return here.value != (LOSS if here.position.seat == self.seat else WIN)
        if here.value in (WIN, LOSS) or stored_entry(self.game, here.position):
            return False
        # After a reload deep in a proof, only a search can take up its thread again.
        return here.searched or bool(stored_entry(self.game, self.stops[self.ply - 1].position))

    @property
    def user_to_move(self) -> bool:
        """The user waits while the guide seeks the answer, or a move could not be judged."""
        on_turn = self.here.position.seat == self.seat and self.slip is None
        return on_turn and not (self.checking or self.ended or self.request)

    @property
    def request(self) -> Request | None:
        return None if self.ended else super(Drill, self).request

    def route(self) -> Act:
        """A reload comes back to the question, with the slips and the hints still counted."""
        ply = self.ply - self.checking if self.slip is None else self.slip
        return OPENINGS(f"{self.line_name(ply)}/{self.seat},{self.start},{self.slips},{self.hints}")

    def scene(self, state: State) -> Scene:
        marks = [Mark(MarkKind.BEST, move) for move in self.here.entry.main[: self.hinting]]
        if self.slip is not None:
            marks = [Mark(MarkKind.MISTAKE, self.moves[self.slip])]
        position, playable = self.here.position, self.user_to_move
        return Scene(self.game, position, self.played, playable=playable, marks=tuple(marks))

    def phase(self, state: State) -> str:
        return "over" if self.ended else "human" if self.user_to_move else "thinking"

    def moved(self, state: State, move: int) -> State:
        if self.ended or self.slip is not None:
            raise Refusal(BadDrill.DRILL_OVER)
        if not self.user_to_move:
            raise Refusal(BadMoment.NOT_YOUR_TURN)
        return Guide.moved(replace(self, checking=True, hinting=False), state, move)

    def _worth(self, ply: int) -> Value:
        """Return the value of a move of the line: the guide's, or else that of what it led to."""
        known = self.stops[ply].entry.values.get(self.moves[ply], OPEN)
        reached = self.stops[ply + 1].value.opposite
        return known if known.is_proven or reached == OPEN else reached

    def _judged(self, state: State) -> State:
        """A move is faulted only once the position that it leads to has been looked at."""
        ply, move = self.ply - 1, self.moves[-1]
        before, screen = self.stops[ply], replace(self, checking=False)
        known = before.entry.values.get(move, OPEN)
        if guide.is_sound(known, before.value):
            return screen.shown(state)
        if self.request and known != LOSS:
            return state.showing(self)
        values, best, worth = before.entry.values, before.value, self._worth(ply)
        if OPEN in (best, worth) or guide.is_sound(worth, best):
            return screen.shown(state)
        sound = (each for each in values if guide.is_sound(values[each], best))
        right = tuple(dict.fromkeys([*before.entry.main, *sound]))
        played = (move, *self.here.entry.main[:1])
        state = OPENING_CARD.call(state, self.game, before.position, played, right)
        screen = replace(screen, slip=ply, slips=self.slips + 1)
        return screen.shown(state if screen.ended else screen.spoken(state))

    def shown(self, state: State) -> State:
        """Put this screen up, and then either wait for the page's move or say how things stand."""
        if self.checking:
            return self._judged(state)
        if not (self.user_to_move or self.ended or self.request):
            return self.paused(state)
        state = state.showing(self)
        return self.spoken(state) if self.user_to_move or self.ended else state

    def replied(self, state: State) -> State:
        return Guide.moved(self, state, self._reply())

    def _reply(self) -> int:
        """Draw a main move, turned any way. A first move is one that leaves the user a game."""
        position, entry, chance = self.here.position, self.here.entry, Random(self.seed + self.ply)
        moves = list(entry.main or self.game.legal_moves(position)[:1])
        if self.slip is not None:
            return moves[0]
        if not self.ply:
            every = distinct(self.game, position, entry.values)
            moves = [move for move in every if entry.values[move] != WIN]
        return chance.choice(sorted(twins(self.game, position, chance.choice(moves))))

    def coaching(self, state: State) -> Coaching:
        here = self.here
        waiting = engine_wanted(state) if self.request else None
        if self.slip is not None:
            return Coaching(phrase("openings.slip"), (*self._refutation(self.slip), waiting), "bad")
        if self.ended:
            return self._summary()
        if self.checking:
            return Coaching(phrase("puzzle.checking"), (waiting,))
        headline = phrase("openings.drilling", colour=Colour(here.position.colours[self.seat]))
        if waiting or not self.user_to_move:
            return Coaching(headline, (waiting,))
        if self.hinting and here.entry.main:
            hint = phrase("told.hint", move=move_name(self.game, here.entry.main[0]))
            return Coaching(headline, (hint,))
        task = {WIN: "win", LOSS: "lost"}.get(here.value, "sound")
        return Coaching(headline, (phrase(f"openings.task.{task}"),))

    def _refutation(self, ply: int) -> tuple[Phrase | None, ...]:
        move, *replies = (move_named(self.game, move) for move in self.moves[ply : ply + 2])
        value, best = self._worth(ply), self.stops[ply].value
        if value == LOSS:
            why = phrase("openings.slip_loses", move=move)
        elif best == WIN:
            why = phrase("openings.slip_unproven", move=move, percent=value.worth)
        else:
            why = phrase("openings.slip_worse", move=move, percent=value.worth, best=best.worth)
        rival = Colour(self.stops[ply + 1].position.colours[1 - self.seat])
        answers = (phrase("exercise.reply", colour=rival, move=reply) for reply in replies)
        return why, *answers, verdict(self.here.position)

    def _summary(self) -> Coaching:
        position = self.here.position
        kept = phrase("openings.drill_hinted" if self.hints else "openings.drill_clean")
        how = phrase("openings.drill_slips", n=self.slips) if self.slips else kept
        if not position.over:
            return Coaching(
                phrase("openings.drill_done"), (how, phrase("openings.drill_end")), "good"
            )
        tone = "good" if position.winner in (self.seat, None) else "bad"
        told = verdict(position), how if tone == "good" else None
        return Coaching(standing(position), told, tone)
