"""The analysis board: any side moves anywhere in a tree of variations, and the engine looks on."""

from dataclasses import dataclass, replace

from ishiban.app.actions import Actions
from ishiban.app.analysis.appraisal import appraised, label
from ishiban.app.effects import Wake
from ishiban.app.events import Act
from ishiban.app.lineup import offered, rules_chosen, usual_lineup
from ishiban.app.matches import begun, in_hand, revised
from ishiban.app.narration import announced, arrival, move_named
from ishiban.app.phrase import phrase
from ishiban.app.play import Play
from ishiban.app.scene import Mark, MarkKind, Scene
from ishiban.app.state import Screen, State
from ishiban.engine.messages import Answer, Request
from ishiban.records.record import ROOT, Record

actions = Actions()

LINES = 3
_SECONDS = 15.0
_DEEPER_SECONDS = 120.0
_BOOKMARK_SECONDS = 0.4
_UNDO_DEPTH = 100


@dataclass(frozen=True, slots=True)
class Explorer(Screen):
    node: int = ROOT
    bookmark: str = "0"
    """The node as `place_of` writes it. It lags while the user steps quickly through the moves,
    as browsers refuse a flood of changes to their history."""
    earlier: tuple[tuple[Record, int], ...] = ()
    """The record and the node shown before each edit, the latest last."""
    engine: bool = True
    seconds: float = _SECONDS
    answer: Answer | None = None

    def route(self) -> Act:
        return Act("analyse", self.bookmark)

    def scene(self, state: State) -> Scene:
        record = in_hand(state).record
        position = record[self.node].position
        marks: tuple[Mark, ...] = ()
        if self.answer and position.seat is not None:
            marks = tuple(
                Mark(
                    MarkKind.CANDIDATE if rank else MarkKind.BEST,
                    line.moves[0],
                    label(position.seat, line.chances, line.proof),
                )
                for rank, line in enumerate(self.answer.lines)
            )
        moves, aids = record.moves_to(self.node), state.settings.study_aids
        return Scene(record.game, position, moves, not position.over, aids=aids, marks=marks)

    def at(self, node: int) -> "Explorer":
        return (
            self if node == self.node else replace(self, node=node, seconds=_SECONDS, answer=None)
        )

    def moved(self, state: State, move: int) -> State:
        old = in_hand(state).record
        record, node = old.extended(self.node, [move])
        state = announced(state, record.game, old[self.node].position, move, record[node].position)
        if node < len(old.nodes):
            return _bookmarked(state, self.at(node))
        return _edited(state, self, record, node)

    def stepped(self, state: State, steps: int) -> State:
        record = in_hand(state).record
        line = record.path_to(record.end(self.node))
        return _visited(
            state, self, line[max(0, min(record[self.node].ply + steps, len(line) - 1))]
        )

    def question(self, state: State) -> Request | None:
        record = in_hand(state).record
        done = record[self.node].position.over or (self.answer and self.answer.final)
        if done or not self.engine or not state.visible:
            return None
        moves = record.moves_to(self.node)
        return Request(0, record.game.name, record.setup, moves, seconds=self.seconds, lines=LINES)

    def answered(self, state: State, answer: Answer) -> State:
        """Speak once: when a proof turns up, or else when the search ends."""
        if not answer.lines or not (answer.nodes or answer.proof or answer.final):
            return state
        if (answer.proof or answer.final) and not (self.answer and self.answer.proof):
            record = in_hand(state).record
            worth = appraised(record[self.node].position, answer)
            best = move_named(record.game, answer.lines[0].moves[0])
            state = state.saying(phrase("study.told_best", worth=worth, move=best))
        return state.showing(replace(self, answer=answer))

    def ticked(self, state: State) -> State:
        return _bookmarked(state, self)

    def caught_up(self, state: State) -> State:
        node = node_at(in_hand(state).record, self.bookmark)
        return _bookmarked(state, Explorer(node, engine=self.engine))


def place_of(record: Record, node: int) -> str:
    """Name a node in a way that outlasts saving: its ply, and each turn off the main line.

    >>> from ishiban.games.catalogue import game_named
    >>> record, _ = Record.new(game_named("yavalath")).extended(ROOT, [30, 31])
    >>> place_of(*record.extended(1, [5, 6]))
    '3 2:5'
    """
    steps = [(step, record[step]) for step in record.path_to(node)[1:]]
    turns = (f"{n.ply}:{n.move}" for step, n in steps if record[n.parent].children[0] != step)
    return " ".join([str(record[node].ply), *turns])


def node_at(record: Record, place: str) -> int:
    """Return the node at a place, or the nearest before it that the record still has."""
    depth, *turns = place.split()
    moves = dict(turn.split(":") for turn in turns)
    node = ROOT
    for ply in range(1, int(depth) + 1):
        wanted = moves.get(str(ply))
        onward = [c for c in record[node].children if wanted in (None, str(record[c].move))]
        if not onward:
            break
        node = onward[0]
    return node


