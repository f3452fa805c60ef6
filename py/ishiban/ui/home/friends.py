"""Games with friends on the home screen: those that wait for the user, and a new one."""

from ishiban.games.catalogue import game_named
from ishiban.records.formats.saves import Summary
from ishiban.records.model.players import Kind
from ishiban.ui.board import thumbnail
from ishiban.ui.core.controls import button
from ishiban.ui.core.keeping import Listed
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import players_name, title_of
from ishiban.ui.core.routes import FRIEND, RESUME
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words


def waiting(state: State) -> dict[str, tuple[Summary, str]]:
    """Return the games that wait for the user by id, each with the key that says what for."""
    duties = ((game, _duty(game)) for game in state[Listed].games if game.remote)
    return {game.id: (game, duty) for game, duty in duties if duty}


def _duty(game: Summary) -> str:
    """The protocol is not imported for this, since every visit begins here."""
    kinds, seat = [player.kind for player in game.players], game.position.seat
    if Kind.LOCAL not in kinds:
        return ""
    own = kinds.index(Kind.LOCAL)
    match game.remote.get("ask"):
        case [_, _, game.moves, _, [*agreed], False] if own not in agreed and seat is not None:
            return "friends.to_answer"
    if seat == own:
        return "friends.your_turn"
    return (
        "friends.to_send"
        if game.remote.get("news") or game.remote.get("sent") != game.moves
        else ""
    )


def waiting_card(game: Summary, duty: str, words: Words) -> Element:
    rules = game_named(game.rules)
    return h(
        "section.card.resume.waiting",
        h("div.thumb", thumbnail(rules, game.stones), aria_hidden=True),
        h(
            "div",
            h("h2", players_name(game.players, words)),
            h("p.note", h("b", words(duty)), f" · {title_of(game.name, rules, words)}"),
        ),
        button(words("home.resume"), RESUME(game.id), look="primary"),
    )


def invitation_card(words: Words) -> Element:
    return h(
        "section.card.invite",
        h("p.note", words("friends.pitch")),
        button(words("friends.play"), FRIEND(), symbol="share"),
    )
