"""Searching, filtering and grouping the saved games, from their summaries alone."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from ishiban.games.catalogue import game_named
from ishiban.records.formats.saves import Summary, score_of
from ishiban.records.model.match import is_disputed
from ishiban.records.model.players import Kind
from ishiban.ui.core.names import date_label, players_name, rules_name
from ishiban.ui.core.words import Words

GROUPS = ("yours", "ongoing", "finished", "studies")
RESULTS: dict[float | None, str] = {1: "won", 0.5: "drawn", 0: "lost"}

_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


@dataclass(frozen=True, slots=True)
class Query:
    """Each field lets every game through while it is empty."""

    text: str = ""
    game: str = ""
    """A family, or a rules name after `=`."""
    opponent: str = ""
    """One of the values of `opponents_of`."""
    result: str = ""


def found(games: tuple[Summary, ...], query: Query, words: Words) -> list[Summary]:
    chosen: Iterable[Summary] = games
    if query.game:
        chosen = (g for g in chosen if query.game in (f"={g.rules}", game_named(g.rules).family))
    if query.opponent:
        chosen = (game for game in chosen if query.opponent in opponents_of(game))
    if query.result:
        chosen = (game for game in chosen if result_of(game) == query.result)
    if terms := _plain(query.text).split():
        chosen = (g for g in chosen if all(map(_text(g, words).__contains__, terms)))
    return list(chosen)


def grouped(games: list[Summary]) -> dict[str, list[Summary]]:
    groups: dict[str, list[Summary]] = {name: [] for name in GROUPS}
    for game in games:
        groups[_group(game)].append(game)
    return {name: members for name, members in groups.items() if members}


def _group(game: Summary) -> str:
    seat = game.position.seat
    if game.study:
        return "studies"
    if seat is None or (game.headers and game.result):
        return "finished"
    here = [player.kind is Kind.LOCAL for player in game.players]
    return "yours" if here[seat] and not all(here) else "ongoing"


def opponents_of(game: Summary) -> set[str]:
    """Return the kinds of opponent, each computer's `level:N` and each person's `name:NAME`."""
    if game.study:
        return set()
    kinds = {player.kind for player in game.players}
    kinds = kinds - {Kind.LOCAL} or kinds
    levels = (f"level:{player.level}" for player in game.players if player.level)
    names = (f"name:{player.name}" for player in game.players if player.name and not player.level)
    return {*(kind.value for kind in kinds), *levels, *names}


def own_result(game: Summary) -> str | None:
    """Return how a finished game went for the person at this device, if there is just one."""
    settled = game.position.over and not is_disputed(game.remote)
    return RESULTS.get(score_of(game)) if settled else None


def result_of(game: Summary) -> str | None:
    """A game with no one player of its own is `drawn`, or was won by a colour such as `1`."""
    if game.study or not game.position.over:
        return None
    winner = game.winner
    return own_result(game) or ("drawn" if winner is None else str(game.position.colours[winner]))


@lru_cache(maxsize=4096)
def _text(game: Summary, words: Words) -> str:
    names = game.name, game.rules, rules_name(game_named(game.rules), words)
    headers = (value[:200] for _, value in game.headers)
    date = date_label(game.updated, words)
    return _plain("\n".join([*names, players_name(game.players, words), *headers, date]))


def _plain(text: str) -> str:
    """Case, width and the kind of kana make no difference."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_TO_KATAKANA)