def line_to(record: Record, node: int) -> Record:
    """Return a record of nothing but the moves that lead to a node."""
    return Record.new(record.game, record[ROOT].position).extended(ROOT, record.moves_to(node))[0]


def explored(state: State, node: int) -> State:
    """Open the analysis board on a node of the game in hand."""
    return _bookmarked(state, Explorer(node))


def _bookmarked(state: State, screen: Explorer) -> State:
    return state.showing(replace(screen, bookmark=place_of(in_hand(state).record, screen.node)))


def _visited(state: State, screen: Explorer, node: int) -> State:
    record = in_hand(state).record
    state = state.saying(*arrival(record, node)).asking(Wake(_BOOKMARK_SECONDS))
    if record[node].comment:
        state = state.saying(phrase("study.told_comment", text=record[node].comment))
    return state.showing(screen.at(node))


def _edited(state: State, screen: Explorer, record: Record, node: int) -> State:
    """Keep a change, in a study copy if the game in hand is one that was played."""
    match = in_hand(state)
    if match.study:
        state = revised(state, replace(match, record=record))
    else:
        state = begun(state, record, study=True, name=match.name).telling(phrase("study.copied"))
    earlier = (*screen.earlier[-_UNDO_DEPTH:], (match.record, screen.node))
    return _bookmarked(state, replace(screen.at(node), earlier=earlier))


@actions.anywhere("analyse")
def _analyse(state: State, place: str) -> State:
    match, screen = state.match, state.screen
    if match is None:
        return state
    if place:
        return explored(state, node_at(match.record, place))
    # A study that was just pasted has taken the place of the game that the play screen showed.
    viewed = screen.viewing if isinstance(screen, Play) and not match.study else None
    return explored(state, match.record.end() if viewed is None else viewed)


@actions.anywhere("new-analysis")
def _new_analysis(state: State, family: str) -> State:
    return explored(begun(state, Record.new(usual_lineup(state, family).game), study=True), ROOT)


@actions.on(Explorer, "rules")
def _rules(state: State, screen: Explorer, choice: str) -> State:
    name, _, value = choice.partition("=")
    game = rules_chosen(state, in_hand(state).record.game, name, value)
    return begun(state, Record.new(game), study=True).showing(Explorer(engine=screen.engine))


@actions.on(Explorer, "goto")
def _goto(state: State, screen: Explorer, node: str) -> State:
    return _visited(state, screen, int(node))


@actions.on(Explorer, "comment")
def _comment(state: State, screen: Explorer, field: str) -> State:
    """The field is named by its node, since it may report only after the user has moved on."""
    name, _, text = field.partition("=")
    record, node, text = in_hand(state).record, int(name), text.strip()
    if node >= len(record.nodes) or text == record[node].comment:
        return state
    return _edited(state, screen, record.commented(node, text), screen.node)


@actions.on(Explorer, "promote")
def _promote(state: State, screen: Explorer, _: str) -> State:
    record = in_hand(state).record
    if screen.node in record.path_to(record.end()):
        return state
    state = state.saying(phrase("study.promoted"))
    return _edited(state, screen, record.promoted(screen.node), screen.node)


@actions.on(Explorer, "prune")
def _prune(state: State, screen: Explorer, _: str) -> State:
    if screen.node == ROOT:
        return state
    record = in_hand(state).record
    state = _edited(state, screen, record.pruned(screen.node), record[screen.node].parent)
    return state.telling(phrase("study.pruned"))


@actions.on(Explorer, "undo")
def _undo(state: State, screen: Explorer, _: str) -> State:
    if not screen.earlier:
        return state.telling(phrase("study.nothing_to_undo"))
    record, node = screen.earlier[-1]
    state = revised(state, replace(in_hand(state), record=record)).saying(phrase("study.undone"))
    return _bookmarked(state, replace(screen.at(node), earlier=screen.earlier[:-1]))


@actions.on(Explorer, "engine")
def _engine(state: State, screen: Explorer, _: str) -> State:
    return state.showing(replace(screen, engine=not screen.engine, seconds=_SECONDS, answer=None))


@actions.on(Explorer, "deeper")
def _deeper(state: State, screen: Explorer, _: str) -> State:
    answer = screen.answer and replace(screen.answer, final=False, progress=0.0)
    return state.showing(replace(screen, seconds=_DEEPER_SECONDS, answer=answer))


@actions.on(Explorer, "play-on")
def _play_on(state: State, screen: Explorer, _: str) -> State:
    record = in_hand(state).record
    if record[screen.node].position.over:
        return state
    return offered(state, line_to(record, screen.node))
