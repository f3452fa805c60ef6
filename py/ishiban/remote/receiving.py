"""What a message from another device may change. Loss, repeats and disorder do no harm."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ishiban.games.position import RESIGN, TIMEOUT
from ishiban.games.refusal import Refusal
from ishiban.records.model.match import Match
from ishiban.remote import timing
from ishiban.remote.line import Line, Step, fork, laid, leading, line_of, plays, replayed, resigned
from ishiban.remote.message import Message
from ishiban.remote.reasons import BadMessage
from ishiban.remote.seating import moved_over
from ishiban.remote.table import Ask, seat_of, table_of
from ishiban.remote.taking_back import binds, gone_back, has_unsent_move, settled, unplayed

Signed = dict[int, Message]
"""Each seat's latest message that came under its own key."""


def from_link(match: Match, message: Message, now: float) -> Match:
    """Return the game after a link, which is the same object if it held nothing new.

    A link is trusted for the other seats, since a person chose to open it. Raise Refusal if it
    changes earlier moves or moves for this seat.
    """
    table = table_of(match)
    if message.secret != table.secret:
        raise Refusal(BadMessage.REMOTE_GARBLED)
    after, seat = match, seat_of(match)
    if not table.secret and not table.spoken and seat in message.joined and seat != table.host:
        # Two of three friends opened one invitation, and the other has answered it first.
        elsewhere = moved_over(match, message.joined)
        after = match if seat_of(elsewhere) is None else elsewhere
    if table.secret:
        after = _with_keys(after, message, signed=False)
    after = _received(after, message, now, None)
    return match if after == match else after


def from_relays(match: Match, messages: Sequence[Message], now: float) -> Match:
    """Return the game after messages whose signatures are good. What does not fit is ignored."""
    table, seat, held = table_of(match), seat_of(match), match
    if seat is not None and not table.keys[seat] and not table.spoken:
        rivals = {message.seat for message in messages if message.key != table.public}
        match = moved_over(match, rivals) if seat in rivals else match
    for _ in match.players:  # one seat's message may wait for another's
        before = match
        for message in messages:
            with suppress(Refusal):
                match = _with_keys(match, message, signed=True)
                keys = table_of(match).keys
                signed = {other.seat: other for other in messages if other.key == keys[other.seat]}
                match = _received(match, message, now, {**signed, message.seat: message})
        if match is before or len(messages) == 1:
            break
    return held if match == held else match


def owes(match: Match) -> bool:
    """Say whether the others have yet to be told something."""
    table, seat = table_of(match), seat_of(match)
    return table.news or any(step.seat == seat for step in line_of(match.record)[table.sent :])


def marked_sent(match: Match) -> Match:
    length = match.record[match.record.end()].ply
    return replace(table_of(match), sent=length, news=False, spoken=True).on(match)


def _received(match: Match, message: Message, now: float, signed: Signed | None) -> Match:
    theirs = replayed(match.record, message.moves)
    if message.backs > table_of(match).backs:
        match = _taken_back(match, message, theirs, signed)
    current = message.backs == table_of(match).backs
    if signed is not None:
        theirs = _vouched(match, message, theirs, signed)
    match = _with_moves(match, message, theirs, current, signed is not None, now)
    line = line_of(match.record)
    if current and plays(line) == plays(theirs):
        match = _with_names(match, message, now)
        if signed is not None and len(theirs) == len(message.moves):
            match = timing.caught_up(match, message.used, now)
    table = table_of(match)
    joined = {*table.joined, *(message.joined if signed is None else [message.seat])}
    ask = _joined_asks(match, message, signed is not None) if current else table.ask
    return settled(replace(table, joined=tuple(sorted(joined)), ask=ask).on(match))


def _with_keys(match: Match, message: Message, signed: bool) -> Match:
    """Give out seats, if this is the host's device; or learn who has been given them."""
    table, seat = table_of(match), seat_of(match)
    if not table.public or len(message.keys) != len(table.keys):
        raise Refusal(BadMessage.REMOTE_GARBLED)
    holder = table.keys[message.seat] or (table.public if message.seat == seat else "")
    if holder not in ("", message.key) or (not holder and message.key in table.keys):
        raise Refusal(BadMessage.REMOTE_SEAT_TAKEN)
    if seat == table.host:
        told = [message.key * (at == message.seat) for at in range(len(table.keys))]
    elif message.seat == table.host:
        told = list(message.keys)
    elif holder or not signed:
        return match
    else:
        raise Refusal(BadMessage.REMOTE_SEAT_TAKEN)
    keys = tuple(ours or theirs for ours, theirs in zip(table.keys, told, strict=True))
    match = replace(table, keys=keys).on(match)
    lost = seat is not None and keys[seat] not in ("", table.public)
    return moved_over(match, ()) if lost else match


