"""Choosing a game: the home screen's one-tap start, and the dialog with every option."""

from dataclasses import dataclass, replace

from ishiban.app.actions import Actions
from ishiban.app.clocks import CONTROLS, wound
from ishiban.app.events import Act
from ishiban.app.matches import begun
from ishiban.app.play import Play, resumed
from ishiban.app.state import Screen, State
from ishiban.engine.messages import LEVELS
from ishiban.games.catalogue import OPTIONS, RULES_NAMES, game_named, options_of
from ishiban.games.game import Game
from ishiban.records.match import HUMAN
from ishiban.records.record import Record

actions = Actions()

_FIRST_LEVEL = 2
_FIRST_RULES = {"yavalath": ("yavalath", "yavalath"), "edgecut": ("edgecut-26", "edgecut-8")}
"""What a newcomer is offered, on a wide screen and on a narrow one."""
_SEATS = {str(seat): seat for seat in (HUMAN, *LEVELS)}


@dataclass(frozen=True, slots=True)
class Home(Screen):
    def route(self) -> Act:
        return Act("home")


@dataclass(frozen=True, slots=True)
class Lineup:
    """The choices for a new game, which are also the state of the dialog that offers them."""

    game: Game
    seats: tuple[int, ...]
    control: tuple[int, int] | None = None
    record: Record | None = None
    """The moves to play on from. With these the rules are fixed."""

    @property
    def text(self) -> str:
        return " ".join(map(str, (self.game.name, *self.seats)))

    @property
    def all_human(self) -> bool:
        return all(seat == HUMAN for seat in self.seats)


def usual_lineup(state: State, family: str) -> Lineup:
    """Return what the user last chose for a game, or else a gentle start."""
    for text in state.settings.lineups:
        name, *seats = text.split(" ")
        if name in RULES_NAMES and all(seat in _SEATS for seat in seats):
            game = game_named(name)
            if game.family == family and len(seats) == len(game.start.colours):
                return Lineup(game, tuple(_SEATS[seat] for seat in seats))
    return Lineup(game_named(_FIRST_RULES[family][state.device.narrow]), (HUMAN, _FIRST_LEVEL))


def rules_chosen(state: State, game: Game, name: str, value: str) -> Game:
    """Return the rules once `family`, or one of the game's options, is given a value."""
    if name == "family":
        return usual_lineup(state, value).game
    return game_named(game.family + "".join({**options_of(game), name: value}.values()))


def offered(state: State, record: Record) -> State:
    """Open the dialog for playing on from the end of a record, the user holding the turn."""
    position = record[record.end()].position
    level = max(usual_lineup(state, record.game.family).seats) or _FIRST_LEVEL
    seats = tuple(HUMAN if s == position.seat else level for s in range(len(position.colours)))
    return replace(state, dialog=Lineup(record.game, seats, record=record))


def _started(state: State, lineup: Lineup) -> State:
    if lineup.record is None:
        family = lineup.game.family
        others = (text for text in state.settings.lineups if not text.startswith(family))
        state = replace(state, settings=replace(state.settings, lineups=(lineup.text, *others)))
    clock = lineup.control and wound(lineup.control, len(lineup.seats))
    record = lineup.record or Record.new(lineup.game)
    state = begun(state, record, lineup.seats, clock=clock if lineup.all_human else None)
    return resumed(replace(state, dialog=None), Play())


@actions.anywhere("home")
def _home(state: State, _: str) -> State:
    return state.showing(Home())


@actions.anywhere("start")
def _start(state: State, family: str) -> State:
    """Start the usual game of a family, or with none the game that the dialog holds."""
    lineup = usual_lineup(state, family) if family else state.dialog
    return _started(state, lineup) if isinstance(lineup, Lineup) else state


@actions.anywhere("new")
def _new(state: State, family: str) -> State:
    return replace(state, dialog=usual_lineup(state, family))


@actions.anywhere("choose")
def _choose(state: State, choice: str) -> State:
    """Change one field of the dialog, given as `name=value`."""
    lineup = state.dialog
    if not isinstance(lineup, Lineup):
        return state
    name, _, value = choice.partition("=")
    if name == "family":
        lineup = usual_lineup(state, value)
    elif name == "clock":
        lineup = replace(lineup, control=CONTROLS[int(value)] if value else None)
    elif name in OPTIONS[lineup.game.family]:
        game = rules_chosen(state, lineup.game, name, value)
        seats = (*lineup.seats, max(lineup.seats))[: len(game.start.colours)]
        lineup = replace(lineup, game=game, seats=seats)
    else:
        chosen = enumerate(lineup.seats)
        seats = tuple(_SEATS[value] if name == f"seat{seat}" else who for seat, who in chosen)
        lineup = replace(lineup, seats=seats)
    return replace(state, dialog=lineup)
