"""What a game with friends adds to the play screen."""

import re
from functools import lru_cache

from ishiban.records.model.match import Match
from ishiban.remote.receiving import owes
from ishiban.remote.seating import score_of
from ishiban.remote.table import is_live, seat_of, table_of
from ishiban.remote.taking_back import has_unsent_move, possible_ask
from ishiban.ui.board import stone_icon
from ishiban.ui.common.layout import url_box
from ishiban.ui.core import routes
from ishiban.ui.core.controls import button, text_field
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.names import player_name
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words
from ishiban.ui.friends import actions
from ishiban.ui.friends.api import ADDITIONS, Additions
from ishiban.ui.friends.links import link_of, seats_invited
from ishiban.ui.friends.news import is_to_answer
from ishiban.ui.friends.state import (
    Friends,
    Live,
    can_send,
    is_carried,
    is_inviting,
    needs_link,
    status_of,
)
from ishiban.ui.friends.status import friends_status, onward, sign_of
from ishiban.ui.sharing.api import Sharing


@ADDITIONS.provide
def _additions(state: State, match: Match, words: Words) -> Additions:
    unsent, seat = has_unsent_move(match), seat_of(match)
    dim = ".dim" * (not unsent and possible_ask(match) is None)
    label = words("play.undo" if unsent or dim else "friends.take_back")
    shares = state[Sharing].open and seat is not None and not state[Friends].exporting
    return Additions(
        friends_status(state, match, words),
        onward(state, match, words),
        _answers(state, match, words),
        button(label, routes.UNDO(), symbol="undo", look=f"tool{dim}"),
        _share(state, match, words),
        _sending(state, match, words) if shares else None,
        _about(state, match, words),
        tuple(sign_of(state, match, at) for at in range(len(match.players))),
    )


def _share(state: State, match: Match, words: Words) -> Element:
    """This one button sends whatever is to be sent."""
    if state[Sharing].open or not needs_link(state, match):
        return button(words("share.title"), routes.SHARE(), symbol="share", look="tool")
    label = words("friends.invite" if is_inviting(match) else "friends.send")
    return button(label, routes.SHARE(), symbol="share", look="tool.primary")


def _answers(state: State, match: Match, words: Words) -> Child:
    if state[Friends].asking:
        yes, no, action = words("friends.ask"), words("common.cancel"), actions.ASK
    elif is_to_answer(match):
        yes, no, action = words("friends.agree"), words("friends.decline"), actions.ANSWER
    else:
        return None
    return button(yes, action("yes"), look="primary"), button(no, action())


def _sending(state: State, match: Match, words: Words) -> Element:
    seats, carried = seats_invited(state, match), is_carried(state, match)
    inviting = seats != [None]
    head = h(
        "div.card-head",
        h("h2", words("friends.invitation" if inviting else "friends.link")),
        button(words("common.close"), actions.CLOSE_LINK(), symbol="close", look="bare"),
    )
    if not can_send(state, match):
        return h("section.card.share", head, h("p", words("friends.preparing")))
    if match.position.over:
        note = "friends.link.over"
    elif carried:
        note = "friends.link.first" if inviting else "friends.link.watch"
    else:
        several = len(match.players) > 2 and not inviting
        note = "friends.link.both" if several else "friends.link.reply"
    reachable = link_of(state, match, seats[0]).reachable
    return h(
        "section.card.share",
        head,
        [_link(state, match, seat, words) for seat in seats],
        h("p.note", words(note)),
        None if reachable else h("p.note", words("friends.local")),
        button(words("friends.export"), actions.EXPORT()) if match.position.over else None,
    )


def _link(state: State, match: Match, seat: int | None, words: Words) -> Element:
    link, (coded, rows) = link_of(state, match, seat), state[Friends].code
    value, label, shown = (
        "" if seat is None else str(seat),
        words("friends.link"),
        coded == link.url,
    )
    named = None
    if seat is not None:
        colour = match.position.colours[seat]
        label = words("friends.invitation.seat", colour=words.colour(colour))
        named = h("p.seat-name", stone_icon(colour), label)
    qr = button(words("friends.qr"), actions.CODE(value), pressed=shown)
    return h(
        "div.friends",
        named,
        h(
            "div.move-box",
            url_box(link, label),
            qr if link.reachable else None,
            button(words("friends.send"), actions.SEND(value), symbol="share", look="primary"),
        ),
        _code(rows, words("friends.qr")) if shown else None,
        key=value,
    )


@lru_cache(maxsize=1)
def _code(rows: tuple[str, ...], label: str) -> Element:
    runs = ((y, run) for y, row in enumerate(rows) for run in re.finditer("1+", row))
    path = "".join(f"M{run.start()} {y}.5h{len(run[0])}" for y, run in runs)
    box = f"0 0 {len(rows)} {len(rows)}"
    return h("svg.qr", h("path", d=path), viewBox=box, role="img", aria_label=label, tabindex=-1)


def _about(state: State, match: Match, words: Words) -> Element:
    seat, over, relays = seat_of(match), match.position.over, status_of(state, match)
    name, notes = None, list[str]()
    if over:
        notes += [words("friends.take_home")] * (state[Live].in_room and seat is not None)
    elif seat is None:
        notes.append(words("friends.watching"))
    else:
        own, hint = match.players[seat].name, words("friends.optional")
        name = text_field(words("friends.name"), actions.OWN_NAME, "own-name", own, hint)
        waits = not is_carried(state, match) and not owes(match) and match.position.seat != seat
        notes += [words("friends.no_relays")] * (is_live(match) and relays is None)
        notes += [*[words("friends.paste")] * waits, words("friends.trust")]
    return h("section.friends", _score(match, words), name, [h("p.note", it) for it in notes])


def _score(match: Match, words: Words) -> Element | None:
    if not table_of(match).score:
        return None
    wins = enumerate(score_of(match))
    tally = " – ".join(f"{player_name(match.players, seat, words)} {n}" for seat, n in wins)
    return h("p.score", h("span", words("friends.score")), h("b", tally), data_series_score=True)
