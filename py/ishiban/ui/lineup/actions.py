"""Starting a game: in one tap, or from the dialog with every option."""

from dataclasses import replace

from ishiban.games.catalogue import options_of
from ishiban.games.game import Game
from ishiban.records.model.players import Kind, Player
from ishiban.records.model.record import Record
from ishiban.ui.core.actions import Action, Field
from ishiban.ui.core.routes import NEW, OFFER, PLAY, START
from ishiban.ui.core.state import State
from ishiban.ui.lineup.api import (
    CONTROLS,
    FIRST_LEVEL,
    Lineup,
    lined_up,
    player_chosen,
    rules_chosen,
    usual_lineup,
)

CHOOSE = Action("choose", Field())


@START.anywhere
def _start(state: State, family: str) -> State:
    return lined_up(state, usual_lineup(state, family)).then(PLAY())


@START.on(Lineup)
def _start_chosen(state: State, lineup: Lineup, _: str) -> State:
    return lined_up(state, lineup).then(PLAY())


@NEW.anywhere
def _new(state: State, family: str) -> State:
    return replace(state, dialog=usual_lineup(state, family))


@OFFER.anywhere
def _offer(state: State, record: Record | None) -> State:
    """The user holds the turn, against the computer that the game in hand was played against."""
    assert record is not None
    held = state.match.players if state.match and state.match.record.game is record.game else ()
    known = (*held, *usual_lineup(state, record.game.family).players, Player.of(FIRST_LEVEL))
    opponent = next(player for player in known if player.kind is Kind.COMPUTER)
    position = record[record.end()].position
    seats = range(len(position.colours))
    players = tuple(Player() if seat == position.seat else opponent for seat in seats)
    return replace(state, dialog=Lineup(record.game, players, record=record))


@CHOOSE.on(Lineup)
def _choose(state: State, lineup: Lineup, field: Field) -> State:
    name, value = field
    if name == "family":
        others = (lineup.game, *lineup.others)
        game = next((it for it in others if it.family == value), usual_lineup(state, value).game)
        lineup = _under(replace(lineup, others=others), game)
    elif name == "clock":
        lineup = replace(lineup, control=CONTROLS[int(value)] if value else None)
    elif name == "rated":
        lineup = replace(lineup, rated=bool(value))
    elif name in options_of(lineup.game):
        lineup = _under(lineup, rules_chosen(state, lineup.game, field))
    else:
        chosen = player_chosen(value)
        players = tuple(chosen if name == f"seat{s}" else p for s, p in enumerate(lineup.players))
        lineup = replace(lineup, players=players)
    return replace(state, dialog=lineup)


def _under(lineup: Lineup, game: Game) -> Lineup:
    """Change the rules, and keep the other choices. A third seat goes to the strongest player."""
    players = (*lineup.players, max(lineup.players, key=lambda player: player.level))
    return replace(lineup, game=game, players=players[: len(game.start.colours)])
