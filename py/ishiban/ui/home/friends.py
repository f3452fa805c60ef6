"""Games with friends on the home screen: those that wait for the user, and a new one."""

from collections.abc import Iterable

from ishiban.games.catalogue import game_named
from ishiban.records.formats.saves import Summary
from ishiban.records.model.players import Kind
from ishiban.ui.board import thumbnail
from ishiban.ui.core.controls import button
from ishiban.ui.core.keeping import Listed
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import player_name, time_label, title_of
from ishiban.ui.core.routes import FRIEND, RESUME
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words
from ishiban.ui.friends.api import Duties, Duty


def waiting(state: State) -> dict[str, tuple[Summary, Duty]]:
    """Return the games that wait for the user by id, the most urgent first."""
    games = {game.id: game for game in state[Listed].games if game.remote}
    duties = {duty.match_id: duty for duty in state[Duties].due if duty.match_id in games}
    for name, game in games.items():
        if name not in duties and (key := _duty(game)):
            duties[name] = Duty(name, "", key, None)
    return {name: (games[name], duty) for name, duty in duties.items()}


def _duty(game: Summary) -> str:
    """The protocol is not imported for this, since every visit begins here."""
    kinds, seat = [player.kind for player in game.players], game.position.seat
    if Kind.LOCAL not in kinds:
        return ""
    own, kept = kinds.index(Kind.LOCAL), game.remote
    match kept.get("ask"):
        case [_, _, game.moves, _, [*agreed], False] if own not in agreed and seat is not None:
            return "friends.duty.answer"
    if seat == own:
        return "friends.duty.move"
    return "friends.duty.send" if kept.get("news") or kept.get("sent") != game.moves else ""


def waiting_cards(due: Iterable[tuple[Summary, Duty]], words: Words) -> list[Element]:
    return [_card(game, duty, at == 0, words) for at, (game, duty) in enumerate(due)]


def _card(game: Summary, duty: Duty, leads: bool, words: Words) -> Element:
    rules, seats = game_named(game.rules), enumerate(game.players)
    friends = [player_name(game.players, at, words) for at, it in seats if it.kind is Kind.REMOTE]
    clock = None if duty.seconds is None else h("span", time_label(duty.seconds), role="timer")
    about = words("friends.text", game=title_of(game.name, rules, words), n=game.moves)
    return h(
        "section.card.resume.waiting",
        h("div.thumb", thumbnail(rules, game.stones), aria_hidden=True),
        h(
            "div",
            h("h2", " · ".join(friends)),
            h("p.duty", h("b", words(duty.key)), clock),
            h("p.note", about),
        ),
        button(words("home.resume"), RESUME(game.id), look="primary" * leads),
        key=game.id,
    )


def invitation_card(words: Words) -> Element:
    return h(
        "section.card.invite",
        h("p.note", words("friends.pitch")),
        button(words("friends.play"), FRIEND(), symbol="share"),
    )