def _taken_back(match: Match, message: Message, theirs: Line, signed: Signed | None) -> Match:
    """Follow a take-back that was settled elsewhere, if everyone did agree to it."""
    table, seat, position = table_of(match), seat_of(match), match.position
    line, ask = line_of(match.record), table.ask
    shared = fork(plays(line), plays(theirs))
    if signed is not None:
        for other in set(position.live) - {seat}:
            word = signed.get(other)
            agreed = word and word.backs == table.backs and word.ask and other in word.ask.agreed
            if not (word and (agreed or word.backs > table.backs)):
                raise Refusal(BadMessage.REMOTE_REWRITES)
    bound = ask and seat in ask.agreed and binds(ask, line) and message.backs == table.backs + 1
    if ask and bound and shared >= len(plays(line[: ask.to])):
        return gone_back(match, ask.to, message.backs)
    own_word = signed is not None and message.seat == seat
    if own_word or seat is None or (seat in position.out and not position.over):
        return gone_back(match, fork(line, theirs), message.backs)
    raise Refusal(BadMessage.REMOTE_REWRITES)


def _vouched(match: Match, message: Message, theirs: Line, signed: Signed) -> Line:
    """Cut a line at the first new move that its own seat has not signed."""
    line = line_of(match.record)
    sworn = {
        seat: fork(word.moves, message.moves)
        for seat, word in signed.items()
        if word.backs == message.backs
    }
    start, left = fork(line, theirs), resigned(line)
    for at, (seat, move) in enumerate(theirs[start:], start):
        if not (at < sworn.get(seat, 0) or move == TIMEOUT or (move == RESIGN and seat in left)):
            return theirs[:at]
    return theirs


def _with_moves(
    match: Match, message: Message, theirs: Line, current: bool, signed: bool, now: float
) -> Match:
    seat, line = seat_of(match), line_of(match.record)
    resigning = resigned(theirs) - resigned(line)
    if resigning and has_unsent_move(match):
        before = unplayed(match)
        if len(before.position.live) == 2 and line != theirs[: len(line)]:
            match, line = before, line[:-1]  # the game had ended before that move
    if not current:
        record = laid(match.record, line, resigning)
    elif theirs == line[: len(theirs)]:
        return _known_to(match, len(theirs))
    elif line == theirs[: len(line)]:
        record = laid(match.record, theirs)
    else:
        lead = leading(line, theirs, message.seat)
        while lead and lead[-1].move == RESIGN:
            lead = lead[:-1]
        record = laid(match.record, lead, resigned(line) | resigned(theirs))
    new = line_of(record)
    if new == line:
        return match
    for step in _added(line, new):
        if step.move >= 0 and step.seat in resigned(line):
            raise Refusal(BadMessage.REMOTE_REWRITES)
        if step.move == TIMEOUT and not match.clock:
            raise Refusal(BadMessage.REMOTE_GARBLED)
        if step.seat == seat and not _may_make(match, message, new, step, signed, now):
            raise Refusal(BadMessage.REMOTE_MOVES_FOR_YOU)
    first = len(message.moves) - len(message.spent)
    known = fork(new, theirs) if current else 0
    times = {at: time for at, time in enumerate(message.spent, first) if at < known}
    table = table_of(match)
    match = timing.relaid(match, record, times)
    if match.clock and message.left and fork(line, new) < min(first, known):  # a long way behind
        match = replace(match, clock=replace(match.clock, left=message.left, spent=message.spent))
    unsent = [step for step in line[table.sent :] if step.seat == seat and step in new[known:]]
    sent = len(new) - 1 - new[::-1].index(unsent[0]) if unsent else len(new)
    return replace(table, sent=sent).on(match)


def _known_to(match: Match, length: int) -> Match:
    table = table_of(match)
    return replace(table, sent=length).on(match) if length > table.sent else match


def _added(old: Line, new: Line) -> list[Step]:
    resignations = [Step(seat, RESIGN) for seat in resigned(new) - resigned(old)]
    return [*plays(new)[fork(plays(old), plays(new)) :], *resignations]


def _may_make(
    match: Match, message: Message, new: Line, step: Step, signed: bool, now: float
) -> bool:
    """Say whether a step for this device's seat may come from elsewhere."""
    if step.move != TIMEOUT or (signed and message.seat == step.seat):
        return signed  # and so by this seat's key, in another tab or from a backup
    return bool(message.keys) and timing.could_have_run_out(match, new, new.index(step), now)


def _with_names(match: Match, message: Message, now: float) -> Match:
    """Each seat names itself. Of a third seat, a name only fills a blank."""
    table, players = table_of(match), list(match.players)
    names = list(table.names)
    for seat, name in enumerate(message.names):
        heeded = seat == message.seat or not names[seat]
        if heeded and name and name != names[seat] and seat != seat_of(match):
            names[seat], players[seat] = name, replace(players[seat], name=name)
    if tuple(names) == table.names:
        return match
    return replace(table, names=tuple(names)).on(replace(match.seated(players), named=now))


def _joined_asks(match: Match, message: Message, signed: bool) -> Ask | None:
    ours, theirs, seat = table_of(match).ask, message.ask, seat_of(match)
    if theirs is None or (ours and ours[:4] > theirs[:4]):
        return ours
    # Nobody else can agree for this seat, and over a relay nobody can for any other.
    agreed = set(theirs.agreed) & {message.seat} if signed else set(theirs.agreed) - {seat}
    if ours and ours[:4] == theirs[:4]:
        agreed |= set(ours.agreed)
        theirs = theirs._replace(declined=ours.declined or theirs.declined)
    return theirs._replace(agreed=tuple(sorted(agreed))) if theirs.by in agreed else ours
