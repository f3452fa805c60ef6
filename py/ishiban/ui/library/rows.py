"""One saved game as a row of the library."""

from ishiban.games.catalogue import game_named
from ishiban.records.formats.saves import Summary
from ishiban.records.model.limits import LONGEST_NAME
from ishiban.records.model.match import is_disputed
from ishiban.records.model.players import Kind
from ishiban.ui.board import thumbnail
from ishiban.ui.coach.api import mode_name
from ishiban.ui.core.controls import button, sends
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import (
    date_label,
    origin_name,
    player_name,
    players_name,
    rules_name,
    title_of,
)
from ishiban.ui.core.playing import hides
from ishiban.ui.core.routes import RESUME
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words, isolated
from ishiban.ui.library.finding import own_result
from ishiban.ui.library.state import CHOOSE, DELETE, EXPORT, RENAME, RENAMING


def row(state: State, game: Summary, renaming: bool, chosen: bool | None, words: Words) -> Element:
    """`chosen` is None unless games are being selected."""
    rules = game_named(game.rules)
    name = title_of(game.name, rules, words)
    stones = rules.start.stones if hides(game) else game.stones
    picture = h("span.thumb", thumbnail(rules, stones), aria_hidden=True)
    if renaming:
        return h("li", h("div.open", picture, _rename(game, words)), key=(game.id, "rename"))
    about = [rules_name(rules, words)] * bool(game.name) + [isolated(game.event)] * bool(game.event)
    if not game.study:
        kinds = mode_name(state, game, words), origin_name(game.origin, words)
        about += [players_name(game.players, words), *filter(None, kinds)]
    result, date = own_result(game), isolated(game.date) or date_label(game.updated, words)
    text = h(
        "span.text",
        h("b", name),
        h("span.note", " · ".join([*about, words("library.moves", n=game.moves)])),
        h(
            "span.note",
            h(f"span.result.{result or ''}", _result(game, result, state.elapsed, words)),
            f" · {date}",
        ),
    )
    if chosen is not None:
        box = h("input", type="checkbox", name=game.id, checked=chosen, data_change=CHOOSE.name)
        return h("li", h("label.open", box, picture, text), key=(game.id, "choose"))
    rename = button(
        words("library.rename", name=name), RENAMING(game.id), symbol="edit", look="bare"
    )
    return h(
        "li",
        h("button.open", picture, text, type="button", **sends(RESUME(game.id))),
        h("div.acts", rename, file_buttons(game.id, name, words)),
    )


def file_buttons(match_id: str, name: str, words: Words) -> tuple[Element, Element]:
    export, delete = words("library.export", name=name), words("library.delete", name=name)
    return (
        button(export, EXPORT(match_id), symbol="download", look="bare"),
        button(delete, DELETE(match_id), symbol="trash", look="bare"),
    )


def _rename(game: Summary, words: Words) -> Element:
    label, longest = words("library.name"), max(LONGEST_NAME, 2 * len(game.name))
    return h(
        "form.rename.move-box",
        h("input", type="text", value=game.name, maxlength=longest, dir="auto", aria_label=label),
        h("button.button.primary", words("library.save_name"), type="submit"),
        button(words("common.cancel"), RENAMING(), symbol="close", look="bare"),
        data_submit=RENAME.name,
        data_cancel=RENAMING.name,
    )


def _going(game: Summary, elapsed: float) -> str:
    """A clock that was left running with its page closed is ruled on when its game is opened."""
    seat = game.position.seat or 0
    here = not game.remote and game.players[seat].kind is Kind.LOCAL
    if game.clock and here and not game.clock.reading(seat, elapsed)[seat]:
        return "library.out_of_time"
    return "play.paused" if game.paused else "library.ongoing"


def _result(game: Summary, own: str | None, elapsed: float, words: Words) -> str:
    if game.study:
        return words("library.study")
    if not game.position.over:
        stated = isolated(game.result[:60])
        return words("library.stated", result=stated) if stated else words(_going(game, elapsed))
    if is_disputed(game.remote):
        return words("library.unconfirmed")
    if own or game.winner is None:
        return words(f"library.{own or 'drawn'}")
    return words("library.winner", player=player_name(game.players, game.winner, words))
