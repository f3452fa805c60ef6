"""One saved game as a row of the library."""

from functools import lru_cache

from ishiban.games.catalogue import game_named
from ishiban.records.formats.saves import Summary
from ishiban.ui.board import thumbnail
from ishiban.ui.common.provenance import provenance
from ishiban.ui.core.controls import button, sends
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import date_label, player_name, players_name, rules_name, title_of
from ishiban.ui.core.routes import RESUME
from ishiban.ui.core.words import Words, isolated
from ishiban.ui.library.finding import own_result
from ishiban.ui.library.state import CHOOSE, DELETE, EXPORT, RENAME, RENAMING


@lru_cache(maxsize=256)
def row(game: Summary, renaming: bool, chosen: bool | None, words: Words) -> Element:
    """`chosen` is None unless games are being selected."""
    rules = game_named(game.rules)
    name = title_of(game.name, rules, words)
    # A pause hides the position of a timed game.
    stones = rules.start.stones if game.timed and game.paused else game.stones
    picture = h("span.thumb", thumbnail(rules, stones), aria_hidden=True)
    if renaming:
        return h("li", h("div.open", picture, _rename(game, words)), key=(game.id, "rename"))
    about = [rules_name(rules, words)] * bool(game.name) + [isolated(game.event)] * bool(game.event)
    if not game.study:
        about += [players_name(game.players, words), *provenance(game.origin, game.help, words)]
    result, date = (
        own_result(game),
        isolated(game.date) or date_label(game.updated, words),
    )
    text = h(
        "span.text",
        h("b", name),
        h("span.note", " · ".join([*about, words("library.moves", n=game.moves)])),
        h(
            "span.note",
            h(f"span.result.{result or ''}", _result(game, result, words)),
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
    label = words("library.name")
    return h(
        "form.rename.move-box",
        h("input", type="text", value=game.name, maxlength=200, dir="auto", aria_label=label),
        h("button.button.primary", words("library.save_name"), type="submit"),
        button(words("common.cancel"), RENAMING(), symbol="close", look="bare"),
        data_submit=RENAME.name,
        data_cancel=RENAMING.name,
    )


def _result(game: Summary, own: str | None, words: Words) -> str:
    if game.study:
        return words("library.study")
    if not game.position.over:
        stated = isolated(game.result[:60])
        return words("library.stated", result=stated) if stated else words("library.ongoing")
    if own or game.winner is None:
        return words(f"library.{own or 'drawn'}")
    return words("library.winner", player=player_name(game.players, game.winner, words))
