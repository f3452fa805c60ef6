"""The dialog for a new game."""

from ishiban.games.game import LEVELS
from ishiban.records.model.players import HUMAN
from ishiban.ui.board import stone_icon
from ishiban.ui.core.controls import button, choices, dialog, select
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import rules_name
from ishiban.ui.core.routes import START
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.lineup.actions import CHOOSE
from ishiban.ui.lineup.api import MATCHED, Lineup, choice_of, clock_field, rules_fields


@view_of(Lineup)
def lineup_dialog(state: State, lineup: Lineup, words: Words) -> Element:
    if lineup.record is None:
        title, position = words("new.title"), lineup.game.start
        rules = rules_fields(lineup.game, CHOOSE, words)
    else:
        title, rules = words("new.from_here"), h("p", rules_name(lineup.game, words))
        position = lineup.record[lineup.record.end()].position
    players = [(str(HUMAN), words("new.human")), (MATCHED, words("coach.option"))]
    players += [(str(n), words("new.level", n=n, name=words(f"level.{n}"))) for n in LEVELS]
    rated = (player for player in lineup.players if player.rating and not player.follows)
    players += {choice_of(it): words("seat.rated", n=it.rating) for it in rated}.items()
    seats = [
        select(
            (stone_icon(colour), words(f"new.seat.{seat}", colour=words.colour(colour))),
            CHOOSE,
            f"seat{seat}",
            players,
            choice_of(lineup.players[seat]),
        )
        for seat, colour in enumerate(position.colours)
    ]
    mode = words("coach.rated" if lineup.rated else "coach.practice")
    start = words("new.start_as", mode=mode) if lineup.may_be_rated else words("new.start")
    return dialog(
        title,
        words("common.close"),
        h("div.stack", rules),
        h("div.stack", seats),
        _mode(lineup, words) if lineup.may_be_rated else None,
        clock_field(lineup.control, CHOOSE, words),
        foot=button(start, START(), symbol="play", look="primary.wide"),
    )


def _mode(lineup: Lineup, words: Words) -> Element:
    modes = ("", words("coach.practice")), ("1", words("coach.rated"))
    return h(
        "div.stack",
        choices(words("coach.mode"), CHOOSE, "rated", modes, "1" * lineup.rated),
        h("p.note", words("coach.rated.note" if lineup.rated else "coach.practice.note")),
    )
