"""The choices for a new game: what was chosen last, and the fields that choose the rules."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from ishiban.games.catalogue import FORMS, game_named, options_of
from ishiban.games.game import LEVELS, Game
from ishiban.records.model.clock import Clock
from ishiban.records.model.limits import TOP_RATING
from ishiban.records.model.match import Match, may_be_rated
from ishiban.records.model.players import HUMAN, Kind, Player
from ishiban.records.model.record import Record
from ishiban.ui.board.descriptor import descriptor_of
from ishiban.ui.coach.api import OPPONENT
from ishiban.ui.core.actions import Action, Field
from ishiban.ui.core.controls import choices, select
from ishiban.ui.core.markup import Child, h
from ishiban.ui.core.matches import begun
from ishiban.ui.core.names import option_name
from ishiban.ui.core.settings import Settings
from ishiban.ui.core.state import Dialog, State
from ishiban.ui.core.words import Words

FIRST_LEVEL = 2
MATCHED = "match"
PLAYERS = {
    str(HUMAN): Player(),
    MATCHED: Player(Kind.COMPUTER, level=LEVELS[0], rating=1, follows=True),
    **{str(level): Player.of(level) for level in LEVELS},
}
"""Who may hold a seat. The matched computer follows the user's rating, which `fitted` looks up."""
CONTROLS = ((180, 2), (300, 3), (600, 5), (1200, 10))
"""The seconds each, and those added at each move, that a new game offers."""
_FEW = 3
"""An option with more values than this is a menu."""


@dataclass(frozen=True, slots=True)
class Lineup(Dialog):
    """The choices for a new game, which are also the state of the dialog that offers them."""

    game: Game
    players: tuple[Player, ...]
    control: tuple[int, int] | None = None
    """The clock's seconds at the start, and added a move."""
    rated: bool = False
    """As chosen. It holds only while `may_be_rated` does."""
    record: Record | None = None
    """The moves to play on from. With these the rules are fixed."""
    others: tuple[Game, ...] = ()
    """The rules that were chosen in the dialog before it was switched to another game."""

    @property
    def may_be_rated(self) -> bool:
        return may_be_rated(self.record or Record.new(self.game), self.players)

    @property
    def is_rated(self) -> bool:
        return self.rated and self.may_be_rated

    @staticmethod
    def after(match: Match) -> "Lineup":
        """Return the choices that a game was begun with."""
        clock = match.clock
        control = (round(clock.start), round(clock.increment)) if clock else None
        return Lineup(match.record.game, match.players, control, match.rated)

    @property
    def text(self) -> str:
        """Such as `yavalath 0 2`, then `180+2` for a clock, and then `rated`."""
        clock = ["{}+{}".format(*self.control)] if self.control else []
        return " ".join(
            [self.game.name, *map(choice_of, self.players), *clock, *["rated"] * self.is_rated]
        )

    @staticmethod
    def read(text: str) -> "Lineup | None":
        name, *seats = text.removesuffix(" rated").split(" ")
        with suppress(IndexError, KeyError, ValueError):
            start, _, increment = seats.pop().partition("+") if "+" in text else ("", "", "")
            game, players = game_named(name), tuple(map(player_chosen, seats))
            if len(players) == len(game.start.colours):
                control = (int(start), int(increment)) if start else None
                return Lineup(game, players, control, text.endswith(" rated"))
        return None


def choice_of(player: Player) -> str:
    """A computer with a rating of its own is written as `7@1230`."""
    if player.follows:
        return MATCHED
    return f"{player.level}@{player.rating}" if player.rating else str(player.level)


def player_chosen(choice: str) -> Player:
    level, _, rating = choice.partition("@")
    return replace(PLAYERS[level], rating=int(rating) % TOP_RATING) if rating else PLAYERS[level]


def fitted(state: State, game: Game, players: Iterable[Player]) -> tuple[Player, ...]:
    return tuple(OPPONENT.call(state, game) if player.follows else player for player in players)


def last_lineup(state: State, family: str) -> Lineup | None:
    lineups = filter(None, map(Lineup.read, state.settings.lineups))
    return next((lineup for lineup in lineups if lineup.game.family == family), None)


def usual_lineup(state: State, family: str) -> Lineup:
    """Return what the user last chose for a game, or else a gentle start."""
    first = game_named(descriptor_of(family).ladder[0])
    return last_lineup(state, family) or Lineup(first, (Player(), Player.of(FIRST_LEVEL)))


def lined_up(state: State, lineup: Lineup) -> State:
    """Take up a new game, and remember the choices unless it plays on from somewhere."""
    if lineup.record is None:
        state = replace(state, settings=_remembering(state, lineup))
    clock = lineup.control and Clock.wound(*lineup.control, len(lineup.players))
    record = lineup.record or Record.new(lineup.game)
    players = fitted(state, lineup.game, lineup.players)
    warn = bool(state.settings.warn) and may_be_rated(Record.new(lineup.game), players)
    state = replace(state, dialog=None)
    return begun(state, record, players, clock=clock, rated=lineup.rated, warn=warn)


def _remembering(state: State, lineup: Lineup) -> Settings:
    """A first game of its kind brings that game's tips, and the very first brings warnings."""
    settings, family = state.settings, lineup.game.family
    if settings.warn is None:
        settings = replace(settings, warn=not settings.lineups)
    if last_lineup(state, family) is None:
        tips = (f"{family}.{kind}" for kind in descriptor_of(family).tips)
        settings = replace(settings, tips=(*settings.tips, *tips))
    others = (text for text in settings.lineups if not text.startswith(family))
    return replace(settings, lineups=(lineup.text, *others))


def rules_chosen(state: State, game: Game, field: Field) -> Game:
    """Return the rules once `family`, or one of the game's options, is given a value."""
    if field.name == "family":
        return usual_lineup(state, field.value).game
    return game_named(game.family + "".join({**options_of(game), field.name: field.value}.values()))


def rules_fields(game: Game, action: Action[Field], words: Words) -> Child:
    family = game.family
    games = [(name, words(f"game.{name}")) for name in FORMS]
    fields = [choices(words("new.game"), action, "family", games, family)]
    for option, chosen in options_of(game).items():
        named = [(s, option_name(option, s, words)) for s in FORMS[family].options[option]]
        control = select if len(named) > _FEW else choices
        fields.append(control(words(f"new.{option}"), action, option, named, chosen))
        fields.append(h("p.note", words(f"new.{option}.note")))
    return fields


def clock_field(control: tuple[int, int] | None, action: Action[Field], words: Words) -> Child:
    options = [("", words("new.no_clock"))]
    options += [
        (str(index), words("new.control", minutes=start // 60, seconds=seconds))
        for index, (start, seconds) in enumerate(CONTROLS)
    ]
    chosen = str(CONTROLS.index(control)) if control in CONTROLS else ""
    return select(words("new.clock"), action, "clock", options, chosen)
