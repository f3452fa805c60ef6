"""What a game with friends shows on the play screen."""

import re
from functools import lru_cache

from ishiban.records.model.match import Match
from ishiban.remote.live import Reach
from ishiban.remote.receiving import owes
from ishiban.remote.table import seat_of, table_of
from ishiban.remote.taking_back import has_unsent_move, open_ask, possible_ask
from ishiban.ui.common.layout import declarations, status, url_box
from ishiban.ui.core import routes
from ishiban.ui.core.controls import button, text_field
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.narration import standing
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words
from ishiban.ui.friends import actions
from ishiban.ui.friends.api import ADDITIONS, Additions
from ishiban.ui.friends.news import called
from ishiban.ui.friends.state import Friends, can_send, is_carried, is_inviting, needs_link
from ishiban.ui.sharing.api import Sharing


@ADDITIONS.provide
def _additions(state: State, match: Match, words: Words) -> Additions:
    unsent, seat = has_unsent_move(match), seat_of(match)
    dim = ".dim" * (not unsent and possible_ask(match) is None)
    label = words("play.undo" if unsent or dim else "friends.take_back")
    shares = state[Sharing].open and seat is not None and not state[Friends].exporting
    return Additions(
        _status(state, match, words),
        _onward(state, match, words),
        _answers(state, match, words),
        button(label, routes.UNDO(), symbol="undo", look=f"tool{dim}"),
        _sending(state, match, words) if shares else None,
        _about(state, match, words),
        tuple(_note(state, match, at) for at in range(len(match.players))),
    )


def _to_answer(match: Match) -> bool:
    ask, seat = open_ask(match), seat_of(match)
    return bool(ask and seat is not None and seat not in (*ask.agreed, *match.position.out))


def _status(state: State, match: Match, words: Words) -> Element | None:
    """Return None where the usual status says all."""
    position, seat, ask = match.position, seat_of(match), open_ask(match)
    if position.seat is None:
        return None
    if state[Friends].asking:
        return status(words("friends.ask_sure"), words("friends.ask_sure.note"))
    if ask and _to_answer(match):
        asks = words("friends.asks", player=words.of(called(match, ask.by)))
        return status(asks, words("friends.asks.note", n=ask.at - ask.to))
    own_turn, sending = position.seat == seat, needs_link(state, match)
    detail = _detail(state, match, sending, words)
    if not (detail or sending):
        return None
    colour = words.colour(position.colours[position.seat])
    headline = words("play.your_turn", colour=colour) if own_turn else words.of(standing(position))
    if sending and has_unsent_move(match):
        headline = words("friends.send_move")
    aside = declarations(state.scene, words) or (_send(match, words) if sending else None)
    return status(headline, detail, aside=aside)


def _detail(state: State, match: Match, sending: bool, words: Words) -> str:
    relays, seat, ask = state[Friends].status, seat_of(match), open_ask(match)
    own_turn, down = match.position.seat == seat, relays and relays.reach is Reach.DOWN
    if seat is None:
        return words("friends.cut_off") if down else ""
    if ask:
        return words("friends.send_ask" if sending else "friends.asked")
    if is_inviting(match) and (is_carried(state) or (sending and not has_unsent_move(match))):
        by_link = own_turn and not is_carried(state)
        return words("friends.move_or_invite" if by_link else "friends.not_joined")
    if down:
        return "" if own_turn and not sending else words("friends.reach.down")
    if sending:
        return words("friends.unsent" if has_unsent_move(match) else "friends.send_answer")
    if own_turn or seat in match.position.out:
        return ""
    if relays is None:
        return words("friends.sent")
    return words("friends.reach.connecting") if relays.reach is Reach.CONNECTING else ""


def _send(match: Match, words: Words) -> Element:
    label = words("friends.invite" if is_inviting(match) else "friends.send")
    return button(label, actions.SEND(), symbol="share", look="primary")


def _onward(state: State, match: Match, words: Words) -> Element:
    relays = state[Friends].status
    if needs_link(state, match):
        return _send(match, words)
    wanted = relays and relays.rematch - {table_of(match).public}
    off = seat_of(match) is None and not wanted
    return button(words("play.rematch"), routes.REMATCH(), look="primary", off=off)


def _answers(state: State, match: Match, words: Words) -> Child:
    if state[Friends].asking:
        yes, no, action = words("friends.ask"), words("common.cancel"), actions.ASK
    elif _to_answer(match):
        yes, no, action = words("friends.agree"), words("friends.decline"), actions.ANSWER
    else:
        return None
    return button(yes, action("yes"), look="primary"), button(no, action())


def _note(state: State, match: Match, seat: int) -> str:
    relays, table = state[Friends].status, table_of(match)
    if seat == seat_of(match) or relays is None or relays.reach is not Reach.UP:
        return ""
    if table.keys[seat] in relays.rematch:
        return "again"
    if seat in relays.here(match):
        return "here"
    return "away" if table.keys[seat] else "empty"


def _sending(state: State, match: Match, words: Words) -> Element:
    inviting, carried = is_inviting(match), is_carried(state)
    head = h(
        "div.card-head",
        h("h2", words("friends.invitation" if inviting else "friends.link")),
        button(words("common.close"), actions.CLOSE_LINK(), symbol="close", look="bare"),
    )
    if not can_send(match):
        return h("section.card.share", head, h("p", words("friends.preparing")))
    link, (coded, rows) = actions.link_of(state, match), state[Friends].code
    field = url_box(link, words("friends.link"))
    if match.position.over:
        note = "friends.link.over"
    elif carried:
        note = "friends.link.first" if inviting else "friends.link.watch"
    else:
        note = "friends.link.both" if len(match.players) > 2 else "friends.link.reply"
    qr = button(words("friends.qr"), actions.CODE(), pressed=bool(rows))
    return h(
        "section.card.share",
        head,
        h("div.move-box", field, button(words("share.copy_link"), routes.COPY(link.url))),
        h("p.note", words(note)),
        None if link.reachable else h("p.note", words("friends.local")),
        h(
            "div.row",
            button(words("friends.send_by"), actions.SEND(), symbol="share", look="primary"),
            qr if link.reachable else None,
            button(words("friends.export"), actions.EXPORT()) if match.position.over else None,
        ),
        _code(rows, words("friends.qr")) if rows and coded == link.url else None,
    )


@lru_cache(maxsize=1)
def _code(rows: tuple[str, ...], label: str) -> Element:
    runs = ((y, run) for y, row in enumerate(rows) for run in re.finditer("1+", row))
    path = "".join(f"M{run.start()} {y}.5h{len(run[0])}" for y, run in runs)
    box = f"0 0 {len(rows)} {len(rows)}"
    return h("svg.qr", h("path", d=path), viewBox=box, role="img", aria_label=label, tabindex=-1)


def _about(state: State, match: Match, words: Words) -> Element | None:
    seat, relays = seat_of(match), state[Friends].status
    if match.position.over:
        return None
    if seat is None:
        return h("section.friends", h("p.note", words("friends.watching")))
    name = text_field(
        words("friends.name"),
        actions.OWN_NAME,
        "own-name",
        match.players[seat].name,
        words("friends.optional"),
    )
    stranded = table_of(match).secret and relays is None
    waits = not is_carried(state) and not owes(match) and match.position.seat != seat
    return h(
        "section.friends",
        name,
        h("p.note", words("friends.no_relays")) if stranded else None,
        h("p.note", words("friends.paste")) if waits else None,
        h("p.note", words("friends.trust")),
    )
